"""One source of the rules: plain and compiled must agree, and a changed rule must be compiled afresh."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from oriflamme.bots import dealing, master
from oriflamme.bots.choice import MASTER, tree_for
from oriflamme.bots.knowledge import knowledge, with_evidence
from oriflamme.bots.native import compiled
from oriflamme.bots.workspace import Workspace
from oriflamme.engine.chance import stream
from oriflamme.engine.names import NONE, Card, EventKind
from oriflamme.engine.state import EVENT_SIZE, MAX_MOVES, State
from oriflamme.simulation import game_loop, matches
from tests.bots.forms import games_from_views, plain_games
from tests.support import ROOT, bot_game, random_game


def test_plain_and_compiled_rules_give_the_same_events():
    record, buffer, out = compiled.records(State, 1)[0], compiled.integers(MAX_MOVES), compiled.integers(10_000)
    moves, events, seen = [0] * MAX_MOVES, [0] * 10_000, set()
    for game in range(3000):
        setting = 3 + game % 3, game // 3 % 2, stream(1, game)
        length = game_loop.trace(State(), moves, *setting, events)
        assert compiled.entry(game_loop.trace)(record, buffer, *setting, out) == length
        assert out[:length].tolist() == events[:length]
        seen.update(events[:length:EVENT_SIZE])
    assert seen == set(EventKind) - {EventKind.START, EventKind.CORRECT}


def test_plain_and_compiled_bots_play_the_same_games():
    match = matches.Match(("search:30", "greedy", "random"), 5)
    assert np.array_equal(matches.games(match, 0, 3), plain_games(match, 3))


@pytest.mark.parametrize(("count", "revised"), [(3, True), (4, False), (5, False)])
def test_the_learned_bots_play_the_same_games_plain_compiled_and_from_views(count, revised):
    bots = ("instinct", "beginner", "thumb", "instinct", "instinct")[:count]
    match = matches.Match(bots, 5, revised)
    assert np.array_equal(matches.games(match, 0, 40), plain_games(match, 40))
    match = matches.Match(("master", *bots[1:]), 5, revised)
    assert matches.play(match, 0, 2).encoded_games.tolist() == games_from_views(match, 2)


@pytest.mark.parametrize("moves", [52, 60])
def test_master_thinks_the_same_plain_and_compiled(moves):
    """A whole game would take minutes in plain Python, so this is a race in round 5 and a tree in round 6."""
    game = next(g for seed in range(99) if _is_choice_in(g := bot_game("instinct", seed, moves), 5 + (moves > 55)))
    view = game.view(game.to_move)
    seen, work = with_evidence(view, view.legal_moves)
    records = [compiled.record_of(value) for value in (seen, work, State(seed=7))]
    tree, plain_tree = compiled.integers(tree_for(MASTER)), [0] * tree_for(MASTER)
    assert compiled.entry(master.master)(*records, tree) == master.master(seen, work, State(seed=7), plain_tree)
    assert (records[1]["totals"].tolist(), tree.tolist()) == (work.totals, plain_tree)
    assert any(work.totals) or any(plain_tree)


def _is_choice_in(game, number):
    return game.round == number and game.phase == "resolution" and len(game.legal_moves) > 1


def plain(record):
    return SimpleNamespace(**{name: record[name].tolist() for name in record.dtype.names})


def knowledge_in(seen, work):
    """What a redeal reads, without the cards' numbers, which differ: a view leaves out the cards that have gone."""

    def stack(card):
        if card == NONE:
            return []
        possible = work.possible[card] if seen.kind[card] == Card.UNKNOWN else None
        about = seen.owner[card], seen.kind[card], seen.face_up[card], seen.points[card], possible
        return [about, *stack(seen.under[card])]

    seats = [(seen.score[p], seen.hand[p], seen.shown[p], work.hand_size[p]) for p in range(seen.players)]
    row = [stack(top) for top in seen.row[: seen.length]]
    return seen.revised, seen.round, seen.phase, seen.at, seen.copied, seats, row


def test_a_compiled_bot_knows_exactly_what_its_view_shows():
    seen, work = (compiled.records(kind, 1)[0] for kind in (State, Workspace))
    for seed in range(6):
        game = random_game(seed)
        for index, step in enumerate(game.record.history.steps):
            if game.view(step=index).to_move is None:
                continue
            for seat in range(len(game.players)):
                compiled.entry(dealing.conceal)(compiled.record_of(step.state), seat, seen, work)
                by_view = knowledge(game.view(seat, index), ())
                assert knowledge_in(plain(seen), plain(work)) == knowledge_in(*by_view)


PROBE = """
from oriflamme.bots.native import compiled
from oriflamme.simulation import game_loop
from oriflamme.engine.state import State
out = compiled.integers(10_000)
for seed in range(20):
    state = compiled.records(State, 1)[0]
    compiled.entry(game_loop.trace)(state, compiled.integers(2401), 4, 0, seed, out)
    print(state["score"].sum(), end=" ")
"""


def test_a_changed_rule_is_never_served_from_the_cache(tmp_path):
    shutil.copytree(ROOT / "oriflamme", tmp_path / "oriflamme", ignore=shutil.ignore_patterns("__pycache__"))

    def run():
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run([sys.executable, "-c", PROBE], capture_output=True, text=True, check=True, env=env)
        return done.stdout, "Compiling" in done.stderr

    scores, notice = run()
    assert notice
    assert run() == (scores, False)
    rules = tmp_path / "oriflamme" / "engine" / "abilities.py"
    rules.write_text(rules.read_text().replace("pay(state, card, 2, Rule.HEIR", "pay(state, card, 3, Rule.HEIR"))
    changed, notice = run()
    assert notice
    assert changed != scores
