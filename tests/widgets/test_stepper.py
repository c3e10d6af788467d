from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.engine.names import Rule
from tests.support import OPENING, position, random_game, redealt, sent, shown

ATTACK = ("row 1: Red, Soldier up", "row 2: Blue, Ambush down 2", "row 3: Green, Heir up, Lord up")


def test_the_default_is_the_table_and_another_seat_takes_a_second_click():
    stepper = ori.Stepper(position(*ATTACK))
    stepper.click("seat", seat="1")
    assert "Ambush" not in sent(stepper)
    stepper.click("cancel")
    stepper.click("confirm")
    assert stepper.seat == "table"
    stepper.click("seat", seat="1")
    stepper.click("confirm")
    assert (stepper.seat, "Ambush" in sent(stepper)) == ("Blue", True)
    stepper.click("present")
    assert (stepper.seat, "Ambush" in sent(stepper)) == ("table", False)


def test_playing_on_asks_before_it_shows_a_card_and_can_be_undone_and_saved():
    game = position(*ATTACK)
    stepper = ori.Stepper(game)
    stepper.click("pick", "at 2")
    assert (stepper.game, "Ambush" in sent(stepper)) == (game, False)
    stepper.click("confirm")
    assert "The Ambush springs" in shown(stepper)
    stepper.click("save-as", file="line")
    assert ori.load("line.ori") == game.play("eliminate 2")
    stepper.click("undo")
    assert (stepper.game, stepper.step) == (game, 0)


def test_a_side_line_returns_to_the_recorded_one():
    game = random_game(0)
    stepper = ori.Stepper(game, step=1)
    stepper.click("pick", "gap 0")
    stepper.click("pick", "gap 0")
    assert stepper.game.dumps().count("place ? front") == 2
    stepper.click("recorded")
    assert (stepper.game, stepper.step) == (game, 1)


@pytest.mark.parametrize(
    ("game", "click", "rule"),
    [
        (position(*ATTACK), "at 3", Rule.SOLDIER),
        (position(*ATTACK), "covered 3", Rule.COVERED),
        (position(*ATTACK, start="round 4, placement"), "at 2", Rule.STACK),
        (position(*ATTACK, start="round 4, placement"), "gap 1", Rule.PLACE),
        (position("row 1: Red, Spy down", "row 2: Blue, Spy down"), "at 2", Rule.REVEAL),
        (position("row 1: Red, Decree down", "row 2: Blue, Spy down").play("reveal"), "at 1", Rule.ROYAL_DECREE),
        (position(), "at 1", Rule.END),
    ],
)
def test_an_illegal_click_says_which_rule_forbids_it(game, click, rule):
    stepper = ori.Stepper(game, step=-1)
    stepper.click("pick", click)
    assert f'data-rule="{rule}" open' in stepper.scene["panel"]
    assert stepper.game == game


def test_every_decree_move_is_two_clicks():
    rows = ["Blue, Spy down, Heir up", "Red, Decree down", "Green, Lord up", "Green, Heir up"]
    game = position(*(f"row {n}: {stack}" for n, stack in enumerate(rows, 1))).play("wait").play("reveal")
    reached = set()
    for card in (1, 3, 4):
        for gap in range(5):
            stepper = ori.Stepper(game, step=-1)
            stepper.click("pick", f"at {card}")
            stepper.click("pick", f"gap {gap}")
            reached.update(stepper.game.record.history.entries[2:])
    assert reached == set(game.legal_moves)


@pytest.mark.parametrize("seat", ["table", "Blue"])
@pytest.mark.parametrize("moves", [9, 14, 18])
def test_no_click_or_hint_tells_a_seat_anything_of_hidden_cards(seat, moves):
    game = random_game(3, moves)
    steppers = [ori.Stepper(version, seat, -1) for version in (game, redealt(game, seat, 1))]
    clicks = [("hint",), ("note",), ("hand-out",), ("play", "wait"), ("undo",), ("pick", "at 1"), ("pick", "at 2")]
    for click in clicks:
        for stepper in steppers:
            stepper.click(*click)
        assert sent(steppers[0]) == sent(steppers[1])


def test_a_hint_lists_chances_and_what_face_down_cards_can_be():
    stepper = ori.Stepper(position("discards Blue: Archer, Soldier, Spy, Heir, Shapeshifter, Lord", *ATTACK), "Red")
    stepper.click("hint")
    assert "at 2: Assassination, Royal Decree, Ambush, Conspiracy" in shown(stepper)
    assert "95% interval" in shown(stepper)


def test_saving_over_a_file_asks_first():
    Path("old.ori").write_text("mine")
    stepper = ori.Stepper(position(*ATTACK))
    stepper.click("save-as", file="old.ori")
    assert Path("old.ori").read_text() == "mine"
    stepper.click("confirm")
    assert ori.load("old.ori") == stepper.game


def test_notes_can_be_added_and_removed_and_a_private_one_stays_out_of_the_table_view():
    stepper = ori.Stepper(random_game(0, 5), step=2)
    stepper.click("add-note", text="Why here?", mark="#?")
    stepper.click("add-note", text="My secret", mark="#")
    stepper.click("note")
    assert ("Why here?" in sent(stepper), "My secret" in sent(stepper)) == (True, False)
    assert stepper.film["frames"][2]["pause"]
    stepper.click("remove-note", 0)
    assert [note.text for note in stepper.game.record.notes] == ["My secret"]


def test_a_chart_and_a_table_follow_the_stepper():
    game = random_game(1)
    stepper = ori.Stepper(game)
    chart, table = stepper.follow(ori.points_chart), stepper.follow(ori.scores)
    for step in (30, 60, 12, 0):
        stepper.step = step
        expected = ori.points_chart(game, step=step)
        assert [(t.name, t.x, t.y) for t in chart.canvas.figure.data] == [(t.name, t.x, t.y) for t in expected.data]
        assert table.table.value.count("<tr>") == 1 + 4 * (step + 1)


def test_records_open_from_a_file_an_upload_or_text():
    game = random_game(0, 7)
    game.save("mine.ori")
    stepper = ori.Stepper()
    assert "mine.ori" in shown(stepper)
    for arguments, fields in (
        (["open-file"], {"path": "mine.ori"}),
        (["upload", "a.ori", game.dumps().encode("utf-16")], {"upload": ""}),
        (["open-text"], {"text": game.dumps()}),
    ):
        stepper.click(*arguments, **fields)
        assert stepper.game == game
        stepper.click("back")
        assert stepper.game is None


def test_a_faulty_record_shows_the_line_the_cause_and_the_game_so_far_but_no_hidden_card_unasked():
    stepper = ori.Stepper()
    stepper.click("open-text", text=OPENING + "Red: place Heir\nBlue: place Ambush on 1 # a trap")
    visible = shown(stepper).partition("<details><summary>The whole line")[0]
    assert "Line 3:" in visible
    assert "can't be stacked in round 1" in visible
    assert "Ambush" not in visible
    assert len(stepper.film["frames"]) == 2
