"""A dispute at a table, settled on a phone."""

from tests.browser import sight


def test_three_taps_settle_a_dispute_without_scrolling(quick):
    phone = quick("phone").open("27")
    board = phone.board()
    cards = [board[f'[data-act="add"][data-arg="{name}"]'] for name in ("Shapeshifter", "Soldier", "Ambush")]
    for box in [card.bounding_box() for card in cards]:  # The cards must stay where they were first seen.
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        board.settle()
    board.says("The Ambush springs: Red gains 4. The attacking Shapeshifter is discarded.")
    assert sight.faults(board, ".ori-top :is(li, CONTROLS)") == []

    board['[data-field="search"]'].fill("two heirs: heir and heir")
    board.key("Enter")
    board.says("Red's Heir gains nothing")
