"""A button that stays pressed has a look of its own."""

from playwright.sync_api import expect


def test_a_pressed_button_looks_like_neither_the_main_one_nor_a_plain_one(quick):
    board = quick().write("claim", "ori.Review(ori.loads('players: Red, Blue, Green\\nRed: place ? front'))").board()
    board.press("Red")
    pressed = board['button[aria-pressed="true"]'].first
    colour = pressed.evaluate("button => getComputedStyle(button).backgroundColor")
    for other in (".ori-main", '.ori-form button[aria-pressed="false"]'):
        expect(board[other].first).not_to_have_css("background-color", colour)
