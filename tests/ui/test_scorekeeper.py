"""The scorekeeper: following, mending, correcting and resuming."""

from datetime import date
from pathlib import Path

import pytest

import oriflamme as ori
from tests.support import ROOT, position, random_game, watched
from tests.ui.user import User

PLACED = ("place ? front", "place ? back", "place ? back")
RELEASED = sorted(path for kind in ("play", "keeper") for path in ROOT.glob(f"tests/release/*/{kind}-*.ori"))
CORRECT, APPLY = "Correct the position", "Go on from this position"


def start(*moves):
    user = User(ori.Scorekeeper()).fill("name1", "Green").fill("name2", "Red").fill("name4", "Blue")
    return user.fill("first", 2).press("Start the game").moves(*moves)


def resume():
    return User(ori.Scorekeeper()).press("Open")


def saved():
    (path,) = Path("my-games").iterdir()
    return ori.load(path)


def moves_of(game):
    return [str(move) for move in game.record.history.entries]


@pytest.mark.slow
def test_a_whole_game_is_followed_and_saved_after_every_move():
    game, user = watched(random_game(0)), start()
    for count, move in enumerate(game.record.history.entries, 1):
        user.move(move)
        assert len(saved().record.history.entries) == count
    assert saved().dumps().replace(f"date: {date.today()}\n", "") == game.dumps()


def test_a_resumed_game_goes_on_in_its_file_and_can_undo_the_earlier_session():
    start(*PLACED, "reveal Heir")
    user = resume().press("Undo")
    assert "Taken back: Red reveals the Heir" in user.text
    user.move("reveal Lord")
    assert moves_of(saved()) == [*PLACED, "reveal Lord"]


def test_changing_an_earlier_move_keeps_the_later_ones_with_their_cards_and_notes():
    user = start(*PLACED).add_note("Late").moves("wait", "reveal Soldier", "eliminate 1 Heir", "reveal Lord")
    assert "that stay: 4" in user.go(2).move("place ? front").text
    user.press("Change it")
    assert moves_of(saved())[2:] == ["place ? front", "reveal Lord", "wait", "reveal Soldier", "eliminate 2 Heir"]
    assert [(note.after, note.text) for note in saved().record.notes] == [(3, "Late")]
    user.press("Undo")
    assert (moves_of(saved())[2], user.step) == ("place ? back", user.game.steps - 1)


def test_later_moves_wait_for_a_missing_one_over_a_restart():
    user = start(*PLACED, "wait", "wait").add_note("Mine").moves("wait", "place ? back")
    user.press(CORRECT).pick("player 2").fill("score 2", 7).press(APPLY).move("place ? front")
    user.go(4).move("reveal Spy").press("Change it")
    assert "waiting" not in User(ori.Stepper(saved(), "all", -1)).text
    user = resume()
    assert "that are waiting: 5" in user.text
    user.move("steal 2")
    assert moves_of(saved())[3:8] == ["reveal Spy", "steal 2", "wait", "wait", "place ? back"]
    assert (saved().scores, saved().to_move) == ({"Red": 2, "Blue": 0, "Green": 7}, "Red")
    assert [(note.after, note.text) for note in saved().record.notes] == [(6, "Mine")]


@pytest.mark.parametrize(
    "damage", ["[", "[1]", '["wait",0,[1,1,0,"",0,"x"],"","",[]]', '[[[],[]],0,[1,1,0,"",0,0],"","",[]]']
)
def test_a_damaged_bookmark_stops_nothing_and_stays(damage):
    text = f"players: A, B, C\n# oriflamme: waiting {damage}\n"
    User(ori.Scorekeeper()).paste(text).move("place ? front")
    assert damage in saved().dumps()


@pytest.mark.slow
def test_a_mend_is_carried_through_a_later_correction():
    game = watched(ori.example("games/five-players"))
    steps = game.record.history.steps
    user = User(ori.Scorekeeper()).paste(f"players: {', '.join(game.players)}")
    slip = next(n for n, s in enumerate(steps) if str(s.move) == "steal 6" and s.state.round == 3)
    corrected = False
    for index, step in enumerate(steps):
        if step.move and step.state.round == 5 and not corrected:
            points = user.game.scores["Yellow"] + 1
            yellow = game.players.index("Yellow")
            user.press(CORRECT).pick(f"player {yellow}").fill(f"score {yellow}", points).press(APPLY)
            assert "correction is kept" in user.go(slip - 1).move("steal 6").text
            user.press("Change it")
            corrected = True
        if step.move:
            user.move("steal 4" if index == slip else step.move)
    assert list(user.game.scores.values()) == [14, 17, 8, 13, 10]


def test_a_renamed_card_keeps_its_name_through_a_correction():
    user = start(*PLACED, "reveal Heir", "wait").press(CORRECT).pick("player 2").fill("score 2", 7).press(APPLY)
    user.go(4).move("reveal Lord").press("Change it")
    assert (str(saved().view().row[0][0].kind), saved().scores) == ("Lord", {"Red": 2, "Blue": 1, "Green": 7})


@pytest.mark.parametrize(("answer", "red"), [("Count both…", 5), ("The correction stands…", 3)])
def test_a_correction_that_may_have_been_for_the_same_slip_is_asked_about(answer, red):
    user = start(*PLACED, "wait", "wait").press(CORRECT).pick("player 0").fill("score 0", 3).press(APPLY)
    assert "Which matches the table?" in user.go(4).move("reveal Heir").text
    assert f"Red {red}," in user.find(answer).label
    assert user.press(answer).game.scores["Red"] == saved().scores["Red"] == red


