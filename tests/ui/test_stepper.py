"""The stepper: seats, side lines, notes, saving, handing out and opening."""

import html
import re
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.engine.names import Rule
from tests.support import OPENING, position, random_game, redealt
from tests.ui.user import User

ATTACK = ("row 1: Red, Soldier up", "row 2: Blue, Ambush down 2", "row 3: Green, Heir up, Lord up")
RETURN = "Return to the recorded line"


def test_the_default_is_the_table_and_another_seat_takes_a_second_click():
    user = User(stepper := ori.Stepper(position(*ATTACK)))
    user.fill("seat", "Blue's seat")
    assert "Ambush" not in repr(user.page)
    late = user.message(*user.find("Show it")[1:])
    user.press("Cancel").send(late)
    assert (stepper.seat, "did nothing" in user.text) == ("table", True)
    user.fill("seat", "Blue's seat").press("Show it")
    assert (stepper.seat, "Ambush" in repr(user.page)) == ("Blue", True)
    user.press("Present")
    assert (stepper.seat, "Ambush" in repr(user.page)) == ("table", False)


def test_playing_on_asks_before_it_shows_a_card_and_can_be_saved_undone_and_redone():
    game = position(*ATTACK)
    user = User(stepper := ori.Stepper(game)).pick("at 2")
    assert (stepper.game, "Ambush" in repr(user.page)) == (game, False)
    assert "The Ambush springs" in user.press("Show it").text
    assert "Saved as line.ori" in user.save_as("line", "Save this side line").text
    assert ori.load("line.ori") == game.play("eliminate 2")
    user.press("Undo")
    assert (stepper.game, stepper.step, user.step) == (game, 0, 0)
    user.press("Redo")
    assert (stepper.game, stepper.step) == (game.play("eliminate 2"), 1)


def other_end(game, step):
    return (
        "gap 0" if game.view(step=step + 1).move.action is ori.Action.BACK else f"gap {len(game.view(step=step).row)}"
    )


def test_a_side_line_returns_to_the_recorded_one():
    game = random_game(0)
    user = User(stepper := ori.Stepper(game, step=1)).pick(other_end(game, 1), "gap 0")
    assert stepper.game.dumps().count("place ?") == 2
    user.press(RETURN)
    assert (stepper.game, stepper.step) == (game, 1)
    assert user.press("Undo").game.dumps().count("place ?") == 2


def test_the_rooms_answer_steps_on_if_it_is_the_recorded_placement():
    game = ori.example("lessons/demonstration")
    user = User(ori.Stepper(game)).press("Present").go(1)
    user.move(game.view(step=2).move)
    assert (user.game, user.step, user.can(RETURN)) == (game, 2, False)
    user.go(1).pick(other_end(game, 1)).go(1).move(game.view(step=2).move)
    assert (user.game, user.step) == (game, 2)


@pytest.mark.parametrize(
    ("game", "click", "rule"),
    [
        (position(*ATTACK), "at 3", Rule.SOLDIER),
        (position(*ATTACK), "covered 3", Rule.COVERED),
        (position(*ATTACK, start="round 4, placement"), "at 2", Rule.STACK),
        (position(*ATTACK, start="round 4, placement"), "gap 1", Rule.PLACE),
        (position("row 1: Red, Spy down", "row 2: Blue, Spy down"), "at 2", Rule.REVEAL),
        (position("row 1: Red, Decree down", "row 2: Blue, Spy down").play("reveal"), "at 1", Rule.ROYAL_DECREE),
        (position("row 1: Red, Heir up"), "at 1", Rule.END),
    ],
)
def test_an_illegal_click_says_which_rule_forbids_it(game, click, rule):
    user = User(ori.Stepper(game, step=-1)).pick(click)
    assert f'data-rule="{rule}" open' in user.page_state["panel"]
    assert user.game == game


def test_every_decree_move_is_two_clicks():
    rows = ["Blue, Spy down, Heir up", "Red, Decree down", "Green, Lord up", "Green, Heir up"]
    game = position(*(f"row {n}: {stack}" for n, stack in enumerate(rows, 1))).play("wait").play("reveal")
    users = (
        User(ori.Stepper(game, step=-1)).pick(f"at {card}", f"gap {gap}") for card in (1, 3, 4) for gap in range(5)
    )
    assert {move for user in users for move in user.game.record.history.entries[2:]} == set(game.legal_moves)


