"""You run the table, in a browser."""

from playwright.sync_api import expect

from oriflamme.course import run_the_table
from oriflamme.course.run_the_table import RowAttempt
from tests.browser import sight

FIVE_PLAYERS = 16  # A seed whose first row has them.


def test_a_row_is_called_by_keyboard_alone(pages):
    board = pages.write("table", "ori.RunTheTable()").run_all().board()

    def press(name):
        button = board.root.get_by_role("button", name=name, exact=True)
        for _ in range(12):
            if button.evaluate("button => button === document.activeElement"):
                break
            board.key("Tab")
        expect(button).to_be_focused()
        board.key("Enter")
        board.settle()

    board.root.focus()
    press("1: Green's face-down card")
    assert board.scores == [3, 1, 1]
    press("+2")
    press("None leaves")
    assert board.scores == [3, 1, 3]
    press("3: Red's Heir")
    board.says("Not quite. Green's face-down card at 2 acts next.")
    expect(board.root.get_by_role("button", name="Go on")).to_be_focused()
    press("Go on")
    press("+1 on the card")
    board.says("It now holds 2.")


def test_a_five_player_row_is_called_on_the_board_in_finnish_with_all_of_it_in_view(pages):
    run = RowAttempt(run_the_table.deal(FIVE_PLAYERS, 0, "fi"))
    assert len(run.question.table.players) == 5
    board = pages.write("endless", f"ori.RunTheTable(True, {FIVE_PLAYERS})", lang="fi").run_all().board()
    board.root.evaluate("root => root.scrollIntoView({ block: 'nearest' })")

    def click(selector):
        assert sight.faults(board) == []
        board[selector].click()
        board.settle()

    while not run.is_over:
        call = run.question
        assert board.scores == list(call.table.scores)
        chosen = frozenset() if call.topic == "leaving" and not run.slips else call.answer
        for choice in chosen:
            click(f'[data-{"pick" if choice.startswith(("at ", "player ")) else "arg"}="{choice}"]')
        if call.several:
            expect(board[".ori-chosen"]).to_have_count(len(chosen))
            click('[data-act="check"]')
        run.answer(chosen)
        if run.slipped:
            board.says(call.verdict)
            click('[data-act="go-on"]')
            run.go_on()
    board.says("1 virhe")
    assert board.scores == list(run.row.views[-1].scores)
    assert sight.faults(board) == []
