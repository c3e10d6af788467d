import numpy as np
import pandas as pd
import pytest

import oriflamme as ori


def test_a_share_gets_wilsons_interval_also_without_a_win():
    table = ori.estimate(pd.DataFrame({"who": ["a"] * 10 + ["b"] * 400, "win": [0] * 310 + [1] * 100}), "win", "who")
    assert table[["n", "win", "low", "high"]].to_numpy().tolist() == [
        pytest.approx([10, 0, 0, 0.2775], abs=1e-3),
        pytest.approx([400, 0.25, 0.2101, 0.2947], abs=1e-3),
    ]


def test_copies_of_a_row_within_its_game_add_no_certainty():
    table = pd.DataFrame({"game": range(50), "score": np.arange(50) % 7})
    once, often = ori.estimate(table, "score"), ori.estimate(pd.concat([table] * 9), "score")
    assert (often.n[0], often.margin[0]) == (450, once.margin[0])
    assert ori.estimate(pd.concat([table] * 9).set_index("game"), "score").equals(often)


def test_intervals_cover_the_truth_95_times_in_100():
    """Among random bots, being dealt the Spy has some true effect, which the whole run stands in for."""
    results = ori.play_games(["random"] * 4, 200_000, 1).results
    results = results.assign(run=results.game // 100, spy=results.hand.str.contains("Spy"))
    for options in ({"value": "score"}, {"value": "spy"}, {"value": "win", "between": "spy"}):
        truth = ori.estimate(results, **options)[options["value"]][0]
        runs = ori.estimate(results, by="run", **options)
        assert 0.93 < ((runs.low < truth) & (truth < runs.high)).mean() < 0.97


def test_missing_values_are_left_out_and_no_rows_give_no_groups():
    cards = ori.play_games(["random"] * 3, 20).cards
    table = ori.estimate(cards, "revealed", ["fate"])
    assert table.n.sum() == cards.revealed.count() and "face down" not in set(table.fate)
    assert ori.estimate(cards.head(0), "earned", "card").empty and ori.estimate(cards.head(0), "earned").empty


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("wins",), 'no column "wins".*"win"'), (("player",), "must hold numbers"), (("win", "sets"), '"seat"')],
)
def test_a_bad_column_is_named(arguments, cause):
    with pytest.raises(ori.OriflammeError, match=cause):
        ori.estimate(ori.play_games(["random"] * 3, 2).results, *arguments)


def test_a_series_or_a_column_of_many_sides_is_refused():
    results = ori.play_games(["random"] * 3, 2).results
    for options, cause in (({"by": results.seat}, "by its name"), ({"between": "seat"}, "only True and False")):
        with pytest.raises(ori.OriflammeError, match=cause):
            ori.estimate(results, "win", **options)
