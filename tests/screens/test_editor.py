"""The position editor, and the lesson that is prepared from it."""

import pytest

import oriflamme as ori
from tests.screens.user import User
from tests.support import position

PLAY = "Play on from it"
RETURN = "Return to the recorded line"


def test_a_position_is_set_up_played_on_and_tried_as_a_puzzle():
    user = User(ori.Editor())
    for name, value in (("round", 6), ("phase", "Resolution"), ("score 1", 4), ("name 2", "Ann"), ("title", "Mine")):
        user.fill(name, value)
    user.press("Add a card for Blue", "Add a card for Red", "Move towards the front").press(
        "Add a card under it", nth=1
    )
    for name, value in (("kind 0 0", "Conspiracy"), ("points 0 0", 3), ("kind 1 0", "Lord"), ("face 1 0", "face up")):
        user.fill(name, value)
    user.fill("known 0", 1).press("Heir", nth=-1).press(PLAY)
    assert user.game == ori.loads(
        "title: Mine\nplayers: Red, Blue, Ann\nstart: round 6, resolution\npoints Blue: 4\nhand Red: Archer\n"
        "discards Ann: Heir\nrow 1: Red, Conspiracy down 3\nrow 2: Blue, Lord up, Soldier down"
    )
    assert "Solved!" in user.press("Try as a puzzle").moves("reveal").text


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("face 0 0", 1, "can't lie face up"),
        ("points 1 0", 2, "can't have points"),
        ("kind 0 0", "Heir", "same card twice"),
        ("score 0", 1000, "0 to 999"),
        ("score 0", "", "whole number"),
        ("name 1", "red", "Two players"),
        ("name 1", "A:B", "can't hold"),
        ("round", 1, "still to place"),
    ],
)
def test_what_a_record_refuses_is_refused_on_the_spot(name, value, reason):
    game = position("hand Red: Spy", "row 1: Red, Ambush down", "row 2: Red, Heir up")
    user = User(ori.Editor(game)).fill(name, value)
    assert reason in user.text
    assert user.press(PLAY).game == game


def test_players_come_and_go_within_three_to_five_and_undo_brings_them_back():
    game = position("row 1: Red, Spy down", "row 2: Green, Heir up")
    user = User(ori.Editor(game)).press(*["Add a player"] * 3)
    assert "3 to 5" in user.text
    for _ in range(3):
        user.click("remove-player", "0")
    user.press(PLAY)
    assert user.game.players == ("Green", "Yellow", "Black")
    assert [stack[0].owner for stack in user.game.view().row] == [0]
    assert user.press("Go back", *["Undo"] * 4, PLAY).game == game
    assert len(user.press("Go back", "Redo", PLAY).game.players) == 4


def prepared():
    game = position(*(f"row {n}: Red, {kind} down" for n, kind in enumerate(["Heir", "Lord", "Spy", "Archer"], 1)))
    return User(ori.Editor(game)).press(PLAY, "Wait", "Wait", "Wait")


def test_undo_takes_back_a_move_and_leaves_the_notes_on_the_others():
    user = prepared().go(1).add_note("Why wait?", "#?").press("Undo")
    assert user.game.dumps().endswith("Red: wait\n#? Why wait?\nRed: wait\n")
    assert "Notes that have gone: 1. Redo" in user.press("Undo", "Undo").text
    assert user.press("Redo", "Redo", "Redo").game.dumps().endswith("#? Why wait?\nRed: wait\nRed: wait\n")


def test_the_prepared_line_stays_while_the_room_tries_others():
    user = prepared()
    line = user.game
    assert user.go(0).press("Reveal", RETURN).game == line
    assert user.press("Present").go(-1).press("Wait", RETURN).game == line
    user.presenting = False
    user.go(0).press("Reveal", "Show it", "Make this the recorded line")
    assert (user.can(RETURN), len(user.game.record.history.entries)) == (False, 1)
    assert "this replaces: 3" in user.text


def test_leaving_asks_until_the_prepared_line_is_saved():
    user = prepared().go(0).press("Reveal").save_as("side-line", "Save this side line").press("Go back")
    assert "isn't saved" in user.text
    assert "Set up a position" in user.press("Cancel", RETURN).save_as("line").press("Go back").text
