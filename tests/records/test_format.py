import os
import pickle
import random
import unicodedata

import pytest

import oriflamme as ori
from oriflamme.records import Mark, files
from tests.support import CASES, OPENING, position

CLEAN = (CASES / "typed" / "clean.ori").read_text(encoding="utf-8")
ROUND_ONE = OPENING + "Red: place ? front\nBlue: place ? back\nGreen: place ? back\n"
FORMAT_1 = """\
oriflamme: 1
title: Every line #1
players: Väinö, Anna Liisa, Åke
spear: left
rules: revised
hint: Look #2
bot Åke: search:500
seed: 7
start: round 5, placement, turn 3
points Väinö: 4
hand Väinö: Heir, Ambush
discards Åke: Lord, Archer
row 1: Anna Liisa, ? down 2, Heir up
# Private.

Round 5
Väinö: place Heir front
#! Public.
#? A question.

correct position: round 6, resolution, position 2
points Väinö: 9
hand Väinö:
row 1: Anna Liisa, Heir up
row 2: Åke, ? down

Round 6
Åke: reveal Spy
Åke: steal 1
"""


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.rstrip().encode(),
        CLEAN.replace(" ", "\u00a0\t ").encode(),
        CLEAN.replace(": ", ":").replace(", ", ",").encode(),
        CLEAN.replace("Conspiracy\n", "Conspiracy,\n").replace("Conspiracy,", "Conspiracy ;", 1).encode(),
        CLEAN.replace("Royal Decree", "Kuninkaan käsky (Royal Decree)").encode(),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        unicodedata.normalize("NFD", CLEAN).replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=range(8),
)
def test_typed_forms_read_as_the_clean_file(typed):
    assert ori.loads(typed) == ori.loads(CLEAN)


@pytest.mark.parametrize("title", ["Points race 2", "Hand games, part 2", "Players, friends, family", "Round 1"])
def test_a_title_may_begin_like_a_header_line(title):
    assert ori.loads(f"{title}\n{OPENING}").title == title


def test_a_record_saved_in_format_1_opens_whole():
    """This text stands for the files that users have saved. Never edit it to suit a change."""
    game = ori.loads(FORMAT_1)
    assert (game.dumps(), game.scores) == (FORMAT_1, {"Väinö": 9, "Anna Liisa": 0, "Åke": 2})