@pytest.mark.parametrize(("card", "refused"), [(1, set()), (3, {2, 3}), (4, {3, 4})])
def test_a_decree_marks_only_the_gaps_that_it_accepts(card, refused):
    rows = ["Blue, Spy down, Heir up", "Red, Decree down", "Green, Lord up", "Green, Heir up"]
    game = position(*(f"row {n}: {stack}" for n, stack in enumerate(rows, 1))).play("wait").play("reveal")
    for gap in range(5):
        user = User(ori.Stepper(game, step=-1)).pick(f"at {card}")
        drawn = re.search(f'data-pick="gap {gap}">(.*?)</g>', user.html)[1]
        marked = set(re.findall('fill="([^"]*)"', drawn)) != {"transparent"}
        assert marked == (user.pick(f"gap {gap}").game != game) == (gap not in refused)
        assert marked or "must move to another position" in user.text


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["table", "Blue"])
@pytest.mark.parametrize("moves", [9, 14, 18])
def test_a_hint_tells_a_seat_nothing_of_hidden_cards(seat, moves):
    game = random_game(3, moves)
    one, other = (User(ori.Stepper(version, seat, -1)).press("Hint") for version in (game, redealt(game, seat, 1)))
    for label in ("All moves", "Back", "What if that card is…", "Other…", "Conspiracy …", "Read the cards"):
        assert one.page == other.page
        assert one.press(label).page_state["dialog"] and other.press(label)
    assert "Supposing that" in one.text
    assert one.page == other.page


@pytest.mark.slow
def test_a_hint_lists_chances_and_what_face_down_cards_can_be():
    game = position("discards Blue: Archer, Soldier, Spy, Heir, Shapeshifter, Lord", *ATTACK)
    user = User(ori.Stepper(game, "Red")).press("Hint")
    assert "95% interval" not in user.text
    assert "95% interval" in user.press("All moves").text
    user.press("Back", "What if that card is…").pick("at 2")
    kinds = {button.label.rpartition(" ")[0] for button in user.rendered.buttons if button.act == "suppose"}
    assert kinds == {"Assassination", "Royal Decree", "Ambush", "Conspiracy"}


def test_saving_over_a_file_asks_first():
    Path("old.ori").write_text("mine")
    user = User(ori.Stepper(position(*ATTACK))).save_as("old.ori")
    assert Path("old.ori").read_text() == "mine"
    user.press("Replace it")
    assert ori.load("old.ori") == user.game


@pytest.mark.parametrize("name", ["x" * 300, "a-file/game"])
def test_a_failed_save_stays_on_screen_until_one_succeeds(name):
    Path("a-file").touch()
    user = User(ori.Stepper(random_game(0, 5))).save_as(name).go(2).press("Note")
    assert "NOT SAVED" in user.text
    assert ori.loads(*user.press("Download the record").downloads.values()) == user.game
    assert "NOT SAVED" not in user.save_as("~$game").text
    assert ori.load("~$game.ori") == user.game


def test_notes_can_be_added_and_removed_and_a_private_one_stays_out_of_the_table_view():
    user = User(ori.Stepper(random_game(0, 5), step=2))
    user.add_note("Why here?", "#?").add_note("My secret", "#").press("Note")
    assert ("Why here?" in user.text, "My secret" in repr(user.page)) == (True, False)
    assert user.frames[2]["pause"]
    noted = user.game
    assert [note.text for note in user.press("Remove").game.record.notes] == ["My secret"]
    assert user.press("Undo").game == noted


def test_notes_on_a_side_line_are_not_lost_without_a_word():
    game = random_game(0, 5)
    user = User(ori.Stepper(game, step=1)).pick(other_end(game, 1)).add_note("Mine").go(1).add_note("Shared")
    assert "Notes that have gone: 1. Undo" in user.press(RETURN).text
    assert [note.text for note in user.game.record.notes] == ["Shared"]
    assert [note.text for note in user.press("Undo").game.record.notes] == ["Shared", "Mine"]


