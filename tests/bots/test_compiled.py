"""One source of the rules: plain and compiled must agree, and a changed rule must be compiled afresh."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import oriflamme as ori
from oriflamme import progress_bars
from oriflamme.bots import dealing, master
from oriflamme.bots.choice import MASTER, tree_for
from oriflamme.bots.knowledge import knowledge, with_evidence
from oriflamme.bots.native import compiled
from oriflamme.bots.workspace import Workspace
from oriflamme.engine.chance import stream
from oriflamme.engine.names import NONE, Card, EventKind
from oriflamme.engine.rules import NUMBERS
from oriflamme.engine.state import EVENT_SIZE, MAX_MOVES, State
from oriflamme.simulation import game_loop, matches
from tests.bots.forms import games_from_views, plain_games
from tests.support import ROOT, bot_game, random_game, random_rules


def test_plain_and_compiled_rules_give_the_same_events():
    buffer, out = compiled.integers(MAX_MOVES), compiled.integers(20_000)
    moves, events, seen = [0] * MAX_MOVES, [0] * 20_000, set()
    for game in range(2000):
        rules = random_rules(game // 6) if game % 6 > 2 else ori.Rules(["2019", "revised"][game // 6 % 2])
        state, setting = State.empty(rules, 0), (3 + game % 3, rules.hand, stream(1, game))
        record = compiled.record_of(state)
        length = game_loop.trace(state, moves, *setting, events)
        assert compiled.entry(game_loop.trace)(record, buffer, *setting, out) == length
        assert out[:length].tolist() == events[:length]
        seen.update(events[:length:EVENT_SIZE])
    assert seen == set(EventKind) - {EventKind.START, EventKind.CORRECT}


def test_plain_and_compiled_bots_play_the_same_games():
    match = matches.Match(("search:30", "greedy", "random"), 5)
    assert np.array_equal(matches.games(match, 0, 3), plain_games(match, 3))


@pytest.mark.parametrize(("count", "rules"), [(3, "revised"), (4, "2019"), (5, "heir 1, rounds 4, hand 10")])
def test_the_learned_bots_play_the_same_games_plain_compiled_and_from_views(count, rules):
    bots = ("instinct", "beginner", "thumb", "instinct", "instinct")[:count]
    match = matches.Match(bots, 5, ori.Rules(rules))
    assert np.array_equal(matches.games(match, 0, 40), plain_games(match, 40))
    match = matches.Match(("master", *bots[1:]), 5, ori.Rules(rules))
    assert matches.play(match, 0, 2).encoded_games.tolist() == games_from_views(match, 2)


@pytest.mark.parametrize("seed", range(12))
def test_under_random_rules_bots_play_the_same_games_plain_compiled_and_from_views(seed):
    bots = ("instinct", "beginner", "thumb", "greedy", "search:3")[:: -1 if seed % 4 == 3 else 1][: 3 + seed % 3]
    match = matches.Match(bots, seed, random_rules(seed))
    assert np.array_equal(matches.games(match, 0, 2), plain_games(match, 2))
    assert matches.play(match, 0, 2).encoded_games.tolist() == games_from_views(match, 2)


def test_one_compilation_serves_every_rule_set():
    ori.play_games(["instinct"] * 3, 1).moves  # noqa: B018
    notices = []
    with progress_bars.watched_by(lambda done, total: notices.append(total)):
        for seed in range(6):
            assert len(ori.play_games(["instinct"] * 3, 2, rules=random_rules(seed)).moves)
    assert notices and 0 not in notices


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
    return SimpleNamespace(**{name: record[name].tolist() for name in record.dtype.names if name != "weights"})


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
    rules = [getattr(seen, name) for name in ("revised", *NUMBERS) if name != "hand"]
    return rules, seen.round, seen.phase, seen.at, seen.copied, seats, row


def test_a_compiled_bot_knows_exactly_what_its_view_shows():
    seen, work = (compiled.records(kind, 1)[0] for kind in (State, Workspace))
    for seed in range(6):
        game = random_game(seed, rules=random_rules(seed) if seed % 2 else None)
        for index, step in enumerate(game.record.history.steps):
            if game.view(step=index).to_move is None:
                continue
            for seat in range(len(game.players)):
                compiled.entry(dealing.conceal)(compiled.record_of(step.state), seat, seen, work)
                by_view = knowledge(game.view(seat, index), ())
                assert knowledge_in(plain(seen), plain(work)) == knowledge_in(*by_view)


PROBE = """
import oriflamme as ori
from oriflamme.bots.native import compiled
from oriflamme.engine import turns
game = ori.loads("players: A, B, C\\nstart: round 6, resolution\\nrow 1: A, Heir up")
state = compiled.record_of(game.record.history.start.state())
compiled.entry(turns.advance)(state)
print(state["score"][0], end="")
"""


def test_a_changed_rule_is_never_served_from_the_cache(tmp_path):
    shutil.copytree(ROOT / "oriflamme", tmp_path / "oriflamme", ignore=shutil.ignore_patterns("__pycache__"))

    def run():
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run([sys.executable, "-c", PROBE], capture_output=True, text=True, check=True, env=env)
        return done.stdout, "Compiling" in done.stderr

    assert [run(), run()] == [("3", True), ("3", False)]
    rules = tmp_path / "oriflamme" / "engine" / "abilities.py"
    rules.write_text(rules.read_text().replace("state.heir, Rule.HEIR", "3, Rule.HEIR"))
    assert run() == ("4", True)
