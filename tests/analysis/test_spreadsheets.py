import io
from pathlib import Path

import pytest

import oriflamme as ori

PLAYERS = ["Ann", "Bo", "Väinö", "Di"]
CLEAN = "date,Ann,Bo,Väinö,Di\n3.12.2026,14,11,9,\n3.12.2026,8,12,10,7\n10.12.2026,13,,6,9\n"
SCORES = [("Ann", 14), ("Bo", 11), ("Väinö", 9), ("Ann", 8), ("Bo", 12), ("Väinö", 10), ("Di", 7)]
SCORES += [("Ann", 13), ("Väinö", 6), ("Di", 9)]


def load(content, players=PLAYERS):
    Path("scores.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return ori.load_scores("scores.csv", players)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.upper().replace(",", " , ").encode("utf-8-sig"),
        "sep=,\nAnn's club; autumn\n\n" + CLEAN.replace("\n1", "\n,,,,\nDecember\n1"),
        CLEAN.replace(",,", ",\u2013,").replace("9,\n", "9\n"),
        CLEAN + "Total:,35,23,25,16\nKeskiarvo,11.7,11.5,8.3,8\n",
        CLEAN + "Grand total,35,23,25,16\n",
        CLEAN + ",35,23,25,16\n",
        CLEAN.replace("\n3", "\nWins so far,2,1,0,0\n3", 1),
        "Ann,Bo,Väinö,Di,Note\n14,11,9,,total chaos\n8,12,10,7,\n13,,6,9,\n35,23,25,16,",
        CLEAN.replace("3.12.2026", "Library").replace("10.12.2026", "Ann wins"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_scores(saved):
    found = load(saved)
    assert list(zip(found.player, found.score, strict=True)) == SCORES
    assert found.groupby("game").size().tolist() == [3, 4, 3]
    assert ori.ratings(found).equals(ori.ratings(load(CLEAN, "Ann, Bo, Väinö and Di")))


def test_a_sheet_with_a_row_for_each_score_needs_no_players():
    sheet = "Autumn\nDate;Game;PLAYER;Score;Win\n3.12.2026;1;Ann;9;\n;1;Bo;9;1\n;1;Cy;3;\n;;;;\n"
    history = ori.ratings(ori.load_scores(io.StringIO(sheet)), history=True)
    assert list(history.player) == ["Bo", "Ann", "Cy"] and set(history.date.dt.month) == {12}
    assert ori.ratings(load("Ann,Bo,Väinö,Di")).empty and ori.ratings(load("game,player,score", ())).empty


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (CLEAN.replace("Di", "Dina"), "lacks: Di"),
        ("", "lacks: Ann, Bo"),
        (CLEAN.replace("date", "ann"), 'two columns called "Ann"'),
        (CLEAN + "Stars,2,1,0,0", 'Row 5 begins with "Stars"'),
        (CLEAN.replace("12,10", "about 12,10"), 'In game 3, Bo has "about 12"'),
        (b"PK\x03\x04\x00\x00\x08\x00\x00\x00!\x00b\xee\x9d", "save it as CSV"),
        pytest.param(CLEAN * 20_000, "save it as CSV", id="too large"),
    ],
)
def test_a_sheet_that_is_faulty_or_ambiguous_is_refused_with_its_cause(saved, said):
    with pytest.raises(ori.OriflammeError, match=said):
        ori.ratings(load(saved))