def test_undo_asks_before_it_shows_the_room_what_was_tried_in_private():
    user = (
        User(ori.Stepper(position(*ATTACK), "all"))
        .pick("at 2")
        .press("Back to the starting position", "Present", "Undo")
    )
    assert ("another view" in user.text, "Ambush" in repr(user.page)) == (True, False)
    assert "The Ambush springs" in user.press("Show it", "Redo", "Undo").text


def test_saving_on_a_side_line_asks_which_line():
    game = random_game(0, 5)
    User(ori.Stepper(game, step=1)).pick(other_end(game, 1)).save_as("a", "Save the recorded game")
    assert ori.load("a.ori") == game


def test_going_back_asks_before_it_drops_unsaved_notes():
    user = User(stepper := ori.Stepper()).paste(OPENING).add_note("Mine").press("Go back")
    assert "isn't saved" in user.text
    assert stepper.game.record.notes
    user.press("Cancel").save_as("a").press("Go back")
    assert stepper.game is None


def test_a_handout_asks_which_line_and_names_each_file_apart():
    game = ori.example("lessons/demonstration")
    user = User(ori.Stepper(game, step=1)).pick(other_end(game, 1)).press("Hand out")
    assert "Which line" in user.text
    user.press("The recorded game as one page", "This side line as one page")
    user.fill("lang", "suomi").press("The recorded game as one page")
    user.fill("shown", "Red's seat").press("The recorded game as one page")
    recorded, side_line, finnish, _ = user.downloads.values()
    assert recorded == game.export("a.html").read_text(encoding="utf-8")
    assert side_line == user.game.export("b.html").read_text(encoding="utf-8")
    assert finnish == ori.example("lessons/demonstration", "fi").export("c.html", lang="fi").read_text(encoding="utf-8")


def test_a_translated_handout_keeps_the_teachers_own_notes_and_another_game_is_left_alone():
    game = ori.example("lessons/demonstration", "fi").with_note("Oma huomio", "#!", 0)
    picture, english = game.svg(step=0, lang="en"), ori.example("lessons/demonstration")
    assert all(words in picture for words in ("Oma huomio", "Red", english.record.notes[0].text[:20]))
    other = ori.loads(f"title: {english.title}\nplayers: Red, Blue, Ann")
    assert "Punainen" not in other.svg(lang="fi")


@pytest.mark.slow
def test_a_chart_and_a_table_follow_the_stepper():
    game = random_game(1)
    user = User(stepper := ori.Stepper(game))
    chart, table = User(stepper.follow(ori.points_chart).window), User(stepper.follow(ori.scores).window)
    for step in (30, 60, 12, 0):
        if step % 60:
            user.go(step)
        else:
            stepper.step = step
        assert user.step == stepper.step == step
        expected = [(trace.name, list(trace.y)) for trace in ori.points_chart(game, step=step).data]
        for reader in (chart, User(stepper.follow(ori.points_chart).window)):
            assert [(trace.get("name"), trace["y"]) for trace in reader.page_state["figure"]["data"]] == expected
        assert table.html.count("<tr>") == 1 + 4 * (step + 1)


def test_a_boards_own_chart_is_the_chosen_one_at_the_step_on_show_also_for_another_game():
    user = User(stepper := ori.Stepper(random_game(1), charts=True))
    for step in (30, 12):
        user.fill("chart", "race").go(step)
        assert user.page_state["figure"]["data"][0]["x"] == list(range(step + 1))
    stepper.game = random_game(2)
    assert user.page_state["figure"] and not User(ori.Stepper(random_game(1))).page_state["figure"]


