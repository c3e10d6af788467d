"""A program written against the first release's `docs/api.md`. Later releases may add to what it uses, and no more.

It holds no sentence, picture or estimate. Never change it to suit a change in the package.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go
import pytest

import oriflamme as ori
from tests.release.support import SHORT, WHOLE, digest, display, plain

NAMES = ["Red", "Blue", "Green"]
ENDING = """players: Red, Blue, Green
start: round 6, resolution
row 1: Red, Conspiracy down 3
row 2: Blue, Heir up
"""
TASKS = """place stack spear reveal wait eliminate must heir lord spy soldier archer shapeshifter conspiracy ambush
assassination royal-decree uncover end tie"""
RULES = """goal players deal start-points round first-player spear row place stack covered wait reveal repeat must
eliminate discards uncover end tie revised archer soldier spy heir shapeshifter lord assassination royal-decree ambush
conspiracy"""


@pytest.fixture(scope="module")
def game():
    return ori.loads(SHORT)


@pytest.fixture(scope="module")
def whole():
    return ori.load(WHOLE)


def both_ways(function, **arguments):
    """The results of a call by position and of one by keyword."""
    return function(*arguments.values()), function(**arguments)


def same(function, **arguments):
    """The result of a call, which is the same by position as by keyword."""
    first, second = both_ways(function, **arguments)
    assert first.equals(second) if isinstance(first, pd.DataFrame) else first == second
    return first


def rows(table, columns):
    return table[columns.split()].to_numpy().tolist()


def texts(items):
    return [str(item) for item in items]


# Games


def test_records_are_read(game):
    Path("a.ori").write_text(SHORT, encoding="utf-8")
    assert same(ori.load, path="a.ori") == ori.load(Path("a.ori")) == game
    assert same(ori.loads, text=SHORT.encode()) == ori.loads(SHORT.encode("utf-16")) == game
    assert isinstance(game, ori.Game)


def test_examples_keep_their_names():
    assert same(ori.example, name="games/three-players", lang="fi").players == ("Punainen", "Sininen", "Vihreä")
    counts = [len(ori.example(f"games/{count}-players").players) for count in ("three", "four", "five")]
    assert counts == [3, 4, 5]
    names = (WHOLE.parent / "examples.txt").read_text(encoding="utf-8").split()
    assert len([name for name in names if ori.example(name).steps]) == 85


def test_a_new_game_is_dealt_by_its_seed():
    new = same(ori.Game.new, players=NAMES, seed=1)
    assert texts(new.view("Red").hands[0]) == [
        "Heir",
        "Shapeshifter",
        "Lord",
        "Assassination",
        "Royal Decree",
        "Ambush",
        "Conspiracy",
    ]
    assert (new.players, new.title, new.round, new.phase, new.to_move) == (tuple(NAMES), "", 1, "placement", "Red")
    assert (new.scores, new.winners, new.steps) == (dict.fromkeys(NAMES, 1), [], 1)
    assert (len(new.legal_moves), len(ori.Game.new(NAMES).legal_moves)) == (7, 10)
    assert new == ori.Game.new(NAMES, 1, rules="2019", spear="right")
    other = ori.Game.new(NAMES, rules="revised", spear="left")
    assert other == ori.loads("players: Red, Blue, Green\nrules: revised\nspear: left") != ori.Game.new(NAMES)


def test_a_game_is_at_its_next_decision(game, whole):
    assert (game.title, game.round, game.phase, game.to_move) == ("A short start", 1, "resolution", "Blue")
    assert (game.scores, game.winners, game.steps) == (dict.fromkeys(NAMES, 1), [], 7)
    assert texts(game.legal_moves) == ["eliminate 1", "eliminate 3"]
    assert (whole.phase, whole.to_move, whole.legal_moves) == ("over", None, ())
    assert (whole.scores, whole.winners) == ({"Red": 11, "Blue": 10, "Green": 6}, ["Red"])


def test_each_change_makes_a_new_game(game):
    after = same(game.play, move="eliminate 3")
    assert after == game.play(game.legal_moves[1]) == game.play("Blue: eliminate 3")
    assert (after.scores["Blue"], game.scores["Blue"]) == (2, 1)
    assert after.undo() == game.at(-1) == game
    assert after.at(6).view("all") == game.view("all")
    assert same(game.at, step=1).to_move == "Blue"
    assert "\n# Mine\n" in game.with_note("Mine").dumps()
    assert "Green: place Spy back\n#? Why?\n" in same(game.with_note, text="Why?", mark="#?", step=3).dumps()
    assert game.with_note("Look", "#!").dumps().endswith("#! Look\n")


def test_a_game_is_told_and_drawn_for_a_seat(game):
    told = same(game.narrate, seat="Red", lang="en")
    assert len(told) == game.steps and "Heir" in told[1] and "Heir" not in game.narrate()[1]
    assert told == game.narrate(0) != game.narrate("Red", "fi")
    drawn = same(game.svg, seat="Red", step=1, lang="en")
    assert "<svg" in drawn
    assert len({drawn, game.svg("table", 1), game.svg("Red"), game.svg("Red", 1, "fi")}) == 4
    assert game.svg() == game.svg("table", -1)
    assert display(game)


def test_the_language_is_the_last_one_set(game):
    finnish = game.narrate(lang="fi")
    same(ori.set_language, lang="fi")
    assert game.narrate() == finnish != game.narrate(lang="en")
    both_ways(ori.Page, lang="en")
    assert game.narrate() != finnish
    assert display(ori.Page("fi")) and game.narrate() == finnish
    assert display(ori.Page()) and game.narrate() != finnish


def test_a_file_is_replaced_only_when_asked(game, whole):
    assert game.save("a.ori") == Path("a.ori")
    assert game.export("a.html") == Path("a.html")
    page = Path("a.html").read_text(encoding="utf-8")
    assert "For everyone" in page and "For Red" not in page
    for write, name in ((whole.save, "a.ori"), (whole.export, "a.html")):
        with pytest.raises(ori.OriflammeError):
            write(name)
    assert (Path("a.ori").read_text(encoding="utf-8"), ori.loads(game.dumps())) == (game.dumps(), game)
    assert ori.load(whole.save(path=Path("a.ori"), overwrite=True)) == whole
    page = game.export("a.html", "Red", "fi", overwrite=True).read_bytes()
    assert b"For Red" in page and page == game.export(path="b.html", seat=0, lang="fi").read_bytes()


def test_moves_and_cards(whole):
    cards = "ARCHER SOLDIER SPY HEIR SHAPESHIFTER LORD ASSASSINATION ROYAL_DECREE AMBUSH CONSPIRACY UNKNOWN"
    assert texts(ori.Card[name] for name in cards.split()) == [
        "Archer",
        "Soldier",
        "Spy",
        "Heir",
        "Shapeshifter",
        "Lord",
        "Assassination",
        "Royal Decree",
        "Ambush",
        "Conspiracy",
        "?",
    ]
    new = ori.Game.new(NAMES)
    found = {str(move): move for step in range(whole.steps) for move in whole.view("all", step).legal_moves}
    found |= {str(move): move for move in new.play("place ? front").legal_moves}
    for rest in ("Royal Decree down\nrow 2: Blue, Heir up\nRed: reveal", "Shapeshifter up\nrow 2: Blue, Heir up"):
        found |= {str(move): move for move in ori.loads(ENDING.partition("Conspiracy")[0] + rest).legal_moves}
    spy = ori.loads(ENDING.replace("Conspiracy down 3", "Spy up"))
    found |= {str(move): move for move in spy.legal_moves}
    action, card = ori.Action, ori.Card
    for text, parts in {
        "place Heir front": (action.FRONT, card.HEIR, 0, 0, True),
        "place Spy back": (action.BACK, card.SPY, 0, 0, True),
        "place Soldier on 2": (action.STACK, card.SOLDIER, 2, 0, True),
        "wait": (action.WAIT, card.UNKNOWN, 0, 0, False),
        "reveal": (action.REVEAL, card.UNKNOWN, 0, 0, False),
        "eliminate 2": (action.ELIMINATE, card.UNKNOWN, 2, 0, False),
        "steal 2": (action.STEAL, card.UNKNOWN, 2, 0, False),
        "copy 2": (action.COPY, card.UNKNOWN, 2, 0, False),
        "move 2 to 1": (action.MOVE, card.UNKNOWN, 2, 1, False),
    }.items():
        move = found[text]
        assert isinstance(move, ori.Move)
        assert (move.action, move.card, move.position, move.to, move.is_placement) == parts
        assert move == ori.Move(*parts[:4])


def test_a_view_holds_what_its_seat_knows(game, whole):
    view = same(game.view, seat="Red", step=-1)
    assert isinstance(view, ori.View) and view == game.view(0, 6)
    assert (view.seat, view.players, view.round, str(view.phase)) == (0, tuple(NAMES), 1, "resolution")
    assert (view.to_move, view.resolving, view.ability, view.scores) == (1, 2, ori.Card.SOLDIER, (1, 1, 1))
    assert (view.hand_sizes, view.discards, view.winners) == ((6, 6, 6), ((), (), ()), ())
    assert (len(view.hands[0]), view.hands[1:], view.legal_moves) == (6, ((), ()), game.legal_moves)
    assert [(card.owner, card.kind, card.face_up, card.points, len(card.possible)) for (card,) in view.row] == [
        (0, ori.Card.HEIR, False, 1, 0),
        (1, ori.Card.SOLDIER, True, 0, 0),
        (2, ori.Card.UNKNOWN, False, 0, 10),
    ]
    assert ori.Card.SPY in view.row[2][0].possible
    assert game.view() == game.view("table") and game.view().row[0][0].kind is ori.Card.UNKNOWN
    assert game.view("all").row[2][0].kind is ori.Card.SPY
    assert game.play("eliminate 3").view().discards[2] == (ori.Card.SPY,)
    assert [whole.players[player] for player in whole.view().winners] == whole.winners


def test_an_illegal_move_says_what_was_legal(game):
    assert issubclass(ori.OriflammeError, ValueError)
    with pytest.raises(ori.IllegalMove) as caught:
        game.play("eliminate 2")
    error = caught.value
    assert isinstance(error, ori.OriflammeError)
    assert (str(error.rule), error.legal) == ("soldier", game.legal_moves)
    assert str(error) == error.text() == same(error.text, lang="en") != error.text("fi")


@pytest.mark.parametrize(
    ("move", "public", "listed"),
    [("place Spy on 1", False, True), ("place Spy on 1", True, False), ("Blue: place Spy front", False, False)],
)
def test_a_placement_error_lists_the_hand_to_its_owner_alone(game, move, public, listed):
    with pytest.raises(ori.IllegalMove) as caught:
        game.at(0).play(move)
    assert ("Conspiracy" in caught.value.text("en", public=public)) == listed


def test_a_faulty_record_gives_its_place_and_the_game_so_far(game):
    Path("bad.ori").write_text(SHORT + "Blue: eliminate 2\n", encoding="utf-8")
    with pytest.raises(ori.RecordError) as caught:
        ori.load("bad.ori")
    error = caught.value
    assert isinstance(error, ori.OriflammeError) and "bad.ori" in error.text("fi", public=True)
    assert (error.file, error.line, error.partial) == ("bad.ori", SHORT.count("\n") + 1, game)
    assert (str(error.rule), error.legal) == ("soldier", game.legal_moves)
    with pytest.raises(ori.RecordError) as caught:
        ori.load("missing.ori")
    error = caught.value
    assert (error.file, error.line, error.partial, error.rule, error.legal) == ("missing.ori", None, None, None, ())


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.view("Nobody"),
        lambda game: game.at(99),
        lambda game: game.at(0).undo(),
        lambda game: game.narrate(lang="xx"),
        lambda game: ori.Game.new(["Red", "Blue"]),
        lambda game: ori.example("games/no-such"),
        lambda game: ori.study("no-such"),
        lambda game: ori.simulate(["no-such"] * 3, 1),
        lambda game: ori.Task("no-such"),
    ],
)
def test_bad_input_raises_our_error(game, call):
    with pytest.raises(ori.OriflammeError):
        call(game)


# Tables and charts

TABLES = {
    "card_points": "number owner card round added taken lying fate",
    "ledger": "round player number card source points",
    "scores": "step round player score",
}


@pytest.mark.parametrize(
    ("name", "expected"), [("card_points", "8c49c0e92b5c"), ("ledger", "ed6ce5373021"), ("scores", "97803e45e7d6")]
)
def test_a_table_keeps_its_columns_and_values(whole, name, expected):
    table = getattr(ori, name)
    found = [table(whole), table(whole, "all"), same(table, game=whole, seat="Blue", step=30)]
    assert digest([rows(each, TABLES[name]) for each in found]) == expected


def test_the_tables_agree_with_the_game(game, whole):
    assert rows(ori.card_points(game, "Red"), TABLES["card_points"])[0] == [1, "Red", "Heir", 1, 1, 0, 1, "lying"]
    assert ori.ledger(whole).groupby("player").points.sum().to_dict() == whole.scores
    assert dict(rows(ori.scores(whole).tail(3), "player score")) == whole.scores


@pytest.mark.parametrize("name", ["points_chart", "earnings_chart", "race_chart"])
def test_a_chart_is_a_figure(whole, name):
    draw = getattr(ori, name)
    chart = same(draw, game=whole, seat="Blue", step=30, lang="fi")
    assert isinstance(chart, go.Figure) and chart.data
    assert chart != draw(whole)


def test_a_hint_weighs_each_legal_move(game):
    table = same(ori.hint, game=game, seed=3, playouts=200)
    assert sorted(table.move) == texts(game.legal_moves) and table.win.is_monotonic_decreasing
    assert all(0 <= low <= win <= high <= 1 for low, win, high in rows(table, "low win high"))
    assert (table.points > 0).all() and (table.playouts > 0).all()
    assert table.attrs["notes"] and all(isinstance(note, str) for note in table.attrs["notes"])
    assert list(ori.hint(ori.loads(ENDING)).move) == ["reveal", "wait"]


def test_a_review_judges_each_decision(game):
    table = same(ori.review, game=game, player="Red", seed=3, playouts=200)
    assert rows(table, "step round move") == [[0, 1, "place Heir front"], [4, 1, "wait"]]
    assert all(0 <= low <= win <= high <= 1 for low, win, high in rows(table, "low win high"))
    assert table[["verdict", "playouts", "best", "best_win", "cost", "cost_margin", "points_cost"]].notna().all().all()
    blunder = ori.review(ori.loads(ENDING + "Red: wait"), 0)
    assert rows(blunder, "verdict best") == [["mistake", "reveal"]]
    assert list(ori.review(ori.loads(ENDING + "Red: reveal"), 0).verdict) == ["best"]
    chart = same(ori.review_chart, table=blunder, lang="fi")
    assert isinstance(chart, go.Figure) and chart.data and chart != ori.review_chart(blunder)


def test_a_simulation_has_a_row_for_each_bot_and_seat():
    bots = ["greedy", "random", "search:5"]
    table = same(ori.simulate, bots=bots, games=30, seed=2)
    names = [["bot", bot, 30] for bot in bots] + [["seat", seat, 30] for seat in "123"]
    assert rows(table, "by name games") == names
    assert all(0 <= low <= win <= high <= 1 for low, win, high in rows(table, "low win high"))
    assert (table.points_margin > 0).all() and isinstance(table.attrs["seconds"], float)
    with ThreadPoolExecutor(2) as executor:
        assert table.equals(ori.simulate(bots, 30, 2, executor=executor))
    assert table.equals(ori.simulate(bots, 30, 2, workers=2, rules="2019", executor=None))
    assert ori.simulate(bots, 3).equals(ori.simulate(bots, 3, 0))


@pytest.mark.parametrize(
    ("bots", "games", "rules", "wins", "points"),
    [
        (
            "random random random",
            300,
            "2019",
            [109.5, 87.0, 103.5, 102.0, 103.5, 94.5],
            [2460, 2319, 2425, 2453, 2456, 2295],
        ),
        (
            "greedy random greedy random",
            200,
            "revised",
            [65.75, 34.75, 60.25, 39.25, 41.75, 51.75, 52.25, 54.25],
            [1838, 1489, 1848, 1456, 1657, 1640, 1648, 1686],
        ),
        (
            "search:1 search:20 greedy random search:100",
            10,
            "2019",
            [0.0, 3.0, 0.0, 0.0, 7.0, 2.0, 2.0, 2.0, 1.0, 3.0],
            [66, 94, 94, 57, 137, 92, 89, 84, 95, 88],
        ),
        ("search:30 search:30 greedy", 12, "revised", [6.0, 6.0, 0.0, 4.0, 4.0, 4.0], [168, 155, 90, 137, 142, 134]),
        ("search random random", 1, "2019", [1.0, 0.0, 0.0, 1.0, 0.0, 0.0], [23, 2, 5, 23, 2, 5]),
    ],
)
def test_built_in_bots_get_the_same_results_for_a_seed(bots, games, rules, wins, points):
    table = ori.simulate(bots.split(), games, 7, rules=rules)
    assert [round(total, 2) for total in table.win * games] == wins
    assert [round(total) for total in table.points * games] == points


@pytest.mark.parametrize(
    ("bot", "expected"), [("random", "c0933d04168f"), ("greedy", "0771c0d15af4"), ("search:50", "ce6b851d8142")]
)
def test_built_in_bots_play_the_same_games_against_a_function(bot, expected):
    seen = []

    def mine(view):
        seen.append(plain(view))
        move = view.legal_moves[len(seen) % len(view.legal_moves)]
        return move if len(seen) % 2 else str(move)

    assert ori.simulate([mine, bot, bot], 3, 7).name[0] == "mine"
    assert digest(seen) == expected


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("waiting", "bots card round n edge edge_margin win_edge win_margin eliminated low high"),
        ("cards", "bots card measure n n_other win gap low high"),
        ("fairness", "bots setting players n seat win low high"),
        ("ladder", "name games win low high"),
    ],
)
def test_a_study_has_its_table_chart_and_answer(name, columns):
    first, second = both_ways(ori.study, name=name, lang="fi")
    assert rows(first.table, columns) and isinstance(first.chart, go.Figure) and display(first)
    assert first.answer == second.answer != ori.study(name).answer
    assert isinstance(first.answer, tuple) and all(isinstance(sentence, str) for sentence in first.answer)


# Widgets


def test_a_stepper_has_its_game_seat_and_step(game):
    game.save("a.ori")
    for source in (game, "a.ori", Path("a.ori")):
        for stepper in both_ways(ori.Stepper, game=source, seat=1, step=2, lang="fi"):
            assert (stepper.game, stepper.seat, stepper.step) == (game, "Blue", 2)
    stepper = ori.Stepper(game)
    assert (stepper.seat, stepper.step, ori.Stepper(game, "all").seat) == ("table", 0, "all")
    stepper.step = 3
    assert stepper.step == 3
    stepper.step = -1
    assert stepper.step == ori.Stepper(game, step=-1).step == game.steps - 1
    assert (ori.Stepper().game, ori.Stepper().seat) == (None, "table")


@pytest.mark.parametrize("name", [*TABLES, "points_chart", "earnings_chart", "race_chart"])
def test_any_table_or_chart_follows_a_stepper(game, name):
    stepper = ori.Stepper(game, "Red")
    followers = both_ways(stepper.follow, draw=getattr(ori, name))
    stepper.step = -1
    assert all(map(display, followers))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("Stepper", {"game": None, "seat": "table", "step": 0}),
        ("Task", {"name": "lord"}),
        ("Practice", {"seed": 1}),
        ("Reference", {"rule": "Royal Decree"}),
        ("Play", {"seed": 1}),
        ("Puzzle", {"game": "a.ori"}),
        ("Review", {"game": "a.ori"}),
        ("Editor", {"game": "a.ori"}),
        ("Scorekeeper", {}),
        *(("Experiment", {"name": name}) for name in ("waiting", "cards", "fairness")),
    ],
)
def test_a_widget_takes_its_arguments(name, arguments):
    Path("a.ori").write_text(ENDING, encoding="utf-8")
    widget = getattr(ori, name)
    made = [*both_ways(widget, **arguments, lang="fi"), widget(*arguments.values())]
    if "name" not in arguments:
        made.append(widget())
    if arguments.get("game"):
        made += [widget(ori.loads(ENDING)), widget(Path("a.ori"))]
    assert all(isinstance(each, widget) and display(each) for each in made)


def test_widgets_take_lists_of_rules_and_bots():
    quizzes = [ori.Quiz(), ori.Quiz("lord", "tie", seed=2, lang="fi")]
    tournaments = [ori.Tournament("search"), ori.Tournament(lambda view: view.legal_moves[0], "search:5", lang="fi")]
    assert all(map(display, quizzes + tournaments))


def test_tasks_and_rules_keep_their_names():
    assert all(display(ori.Task(name)) for name in TASKS.split())
    assert all(display(ori.Reference(rule)) for rule in RULES.split())
