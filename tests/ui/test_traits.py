"""The widgets as ipywidgets: traits, links, `interact`, layouts and closing."""

import json

import ipywidgets
import pytest
import traitlets
from ipywidgets.widgets import widget as registry

import oriflamme as ori
from tests.ui.user import User

GAME = ori.example("games/three-players")


def shown(user):
    return user.frames[user.step]


def test_a_dropdown_and_a_slider_drive_the_board_and_follow_it():
    board = ori.Stepper(GAME)
    user = User(board)
    seats, slider = ipywidgets.Dropdown(options=["table", *GAME.players]), ipywidgets.IntSlider(max=200)
    traitlets.link((seats, "value"), (board, "seat"))
    traitlets.link((slider, "value"), (board, "step"))
    seats.value, slider.value = "Blue", 12
    assert (
        user.step == 12 and "Blue&#39;s hand" in shown(user)["board"] and "Red&#39;s hand" not in shown(user)["board"]
    )
    user.fill("seat", "-2").go(30)
    assert (seats.value, slider.value, board.value) == ("table", 30, GAME.at(30))


def test_a_seat_is_given_as_anywhere_else_and_a_wrong_one_changes_nothing():
    board = ori.Stepper(GAME)
    board.seat = 1
    assert board.seat == "Blue"
    with pytest.raises(ori.OriflammeError, match="Blue"):
        board.seat = "Bleu"
    assert board.seat == "Blue"


@pytest.mark.parametrize("seat", ["Blue", "all"])
def test_code_shows_no_hand_on_a_board_that_is_presenting(seat):
    board = ori.Stepper(GAME, seat=seat)
    user = User(board).press("Present")
    user.received.clear()
    board.seat = seat
    board.game = GAME.at(20)
    board.seat = seat
    assert board.seat == "table" and user.page_state["public"] and "s hand:" not in "".join(user.received)
    user.click("stop-presenting", "")
    board.seat = seat
    assert "Blue&#39;s hand" in shown(user)["board"]


def test_another_game_keeps_the_seat_and_the_step_where_it_has_them():
    board = ori.Stepper(GAME, seat="Blue", step=30)
    user = User(board)
    board.game = ori.example("games/four-players")
    assert (board.seat, board.step, user.step, user.game) == ("Blue", 30, 30, board.game)
    board.game = ori.Game.new(["Ann", "Bo", "Cy"], seed=1)
    assert (board.seat, board.step, user.page_state["public"]) == ("table", 0, True)
    board.game = None
    assert board.value is None and user.can("Open")


def test_another_game_loses_no_note():
    board = ori.Stepper(GAME, step=3)
    user = User(board).add_note("Why here?")
    board.game = ori.example("games/four-players")
    assert "Why here?" in user.press("Go back").text and "Why here?" in board.game.dumps()


def test_another_game_loses_no_move_that_was_played_on_the_board():
    board = ori.Stepper(GAME, "all", step=4)
    user = User(board).move("reveal")
    played = board.game
    board.game = GAME.at(10)
    board.game = GAME.at(20)
    assert user.press("Go back").game == played != GAME


def test_a_position_that_is_clicked_together_reaches_another_widget_and_interact():
    editor, board, heard = ori.Editor(), ori.Stepper(), []
    traitlets.dlink((editor, "value"), (board, "game"))
    ipywidgets.interactive(lambda game: heard.append(game), game=editor)
    User(editor).pick("gap 0").press("Add a card for Red")
    assert len(editor.value.view().row) == 1 and board.game == heard[-1] == editor.value


def test_the_value_is_none_until_there_is_a_game_and_never_goes_to_the_page():
    play = ori.Play(seed=1)
    user = User(play)
    assert play.value is None and ori.Review(GAME).value is None and ori.Scorekeeper().value is None
    user.press("Deal")
    assert play.value == user.game.at(user.step) and "hand " in play.value.dumps()
    for widget in (play, ori.Stepper(GAME)):
        assert not {"value", "game", "seat", "done"} & set(widget.get_state())
        assert json.dumps(widget.get_state())


def test_done_is_observed():
    task, puzzle, heard = ori.Task("reveal"), ori.Puzzle(ori.example("puzzles/05-bait")), []
    task.observe(lambda change: heard.append(change.new), "done")
    assert not (task.done or puzzle.done or ori.Quiz("lord").done)
    User(task).moves("reveal", "reveal")
    assert heard == [True]


def test_closing_leaves_no_comm_open_but_a_layout_that_was_handed_in():
    before, layout = set(registry._instances), ipywidgets.Layout(width="400px")
    board = ori.Stepper(GAME, layout=layout)
    made = [board, board.follow(ori.points_chart), board.follow(ori.race_chart), ori.Quiz(layout={"width": "50%"})]
    assert board.layout is layout and made[-1].layout.width == "50%"
    for widget in made[1:]:
        widget.close()
    board.step = 5
    board.close()
    assert set(registry._instances) - before <= {layout.model_id} and layout.comm


def test_a_follower_keeps_the_names_of_a_tables_rows_and_what_is_printed():
    def draw(game, seat, step):
        print(f"Step {step}")
        return ori.ledger(game, seat, step).groupby("player")[["points"]].sum()

    board = ori.Stepper(GAME)
    follower = board.follow(draw)
    board.step = -1
    assert f"Step {GAME.steps - 1}" in follower.stored() and "Green" in follower.stored()
    assert "Step 0" not in follower.stored()


def test_a_view_draws_itself_with_only_what_its_seat_knows():
    game = ori.loads("players: Ann, Bo, Cy\nAnn: place Heir")
    assert repr(game.view("Bo")) == "<View of Bo: round 1, placement, Bo to move; Ann 1, Bo 1, Cy 1>"
    assert "Heir" in game.view("Ann")._repr_html_() and "Heir" not in game.view("Bo")._repr_html_()
