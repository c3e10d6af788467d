"""A record as people type or paste it reads as meant, or is refused with its cause."""

import pytest

import oriflamme as ori

P = "players: Ann, Bo, Cy\n"
MOVES = "Ann: place Shapeshifter front\nBo: place ? back\nCy: place Spy back\nAnn: wait\n"
CLEAN = f"title: Game #3: the end\nspear: left\n{P}points Bo: 2\nRound 1\n{MOVES}#! Well played.\ncheck Bo: 2\n"
MARKS = [
    *("1. ", "12) ", "(3) ", "4 ", "5: ", "6.", "• ", "- ", "* ", "– ", "> ", ">> ", "> - 1. ", "- [x] ", "@"),
    *("\u200e", "\u2068\u200f", "\u2060 ", "\uff11\uff0e", "[19:42] ", "19:42 ", "[7:42\u202fPM]", "(19.42) "),
    *("[19:42, 25/12/2026] ", "\u200e[25.12.2026 klo 19.42.10] ", "12/25/26, 7:42 p.m. - ", "2026-12-25T19:42 "),
]


def refusal(text):
    with pytest.raises(ori.RecordError) as caught:
        ori.loads(text)
    assert caught.value.text("fi") != str(caught.value)
    return caught.value


@pytest.mark.parametrize(
    "mark",
    [*MARKS, "[Fri, Dec 25 at 7:42 PM] ", "Bo (19:42): ", "[19:42] Ann: ", "25.12.2026 19.42 - Dan Smith: "],
    ids=ascii,
)
def test_a_mark_before_each_line_is_passed_over(mark):
    assert ori.loads("".join(mark + line for line in CLEAN.splitlines(keepends=True))) == ori.loads(CLEAN)


@pytest.mark.parametrize("end", "\v\f\x1c\x1d\x1e\x85\u2028\u2029", ids=ascii)
def test_any_line_break_ends_a_note_or_a_title(end):
    assert ori.loads(CLEAN.replace("\n", end)) == ori.loads(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(
            ("Ann: ", typed)
            for typed in ("**Ann:** ", "_Ann_: ", "#1 Ann: ", "> #2.Ann: ", "\u2068Ann\u2069: ", "Ann\uff1a")
        ),
        *(("Round 1", typed) for typed in ("Round 1.", "Kierros 1", "1. kierros", "== Round 1 ==", "**Round 1:**")),
        *(("Round 1", typed) for typed in ("```text", "---", ">", "[19:42]", "\u200e", "Ann  [7:42 PM]")),
        *(("Round 1", typed) for typed in ("Bo 19:42", "Ann — Today at 7:42 PM", "dan_99 — 25/12/2026 19:42")),
        *(("Bo, Cy", typed) for typed in ("Bo and Cy", "Bo ja Cy", "Bo & Cy", "Bo, and Cy.", "Bo\uff0cCy\u3002")),
        ("Ann, Bo, Cy", "\u200eAnn, B\u00ado, \u202aCy\u202c"),
        ("Ann", "\u200eAnn"),
        ("Shapeshifter", "Shape\u00adshifter"),
        ("players", "play\u00aders"),
        ("title: ", "title\uff1a"),
        ("front\n", "front.\n"),
        ("wait\n", "wait!\n"),
        ("wait\n#! ", "wait \uff03\uff01"),
        ("left", "left."),
        (": 2", "\uff1a\uff12\u3002"),
        ("?", "\uff1f"),
    ],
    ids=ascii,
)
def test_a_typed_form_reads_as_the_clean_one(clean, typed):
    assert ori.loads(CLEAN.replace(clean, typed)) == ori.loads(CLEAN)


def test_a_position_may_be_typed_as_prose():
    clean = P + "start: round 5, resolution\nhand Ann: Heir, Lord\nrow 1: Bo, ? down 2, Spy up\nbot Cy: search:9"
    typed = P + "start: Kierros 5, resolution.\nhand Ann: Heir and Lord.\n"
    typed += "row 1\uff1aBo\uff0c? down 2\u3001Spy up.\nbot Cy\uff1asearch\uff1a9."
    assert ori.loads(typed) == ori.loads(clean)


