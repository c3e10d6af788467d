from collections import Counter

import pytest

import oriflamme as ori
from oriflamme.drawing.art import families
from oriflamme.drawing.svg import GOLD
from tests.records.test_score_sheet import corrected_game, sheets_of
from tests.support import AWKWARD, position, random_game, random_rules, seeds


def test_each_fate():
    rows = [
        "Red, Heir down 1",
        "Red, Conspiracy down 2",
        "Blue, Ambush down 3",
        "Green, Soldier up",
        "Blue, Spy down 4",
    ]
    game = position(*(f"row {n}: {stack}" for n, stack in enumerate([*rows, "Blue, Lord down 5"], 1)))
    assert set(ori.card_points(game, step=0).fate) == {"lying", ""}
    for move in ("reveal", "reveal", "reveal", "eliminate 3", "wait"):
        game = game.play(move)
    table = ori.card_points(game).query("fate != ''")
    assert table[["card", "taken", "lying", "fate"]].to_numpy().tolist() == [
        ["Heir", 1, 0, "collected"],
        ["Conspiracy", 2, 0, "doubled"],
        ["Ambush", 3, 0, "forfeited"],
        ["Spy", 4, 0, "lost"],
        ["?", 0, 6, "left"],
    ]


@pytest.mark.parametrize("seed", range(6))
def test_tables_and_charts_add_up_to_the_scores_and_know_nothing_of_later_steps(seed):
    game = random_game(seed)
    early = game.at(10 + 9 * seed)
    step = early.steps - 1
    assert ori.ledger(game, 0, step).groupby("player").points.sum().to_dict() == early.scores
    assert sum(sum(bar.x) for bar in ori.earnings_chart(game, 0, step).data) == sum(early.scores.values())
    assert {line.name: line.y[-1] for line in ori.race_chart(game, 0, step).data} == early.scores
    assert ori.card_points(game, 0, step).equals(ori.card_points(early, 0))
    for chart in (ori.points_chart, ori.earnings_chart, ori.race_chart):
        assert chart(game, 0, step).to_json() == chart(early, 0).to_json()


@pytest.mark.parametrize("name", ["games/three-players", "games/master"])
def test_the_points_that_lay_on_cards_are_marked_once(name):
    game = ori.example(name)
    marks = [n for fate in ("lying", "collected", "lost") for trace in marks_of(game, fate) for n in trace.text]
    waits = (ori.load_games(game.save("game.ori").parent).moves.action == "wait").sum()
    assert sum(map(int, marks)) == len(marks) == waits > 0


def marks_of(game, fate, step=-1):
    return [trace for trace in ori.points_chart(game, step=step).data if trace.legendgroup == fate and trace.text]


@pytest.mark.parametrize("seed", seeds(12, quick={1, 2}))
@pytest.mark.parametrize("make", [lambda seed: random_game(seed, rules=random_rules(seed)), corrected_game])
def test_each_card_has_one_line_whose_marks_add_up_to_its_cell_of_the_score_sheet(make, seed):
    game = make(seed)
    for step in (game.steps // 2, game.steps - 1):
        traces = ori.points_chart(game, step=step).data
        for player, line in enumerate(sheets_of(game)[step].lines):
            own = [trace for trace in traces if trace.xaxis == f"x{player + 1 if player else ''}"]
            lives = [trace for trace in own if trace.mode == "lines+markers"]
            assert [life.marker.symbol[1] != "x" for life in lives] == [cell.in_row for cell in line.cells]
            marked = Counter()
            for trace in (trace for trace in own if trace.legendgroup):
                for lane, points in zip(trace.y, trace.text, strict=True):
                    marked[lane, trace.legendgroup] += int(points)
            for lane, cell in enumerate(line.cells):
                assert marked[lane, "collected"] + marked[lane, "gained"] == cell.earned
                assert (marked[lane, "lying"], marked[lane, "lost"]) == (cell.card.points, cell.lost)


def test_a_mark_names_the_step_at_which_its_points_came():
    game = ori.example("games/three-players")
    for fate, kinds in (("collected", {"DEPOSIT"}), ("gained", {"PAY", "STEAL"})):
        steps = [step for trace in marks_of(game, fate) for step in trace.customdata]
        assert steps and all(kinds & {event.kind.name for event in game.view(step=step).events} for step in steps)


def test_a_family_has_its_colour_of_the_board_in_every_chart_and_lying_points_are_gold():
    game = ori.example("games/three-players").at(40)
    colours = [family.colour for family in families(game.players)]
    assert [bar.marker.color for bar in ori.earnings_chart(game).data] == colours
    assert [line.line.color for line in ori.race_chart(game).data] == colours
    assert [trace.marker.color for trace in marks_of(game, "gained")] == colours
    assert {trace.marker.color for trace in marks_of(position("row 1: Red, Spy down 2"), "lying")} == {GOLD}


@pytest.mark.slow
def test_a_reviews_chart_has_its_players_colour_and_its_marks_their_steps():
    game = ori.example("games/three-players").at(12)
    table = ori.review(game, "Green", playouts=200)
    played = ori.review_chart(table).data[0]
    assert (played.line.color, list(played.customdata)) == (families(game.players)[2].colour, table.step.tolist())


def test_names_are_not_markup_to_plotly():
    names = [line.name for line in ori.race_chart(ori.Game.new(AWKWARD, 1)).data]
    assert names[0] == "&lt;b&gt;&#36;x&#36;&lt;/b&gt;"
    for chart in (ori.points_chart, ori.earnings_chart):
        assert "$x$" not in chart(ori.Game.new(AWKWARD, 1)).to_json()


def test_a_bad_seat_or_step_is_named():
    with pytest.raises(ori.OriflammeError, match='Did you mean "Blue"'):
        ori.ledger(random_game(0), "Bleu")
    with pytest.raises(ori.OriflammeError, match="no step 900"):
        ori.points_chart(random_game(0), step=900)