def test_titles_keep_their_marks():
    assert ori.loads("title: Game #3: the end\n" + OPENING).title == "Game #3: the end"
    assert ori.loads("Friday's game #3\n\n" + OPENING).title == "Friday's game #3"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "doesn't name its players"),
        ("rules revised\n" + OPENING, 1, "no colon"),
        ("points Red 4\n" + OPENING, 1, "no colon"),
        ("players A, B, C\nA: place Spy", 1, "no colon"),
        pytest.param(OPENING + "correct position: round 1, placement\n" * 101, 102, "at most 100", id="corrections"),
        ("player: A, B, C", 1, 'Did you mean "players"'),
        (OPENING + "hnad Red: Spy", 2, 'Did you mean "hand Red"'),
        (OPENING + "Rde: place Spy", 2, 'Did you mean "Red"'),
        (OPENING + "spear: left\nSPEAR: left", 3, "already given on line 2"),
        (OPENING + "Red: place Spy\nspear: left", 3, "before the first move"),
        (OPENING + "Red: place Spy\nBlue: place Spy", 3, "Say where"),
        (OPENING + "Red: place Spy frnt", 2, 'Did you mean "front"'),
        (OPENING + "start: round 7, placement", 2, "no round 7"),
        (OPENING + "points Red: 1000", 2, "0 to 999"),
        (OPENING + "points Red: -1", 2, "0 to 999"),
        (OPENING + "row 2: Red, Spy down", 2, "numbered from 1"),
        (OPENING + "row 1: Red, Spy up 2", 2, "can't have points"),
        (OPENING + "row 1: Red, ? up", 2, "name it"),
        (OPENING + "row 1: Red, Spy up\ndiscards Red: Spy", 3, "same card twice"),
        (OPENING + "row 1: Red" + ", ? down" * 5, 2, "would need 11"),
        (OPENING + "hand Red: Archer, Soldier, Spy, Heir, Lord, Ambush, Conspiracy, Decree", 2, "at most 7"),
        (OPENING + "bot Red: clever", 2, "no bot"),
        ("players: Title, Blue, Green", 1, "header key"),
        ("players: Row 1, Blue, Green", 1, "header key"),
        ("players: A, , C", 1, "empty"),
        ("oriflamme: 2\nshape: round\n" + OPENING, 1, "Upgrade"),
        (ROUND_ONE + "Red: reveal Heir\nBlue: wait\nGreen: wait\nRound 3", 8, "in round 2"),
        (b"\x00\x01\x02", None, "isn't text"),
        pytest.param(b"#" * 1_000_001, None, "1,000,000 bytes", id="large"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(ori.RecordError, match=cause) as caught:
        ori.loads(text)
    assert caught.value.line == line
    assert caught.value.text("fi") != str(caught.value) == str(pickle.loads(pickle.dumps(caught.value)))


@pytest.mark.slow
def test_a_damaged_record_is_read_or_refused_and_never_crashes():
    dice, outcomes = random.Random(1), set()
    texts = [path.read_text(encoding="utf-8") for path in sorted((CASES / "rules").iterdir())] + [ROUND_ONE]
    for _ in range(1500):
        words = dice.choice(texts).replace("\n", " \n ").split(" ")
        words[dice.randrange(len(words))] = dice.choice([*words, "", "?", "0", "99", "-1", ":", ",", "#", "²", "٣"])
        try:
            game = ori.loads(" ".join(words))
        except ori.RecordError as error:
            outcomes.add(error.key)
            assert error.text("en") and error.text("fi", public=True)
        else:
            assert ori.loads(game.dumps()) == game
    assert len(outcomes) > 20


def test_a_fault_keeps_the_game_up_to_its_line():
    with pytest.raises(ori.RecordError) as caught:
        ori.loads(ROUND_ONE + "Blue: wait")
    assert caught.value.partial == ori.loads(ROUND_ONE)


def test_a_later_name_holds_from_the_placement_on_for_the_owner_only():
    game = ori.loads(ROUND_ONE + "Red: reveal Heir")
    kinds = [game.view(seat, 1).row[0][0].kind for seat in ("Red", "all", "Blue", "table")]
    assert kinds == [ori.Card.HEIR] * 2 + [ori.Card.UNKNOWN] * 2
    assert game.undo().view("Red").row[0][0].kind is ori.Card.UNKNOWN


def test_an_unnamed_card_in_a_position_cannot_be_one_in_the_hand():
    game = position("hand Red: Heir", "row 1: Red, ? down")
    with pytest.raises(ori.IllegalMove, match="can't be that card"):
        game.play("reveal Heir")
    assert game.play("reveal Lord").scores["Red"] == 2


def test_who_sees_a_note_and_when():
    game = ori.loads(ROUND_ONE + "# mine\n#! ours\n#? why")

    def marks(step, seat):
        return [note.mark for note in game.record.notes_at(step, game.seat_index(seat))]

    assert marks(3, "Green") == marks(3, "all") == [Mark.PRIVATE, Mark.PUBLIC]
    assert marks(3, "Red") == marks(3, "table") == [Mark.PUBLIC]
    assert marks(4, "table") == [Mark.QUESTION]


def test_a_correction_keeps_the_game_so_far_and_the_ledger_adds_up():
    correction = "correct position: round 1, resolution, position 2\npoints Red: 5\n"
    correction += "row 1: Blue, ? down 2\nrow 2: Green, ? down\n#! Red's card fell off.\n"
    game = ori.loads(ROUND_ONE + "Red: wait\n" + correction + "Green: reveal Lord")
    assert ori.loads(game.dumps()) == game
    assert len(game.view(step=5).row) == 3
    assert ori.ledger(game).groupby("player").points.sum().to_dict() == game.scores == {"Red": 5, "Blue": 1, "Green": 2}
    assert ori.card_points(game).fate[0] == "corrected"


def test_saving_never_overwrites_unasked(tmp_path):
    path = ori.loads(ROUND_ONE).save("a.ori")
    with pytest.raises(ori.OriflammeError, match="exists already"):
        ori.loads(OPENING).save(path)
    assert ori.load(path) == ori.loads(ROUND_ONE)
    ori.loads(OPENING).save(path, overwrite=True)
    assert ori.load(path) == ori.loads(OPENING)
    assert [file.name for file in tmp_path.iterdir()] == ["a.ori"]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = files.write("a.ori", "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(ori.OriflammeError, match="No space left"):
        files.write(path, "new", overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
