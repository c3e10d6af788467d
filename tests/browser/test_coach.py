"""The coach on a stepper. `test_one_screen.py` has its pages on a laptop and on a phone."""

from playwright.sync_api import expect

import oriflamme as ori
from tests.browser import sight

GAME, STEP = "games/four-players", 4


def unseen(seat, step):
    return sum(bool(card.possible) for stack in ori.example(GAME).view(seat, step).row for card in stack)


def test_the_cards_are_read_step_by_step_and_before_a_room_and_a_hint_goes_with_its_step(pages):
    board = pages.write("coach", f"ori.Stepper(ori.example({GAME!r}), 0, {STEP})").run_all().board()
    switch, notes = board.root.get_by_role("switch", name="Read the cards"), board[".ori-read"]
    expect(switch).not_to_be_checked()
    expect(notes).to_have_count(0)
    switch.click()
    expect(switch).to_be_checked()
    expect(notes).to_have_count(unseen(0, STEP))
    assert sight.faults(board) == []

    board.press("Next step (→)")
    board.press("Hint")
    expect(board[".ori-advised .ori-main"]).to_be_visible()
    assert sight.faults(board) == []
    # In the very click that steps, so before the kernel can have answered.
    stays = """root => {
        root.querySelector('.ori-controls [data-go="back"]').click();
        return root.querySelector(".ori-advised").checkVisibility();
    }"""
    assert not board.root.evaluate(stays)
    expect(board[".ori-advised"]).to_have_count(0)

    board.press("Present")
    expect(notes).to_have_count(unseen("table", STEP))
    assert unseen("table", STEP) > unseen(0, STEP)
    expect(board[".ori-clues"]).to_be_in_viewport(ratio=1)
    switch.click()
    expect(notes).to_have_count(0)
    board.key("PageDown")
    assert board.step == STEP + 1
