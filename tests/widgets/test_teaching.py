"""The position editor and the scorekeeper."""

from pathlib import Path

import pytest

import oriflamme as ori
from tests.support import position, random_game, shown, watched


def edit(window, name, value):
    window.click("set", name, **{name: str(value)})


def test_a_position_is_set_up_played_on_and_tried_as_a_puzzle():
    editor = ori.Editor()
    for name, value in (("round", 6), ("phase", 1), ("score 1", 4), ("name 2", "Ann"), ("title", "Mine")):
        edit(editor, name, value)
    editor.click("add-stack", 1)
    editor.click("add-stack", 0)
    editor.click("earlier", 1)
    editor.click("add-card", 1)
    for name, value in (("kind 0 0", 9), ("points 0 0", 3), ("kind 1 0", 5), ("face 1 0", 1), ("known 0", 1)):
        edit(editor, name, value)
    editor.click("toggle", "discards 2 3")
    editor.click("done")
    assert editor.screen.game == ori.loads(
        "title: Mine\nplayers: Red, Blue, Ann\nstart: round 6, resolution\npoints Blue: 4\nhand Red: Archer\n"
        "discards Ann: Heir\nrow 1: Red, Conspiracy down 3\nrow 2: Blue, Lord up, Soldier down"
    )
    editor.click("as-puzzle")
    editor.click("play", "reveal")
    editor.step = -1
    assert "Solved!" in shown(editor)


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("face 0 0", 1, "can't lie face up"),
        ("points 1 0", 2, "can't have points"),
        ("kind 0 0", 3, "same card twice"),
        ("score 0", 1000, "0 to 999"),
        ("score 0", "", "whole number"),
        ("name 1", "red", "Two players"),
        ("name 1", "A:B", "can't hold"),
        ("round", 1, "still to place"),
    ],
)
def test_what_a_record_refuses_is_refused_on_the_spot(name, value, reason):
    game = position("hand Red: Spy", "row 1: Red, Ambush down", "row 2: Red, Heir up")
    editor = ori.Editor(game)
    edit(editor, name, value)
    assert reason in shown(editor)
    assert editor.screen.game() == game


def test_players_come_and_go_within_three_to_five():
    editor = ori.Editor(position("row 1: Red, Spy down", "row 2: Green, Heir up"))
    for _ in range(3):
        editor.click("add-player")
    assert "3 to 5" in shown(editor)
    for _ in range(3):
        editor.click("remove-player", 0)
    assert editor.screen.game().players == ("Green", "Yellow", "Black")
    assert [stack[0].owner for stack in editor.screen.game().view().row] == [0]


def start(*moves):
    keeper = ori.Scorekeeper()
    names = {"name1": "Green", "name2": "Red", "name3": "", "name4": "Blue", "name5": ""}
    keeper.click("start", first="2", spear="right", rules="2019", **names)
    for move in moves:
        keeper.click("play", move)
    return keeper


def saved():
    (path,) = Path("my-games").iterdir()
    return ori.load(path)


def moves_of(game):
    return [str(move) for move in game.record.history.entries]


PLACED = ("place ? front", "place ? back", "place ? back")


def test_a_whole_game_is_followed_and_saved_after_every_move():
    game = watched(random_game(0))
    keeper = start()
    for count, move in enumerate(game.record.history.entries, 1):
        keeper.click("play", move.unnamed)
        if move != move.unnamed:
            assert "Which card is it?" in shown(keeper)
            keeper.click("name", move)
        assert len(saved().record.history.entries) == count
    assert saved() == game


def test_a_resumed_game_goes_on_in_its_file_and_can_undo_the_earlier_sitting():
    start(*PLACED, "reveal Heir")
    keeper = ori.Scorekeeper()
    keeper.click("open-file", path=str(next(Path("my-games").iterdir())))
    keeper.click("undo")
    keeper.click("play", "reveal Lord")
    assert moves_of(saved()) == [*PLACED, "reveal Lord"]


def test_a_typed_file_is_left_as_it_is():
    Path("typed.ori").write_text(typed := "players: A; B; C\ncheck A: 1\n")
    keeper = ori.Scorekeeper()
    keeper.click("open-file", path="typed.ori")
    keeper.click("play", "place ? front")
    assert Path("typed.ori").read_text() == typed
    assert moves_of(ori.load("typed-2.ori")) == ["place ? front"]


def test_changing_an_earlier_move_keeps_the_later_ones_with_their_cards():
    keeper = start(*PLACED, "wait", "reveal Soldier", "eliminate 1 Heir", "reveal Lord")
    keeper.step = 2
    keeper.click("play", "place ? front")
    assert "that stay: 4" in shown(keeper)
    keeper.click("confirm")
    assert moves_of(saved())[2:] == ["place ? front", "reveal Lord", "wait", "reveal Soldier", "eliminate 2 Heir"]
    keeper.click("undo")
    assert moves_of(saved())[2] == "place ? back"


def test_later_moves_wait_for_a_missing_one():
    keeper = start(*PLACED, "wait", "wait", "wait", "place ? back")
    keeper.step = 4
    keeper.click("play", "reveal Spy")
    keeper.click("confirm")
    assert saved().dumps().count("Set aside") == 3
    keeper.click("play", "steal 2")
    assert moves_of(saved())[3:] == ["reveal Spy", "steal 2", "wait", "wait", "place ? back"]
    assert not saved().record.notes


def test_a_misplayed_table_is_corrected_and_the_record_so_far_stays():
    keeper = start(*PLACED, "wait")
    keeper.click("correct")
    edit(keeper, "score 2", 7)
    keeper.click("done")
    keeper.click("play", "reveal Heir")
    game = saved()
    assert game.scores == {"Red": 1, "Blue": 3, "Green": 7}
    assert moves_of(game)[:4] == [*PLACED, "wait"]
    assert game.view().row[0][0].points == 1


def test_correcting_a_finished_game_resolves_nothing_again():
    position("row 1: Red, Heir up").save("over.ori")
    keeper = ori.Scorekeeper()
    keeper.click("open-file", path="over.ori")
    keeper.click("correct")
    edit(keeper, "score 1", 4)
    keeper.click("done")
    assert (ori.load("over.ori").scores["Red"], ori.load("over.ori").winners) == (3, ["Blue"])