def test_a_misplayed_table_is_corrected_and_the_record_so_far_stays():
    start(*PLACED, "wait").press(CORRECT).pick("player 2").fill("score 2", 7).press(APPLY).move("reveal Heir")
    assert saved().scores == {"Red": 1, "Blue": 3, "Green": 7}
    assert moves_of(saved())[:4] == [*PLACED, "wait"]
    assert saved().view().row[0][0].points == 1


@pytest.mark.parametrize(
    ("place", "change"),
    [
        ("at 1", "Remove the card"),
        ("at 2", "Move towards the front"),
        ("at 2", "Move towards the back"),
        *((f"gap {gap}", "Add a card for Red") for gap in range(4)),
    ],
)
def test_the_card_that_is_due_stays_due_and_a_new_card_is_unknown(place, change):
    user = start(*PLACED, "wait").press(CORRECT).pick(place).press(change, APPLY)
    assert user.game.to_move == "Blue"
    assert {card.kind for stack in user.game.view("all").row for card in stack} == {ori.Card.UNKNOWN}


def test_a_correction_after_stepping_back_says_which_position_it_is_for():
    user = start(*PLACED, "wait").go(1).press(CORRECT)
    assert "made to the latest position" in user.text
    assert user.press("Correct the latest position").pick("at 1").rendered.values["points 0 0"] == "1"


def test_a_correction_that_changes_nothing_adds_nothing_and_one_that_does_is_not_dropped_unasked():
    user = start(*PLACED)
    game = user.game
    assert user.press(CORRECT, APPLY).game == game
    assert "without the changes" in user.press(CORRECT).pick("player 0").fill("score 0", 9).press("Cancel").text
    assert user.press("Go on").game == game


def test_correcting_asks_before_it_shows_a_hidden_card():
    user = User(ori.Scorekeeper()).paste(position("row 1: Red, Ambush down").dumps()).press(CORRECT)
    assert ("shows every hand" in user.text, "Ambush" in repr(user.page)) == (True, False)
    assert user.press("Show it").pick("at 1").rendered.values["kind 0 0"] == "Ambush"


def test_correcting_a_finished_game_resolves_nothing_again():
    user = User(ori.Scorekeeper()).paste(position("row 1: Red, Heir up").dumps())
    user.press(CORRECT).pick("player 1").fill("score 1", 4).pick("gap 1").press("Add a card for Green", APPLY)
    assert (saved().scores["Red"], saved().winners) == (3, ["Blue"])


def test_a_correction_in_the_middle_of_an_ability_leaves_it_under_way():
    user = (
        start(*PLACED, "wait", "reveal Assassination").press(CORRECT).pick("player 0").fill("score 0", 5).press(APPLY)
    )
    assert user.move("eliminate 3 Spy").game.scores == {"Red": 5, "Blue": 2, "Green": 1}


@pytest.mark.slow
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_game_that_a_release_saved_is_resumed_whole(path):
    app = ori.Play() if path.stem.startswith("play") else ori.Scorekeeper()
    user, game = User(app).upload(path.read_bytes()), ori.load(path)
    assert user.press("Undo", "Redo").game == saved() == game


ROUND_TWO = (*PLACED, *["wait"] * 3, *["place ? back"] * 3)


def owners(game):
    return ["".join(game.players[card.owner][0] for card in stack) for stack in game.view().row]


@pytest.mark.parametrize(
    ("change", "place", "row"),
    [
        ("Move towards the front", "at 6", "B G B R G"),
        ("Remove the card", "at 3", "B B G R"),
        ("Add a card for Blue", "gap 6", "B G B G R B"),
        ("Add a card under it", "at 3", "B GG B G R"),
    ],
)
def test_a_mend_and_a_correction_of_other_cards_both_hold(change, place, row):
    user = start(*ROUND_TWO).press(CORRECT).pick(place).press(change, APPLY)
    user.go(5).move("reveal Soldier").press("Change it").move("eliminate 1 Heir")
    assert (owners(saved()), saved().scores["Blue"], saved().to_move) == (row.split(), 2, "Blue")
    assert (saved().view().row[0][0].face_up, saved().view().discards[0]) == (True, (ori.Card.HEIR,))


def test_a_placement_moves_onto_a_stack_through_a_correction():
    user = start(*ROUND_TWO).press(CORRECT).pick("at 3").press("Remove the card", APPLY)
    user.go(10).move("place ? on 1").press("Change it")
    assert owners(saved()) == ["RR", "B", "B", "G"]


def test_a_mend_that_fits_no_table_with_its_correction_says_so():
    user = (
        start(*PLACED, "reveal Heir", "wait")
        .press(CORRECT)
        .pick("at 3")
        .fill("kind 2 0", "Lord")
        .fill("owner 2", "Red")
    )
    user.press(APPLY).go(4).move("reveal Lord")
    assert "can't be combined" in user.text


def test_the_moves_of_a_card_that_a_mend_kills_are_dropped_at_once_and_by_name():
    user = start(*ROUND_TWO, "wait", "reveal Soldier", "eliminate 1 Heir", "wait")
    user.go(user.game.steps - 3).move("eliminate 3 Lord")
    assert "dropped: 1 (Green: wait)" in user.text
    assert "waiting" not in user.press("Change it").text