def test_a_follower_that_fails_shows_nothing_stale_and_stops_no_other():
    user = User(stepper := ori.Stepper(random_game(1)))
    failing = User(stepper.follow(lambda game, seat, step: ori.race_chart(game, seat, 1 // (1 - step))).window)
    table = User(stepper.follow(ori.scores).window)
    with pytest.raises(ZeroDivisionError):
        user.go(1)
    assert (failing.page_state["figure"], "ZeroDivisionError" in failing.text) == (None, True)
    assert table.html.count("<tr>") == 9


def test_records_open_from_a_file_an_upload_or_text():
    game = random_game(0, 7)
    game.save("mine.ori")
    user = User(stepper := ori.Stepper())
    for open_it in (lambda: user.open("mine.ori"), lambda: user.upload(game.dumps().encode("utf-16"))):
        assert open_it().game == game
        user.press("Go back")
        assert stepper.game is None
    assert user.paste(game.dumps()).game == game


def test_a_faulty_record_shows_the_line_the_cause_and_the_game_so_far_but_no_hidden_card_unasked():
    user = User(ori.Stepper()).paste(OPENING + "Red: place Heir\nBlue: place Ambush on 1 # a trap")
    visible = user.text.partition("The whole line")[0]
    assert "Line 3:" in visible
    assert "can't be stacked in round 1" in visible
    assert "Ambush" not in visible
    assert (len(user.frames), user.press("Go on from there").step) == (2, 1)


def unasked(line):
    """What a record's faulty line shows before the click that gives the whole of it."""
    panel = User(ori.Stepper()).paste(OPENING + line).page_state["panel"]
    return html.unescape(re.sub("<[^>]*>", " ", panel.partition('class="ori-bad"')[2].partition("<details")[0]))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("Red: plase Ambush front", ["Red: plase … front", '"plase" is no move', 'Did you mean "place"?']),
        ("Red: wiat # I hold the Ambush", ["Red: wiat", '"wiat" is no move', 'Did you mean "wait"?']),
        ("Red: pass", ['"pass" is no move']),
        ("Rde: place Ambush front", ['"Rde" is neither', 'Did you mean "Red"?']),
        ("Red: place Ambush middle", ["Red: place … middle", '"middle"']),
        ("Red: place Ambush on two", ['"two"']),
        ("Red place Ambush front", ['"Red place … front"']),
        ("discards Red: Hier", ['"Hier"', 'Did you mean "Heir"?']),
        ("spear: lfet", ["spear: lfet", 'Did you mean "left"?']),
        ("row 1: Rde, Ambush down 2", ["row 1: Rde, … down 2", 'Did you mean "Red"?']),
    ],
)
def test_a_harmless_typo_is_shown(line, shown):
    visible = unasked(line)
    assert [words for words in shown if words not in visible] == []
    assert "Ambush" not in visible.partition("The cards are")[0]


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Red: Ambush front", "Ambush"),
        ("Red: Ambsh front", "Amb"),
        ("Red: amb front", "amb"),
        ("Red: placeAmbsh front", "Amb"),
        ("Red: Väijytyksen alkuun", "Väij"),
        ("Red: Kuninkaan käsky front", "käsky"),
        ("Red: place Royal Decree on 1", "… …"),
        ("Red: place trap front", "trap"),
        ("Red: plase trap front", "trap"),
        ("Red: wait with my trap", "trap"),
        ("Red place Ambush front", "Ambush"),
        ("Ambush front", "Ambush"),
        ("Ambush: place Red front", "Ambush"),
        ("hnad Red: Ambush, trap", "trap"),
        ("row 1: Conspiracy down", "Conspiracy"),
        ("row 1: Conspiracy, Spy down", "Conspiracy"),
    ],
)
def test_whatever_may_name_a_hidden_card_is_masked(line, secret):
    visible = unasked(line)
    assert "…" in visible
    assert secret not in visible


def test_a_misspelt_hidden_card_is_not_guessed_aloud():
    visible = unasked("Red: place Ambsh front")
    assert ("Red: place … front" in visible, "Ambsh" in visible, "Did you mean" in visible) == (True, False, False)


def test_the_list_of_steps_is_the_same_from_every_seat_and_no_step_tells_of_a_later_one():
    game = ori.example("games/three-players")
    table, blue = (User(ori.Stepper(game, seat)).frames for seat in ("table", "Blue"))
    assert [frame["entry"] for frame in table] == [frame["entry"] for frame in blue]
    begun = User(ori.Stepper(game.at(30), "Blue")).frames
    assert [(f["entry"], f["sheet"]) for f in begun] == [(f["entry"], f["sheet"]) for f in blue[: len(begun)]]
    assert "Blue&#39;s Spy robs Red" in "".join(frame["entry"] for frame in table)


@pytest.mark.parametrize("widget", [lambda: ori.Quiz("lord"), ori.RunTheTable, lambda: ori.Drill(seed=1)])
def test_a_question_has_no_score_sheet_and_no_list(widget):
    assert not any(frame["sheet"] or frame["entry"] for frame in User(widget()).frames)