@pytest.mark.parametrize("title", ["", "> Friday\n", "title: Friday\n"])
def test_a_note_that_quotes_a_move_stays_a_note(title):
    game = ori.loads(f"{title}{P}Ann: place Heir # or Bo: wait\n# 2 Bo: place Spy back\n#1 Bo: fine")
    assert (game.title, game.to_move, len(game.record.notes)) == (title[-7:-1], "Bo", 3)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("players: Ann, Bo, Cy and Di", "Ann|Bo|Cy|Di"),
        ("players: Ann and Bo and Cy", "Ann|Bo|Cy"),
        ("oriflamme: 1\nplayers: Ann, Bo ja Cy", "Ann|Bo|Cy"),
        ("oriflamme: 1\nplayers: Ann, Bo, Cy and Di.\npoints Di: 2", "Ann|Bo|Cy|Di"),
        ("oriflamme: 1\nplayers: Ann and Bo, Cy, Di\n1. Ann: place Heir", "Ann|Bo|Cy|Di"),
        ("players: Ann, Bo, Cy and Di\npoints Cy and Di: 1", "Ann|Bo|Cy and Di"),
        ("players: Ann, Bo, Cy Jr.\npoints Cy Jr.: 1", "Ann|Bo|Cy Jr."),
        ("players: Ann B., Sandy, Jan K.", "Ann B.|Sandy|Jan K."),
    ],
)
def test_the_names_in_use_say_how_the_players_are_parted(text, players):
    assert "|".join(ori.loads(text).players) == players


@pytest.mark.parametrize(("header", "move"), [("O'Brien", "O’Brien"), ("O’Brien", "o'brien"), ("A–B", "A-B")])
def test_a_name_is_known_by_its_look(header, move):
    game = ori.loads(f"players: {header}, Bo, Cy\npoints {move}: 3\n{move}: place Heir")
    assert (game.scores[header], game.to_move) == (3, "Bo")


@pytest.mark.parametrize(
    "title",
    [
        *("Friday 19:30", "19:30", "25.12.2026", "25.12. 19:30 at Ann's", "1. game", "Game 3: the rematch", "🎲"),
        *("Ann's birthday", "Ann and Bo left early", "Rules night", "Oriflamme 25.12.", "Spear of destiny"),
        *("The big reveal", "Oriflamme night: Friday"),
    ],
)
def test_a_title_above_the_header_is_kept_as_typed(title):
    game = ori.loads(f"{title}\n{P}{MOVES}")
    assert (game.title, game.record.history) == (title, ori.loads(P + MOVES).record.history)


@pytest.mark.parametrize(
    "line",
    [
        *("spear=left", "Spear left.", "spear - left", "sper left", "spaer: left", "The spear points left"),
        *("rules; revised", "Revised rules", "Keihäs vasemmalle", "säännöt: uudistetut", "• spear = left"),
        *("points Ann = 4", "Ann points 4", "hand Bo; Heir", "row 1 - Ann, Heir up", "seed=7", "hint = look"),
        *("start; round 3, placement", "Round 3, resolution", "oriflamme=2", "first: Bo", "19:30 spear left"),
        *("Ann place Heir front", "1. Ann; place Heir", "Ann places Heir", "place Heir front", "Di - place Heir"),
        *("Ann: place Heir front", "[19:42] Ann: place Heir", "Anne: plaec Heir", "check Ann 4"),
        *("spearleft", "Friday game at home Ann place Heir front"),
    ],
)
def test_a_spoilt_header_line_or_move_is_no_title(line):
    error = refusal(f"{line}\n{P}")
    assert (error.line, error.source) == (1, line)
    assert '"title:"' in str(error)


@pytest.mark.parametrize(
    ("text", "key", "guess"),
    [
        ("spear=left\n" + P, "no-title", "spear: left"),
        (P + "rules; revised.", "no-colon", "rules: revised"),
        (P + "2. Ann - place Heir", "no-colon", "Ann: place Heir"),
        (P + "Friday 19:30", "no-colon", ""),
        (P + "Ann wait 19:42", "no-colon", "Ann: wait 19:42"),
        (P + "Friday 19:30 Ann: place Heir", "key", ""),
        ("pelaajat: Ann, Bo, Cy", "before-players", ""),
        (P + "Dan: place Heir", "key", ""),
        (P + "Stuart: place Heir", "key", ""),
        (P + "Table 2: Ann", "key", ""),
        (P + "rwo 1: Ann, Heir up", "key", "row 1"),
        (P + "[19:42] Anne: place Heir", "key", "Ann"),
        (P + "// Ann: place Heir", "key", ""),
        (P + "Ann: nice", "verb", ""),
        (P + "Ann: place Prince front", "card", ""),
        (P + "Ann: place Shape front", "card", "Shapeshifter"),
        (P + "points Ann: 4²", "number", ""),
        (P + "Kierros 2", "wrong-round", ""),
        ("Ann: place Heir\n" + P, "move-early", ""),
        ("players: O'B, O’B, Cy\nO\u02bcB: place Heir", "lookalikes", ""),
        ("players: Ann and Al, Bo and Bea, Cy and Di", "one-or-two", ""),
        ("oriflamme: 1\nplayers: Ann, Bo, Cy and Di\nAnn: place Heir", "one-or-two", ""),
        ("players: A, B, C, D, E and F", "player-count", ""),
    ],
    ids=ascii,
)
def test_a_refusal_has_the_real_cause_and_no_wild_guess(text, key, guess):
    error = refusal(text)
    assert (error.key, error.values.get("nearest", "")) == (key, guess)
