import numpy as np
import pytest

import oriflamme as ori
from oriflamme.bots import studies
from tests.benchmarks.strength import wins


@pytest.mark.parametrize("name", studies.STUDIES)
def test_a_stored_study_is_not_stale(name):
    study, rows = studies.stored(name)
    sample = 2 if {"search:10000", "master"} & set(study.bots) else 12 if "search" in "".join(study.bots) else 300
    assert (study, len(rows)) == (studies.STUDIES[name], study.games)
    for first in (0, study.games - sample):
        assert np.array_equal(study.play(first, sample), rows[first : first + sample]), "Run scripts/rebuild_studies.py"


def test_search_meets_its_targets():
    ladder = ori.study("ladder").table.set_index("name")
    assert ladder.low["search:1000 against three random"] >= 0.90
    assert ladder.low["search:1000 against three greedy"] >= 0.80
    assert ladder.low["search:10000 against three search:1000"] > 0.25


def test_the_learned_bots_meet_their_targets():
    ladder = ori.study("ladder").table.set_index("name")
    assert ladder.win["instinct against three search:1000"] >= 0.30
    assert ladder.win["master against three search:1000"] >= 0.50
    assert ladder.games["master against three search:1000"] >= 2000


@pytest.mark.parametrize("name", [name for name, study in studies.STUDIES.items() if len(set(study.bots)) > 1])
def test_each_bot_beats_the_one_below_it(name):
    assert wins(name).wilson[0] > 1 / len(studies.STUDIES[name].bots)


def test_played_or_kept_is_unbiased_where_the_choice_is_random():
    """Random bots keep a card by chance, so both measures must agree. This checks the intervals too."""
    table = ori.study("cards").table.query("bots == 'random'").set_index("card")
    dealt, played = table[table.measure == "dealt"], table[table.measure == "played"]
    assert ((played.low < dealt.high + 0.02) & (dealt.low < played.high + 0.02)).all()


def test_the_seats_share_all_the_wins():
    sums = ori.study("fairness").table.groupby(["bots", "setting"]).win.sum()
    assert np.allclose(sums, 1, atol=0.001)


def test_waiting_has_a_sample_size_and_an_interval_for_every_card_and_round():
    table = ori.study("waiting").table
    assert len(table) == 2 * 10 * 6
    assert ((table.n > 1) & (table.edge_margin >= 0) & (table.low <= table.eliminated)).all()
    assert table.query("card == 'Conspiracy' and round == 6").edge.max() < 0
