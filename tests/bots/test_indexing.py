"""Compiled code takes no negative index, as `numba_internals.py` says. So the plain form must never use one."""

from dataclasses import fields

import numba
import numpy as np
import pytest

import oriflamme as ori
from oriflamme.analysis import sources
from oriflamme.bots import master, search
from oriflamme.bots.choice import MASTER, tree_for
from oriflamme.bots.knowledge import with_evidence
from oriflamme.bots.native import compiled
from oriflamme.bots.workspace import Workspace
from oriflamme.coach import hint_playouts
from oriflamme.engine.state import MAX_MOVES, State
from oriflamme.simulation import game_loop, matches
from tests.bots.forms import plain_games
from tests.support import CASES, bot_game, random_game, random_rules, swept


class Strict(list):
    def __getitem__(self, index):
        assert isinstance(index, slice) or index >= 0
        return super().__getitem__(index)

    def __setitem__(self, index, value):
        assert isinstance(index, slice) or index >= 0
        super().__setitem__(index, value)


@pytest.fixture
def strict(monkeypatch):
    weights = Strict(Workspace().weights)

    def tighten(kind):
        plain = kind.__init__

        def init(self, *args, **named):
            plain(self, *args, **named)
            for field in fields(self):
                if not isinstance(value := getattr(self, field.name), int):
                    setattr(self, field.name, weights if field.name == "weights" else Strict(value))

        monkeypatch.setattr(kind, "__init__", init)

    tighten(State)
    tighten(Workspace)
    with pytest.raises(AssertionError):
        State().row[-1]


@pytest.mark.parametrize("count", [swept(3), swept(4), 5])
def test_whole_games_use_no_negative_index(strict, count):
    for bots, games in ((("instinct", "beginner", "thumb", "random", "greedy"), 60), (("search:12",) * 5, 2)):
        assert plain_games(matches.Match(bots[:count], 3, ori.Rules("revised" if count == 4 else "2019")), games).any()
    assert all(
        game_loop.trace(State(revised=seed % 2), [0] * MAX_MOVES, count, 7, seed, [0] * 10_000) for seed in range(300)
    )
    assert all(all(sources.lines_of(random_game(3 * seed + count).record.history)) for seed in range(20))


@pytest.mark.parametrize("seed", range(5))
def test_games_and_hints_at_the_limits_of_the_rules_stay_inside_their_arrays(strict, seed):
    """Compiled code would not notice."""
    rules = random_rules(seed)
    assert plain_games(matches.Match(("instinct", "beginner", "thumb", "random", "greedy"), 3, rules), 3).any()
    game = random_game(2 + 3 * seed, rules=rules)
    for step in (0, game.steps // 2, game.steps * 9 // 10):
        if (early := game.at(step)).to_move:
            seen, work = with_evidence(view := early.view(early.to_move), view.legal_moves)
            tally = [0] * hint_playouts.tally_size(seen.cards + 1)
            hint_playouts.weigh(seen, work, State(), [0] * search.tree_size(2), 1, 2, -2, 1, tally)
            assert tally[hint_playouts.PLAYOUTS] == 1


@pytest.mark.parametrize("budget", [400, swept(master.BUDGET)])
def test_a_hint_and_the_master_use_no_negative_index(strict, monkeypatch, budget):
    monkeypatch.setattr(master, "BUDGET", budget)
    games = [random_game(seed, 2 * seed) for seed in range(45)] + list(map(ori.load, CASES.glob("rules/*.ori")))
    for game in filter(lambda game: game.to_move, games):
        for view in (game.view(game.to_move), game.view()):
            seen, work = with_evidence(view, view.legal_moves)
            tally = [0] * hint_playouts.tally_size(seen.cards + 1)
            hint_playouts.weigh(seen, work, State(), [0] * search.tree_size(8), 1, 8, -8, 4, tally)
            assert tally[hint_playouts.PLAYOUTS] == 4
    game = bot_game("instinct", 0, 50)
    seen, work = with_evidence(view := game.view(game.to_move), view.legal_moves)
    assert master.master(seen, work, State(), [0] * tree_for(MASTER)) in work.options


def test_a_user_s_own_numba_code_keeps_its_negative_indexes():
    @numba.njit
    def last(record):
        record.score[-1] = 7
        return record.score[-1]

    record = compiled.records(State, 1)[0]
    assert last(record) == 7
    assert np.array_equal(record["score"], [0, 0, 0, 0, 7])
