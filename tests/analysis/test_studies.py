import re

import numpy as np
import pytest

import oriflamme as ori
from oriflamme.analysis.studies import BUILDERS, Run
from oriflamme.simulation.ladder import stored, wins
from scripts.rebuild_studies import RUNGS, results
from tests.support import swept


@pytest.mark.parametrize("name", RUNGS)
@pytest.mark.parametrize("end", [swept("first"), "last"])
def test_a_stored_study_is_not_stale(name, end):
    study, rows = stored(name)
    sample = 2 if {"search:10000", "master"} & set(study.bots) else 12 if "search" in "".join(study.bots) else 300
    assert (study, len(rows)) == (RUNGS[name], study.games)
    first = 0 if end == "first" else study.games - sample
    assert np.array_equal(results(study, first, sample), rows[first : first + sample]), "Run scripts/rebuild_studies.py"


def test_search_meets_its_targets():
    ladder = ori.study("ladder").table.set_index("name")
    assert list(ladder.games) == [study.games for name, study in RUNGS.items() if name.startswith("ladder")]
    assert ladder.low["search:1000 against three random"] >= 0.90
    assert ladder.low["search:1000 against three greedy"] >= 0.80
    assert ladder.low["search:10000 against three search:1000"] > 0.25


def test_the_learned_bots_meet_their_targets():
    ladder = ori.study("ladder").table.set_index("name")
    assert ladder.win["instinct against three search:1000"] >= 0.30
    assert ladder.win["master against three search:1000"] >= 0.50
    assert ladder.games["master against three search:1000"] >= 2000


@pytest.mark.parametrize("name", [name for name, study in RUNGS.items() if len(set(study.bots)) > 1])
def test_each_bot_beats_the_one_below_it(name):
    assert wins(name).wilson[0] > 1 / len(RUNGS[name].bots)


def test_played_or_kept_tells_another_story_only_where_it_differs():
    """Random bots keep a card by chance, so both measures must agree. This checks the intervals too."""
    finding = BUILDERS["cards"]([Run("random", 4, "revised", 12_000, 2)], "en")
    dealt, played = (finding.table[finding.table.measure == name].set_index("card") for name in ("dealt", "played"))
    assert ((played.low < dealt.high.reindex(played.index)) & (dealt.low.reindex(played.index) < played.high)).all()
    assert "another story" not in repr(finding) and "the revised rules" in finding.answer[0]
    assert "another story" in repr(ori.study("cards")) and "the 2019 rules" in ori.study("cards").answer[0]


def test_the_seats_share_all_the_wins():
    sums = ori.study("fairness").table.groupby(["bots", "setting"]).win.sum()
    assert np.allclose(sums, 1, atol=0.001)


def test_a_chart_of_tiny_differences_leaves_its_ticks_to_plotly():
    chart = BUILDERS["fairness"]([Run("random", 3, "2019", 30_000, 1)], "en").chart
    assert chart.layout.yaxis.tickformat is None
    assert 0.1 < max(map(abs, chart.data[0].y)) < 3


def test_waiting_has_a_sample_size_and_an_interval_for_every_card_and_round():
    table = ori.study("waiting").table
    assert len(table.query("bots == 'beginner'")) == 10 * 6
    assert ((table.edge_margin >= 0) == (table.n > 3)).all()  # Fewer decisions are listed, and have no margin.
    assert (table.low <= table.eliminated).all()
    assert table.query("card == 'Conspiracy' and round == 6").edge.max() < 0


def test_waiting_keeps_unlike_cases_apart_and_calls_each_clear_or_close_by_its_printed_figures():
    wait, reveal, close = (re.findall(r"([+-][\d.]+) ± ([\d.]+)", text) for text in ori.study("waiting").answer[1:4])
    assert wait and all(float(gap) > float(margin) for gap, margin in wait)
    assert reveal and all(-float(gap) > float(margin) for gap, margin in reveal)
    assert close and all(abs(float(gap)) <= float(margin) for gap, margin in close)
    assert "Heir: no other Heir showing" in ori.study("waiting").answer[2]


def test_a_sprung_ambush_is_no_risk():
    risks = ori.study("waiting").table.query("bots == 'beginner' and round < 5").groupby("card").eliminated.mean()
    assert risks["Ambush"] < 0.05 < 0.3 < risks["Conspiracy"]
