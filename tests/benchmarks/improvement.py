"""When My mistakes claims an improvement: python -m tests.benchmarks.improvement DIR

Bots stand in for the learner. Their games are reviewed once and kept in DIR, and the runs are drawn from those.
"""

import json
import sys
from dataclasses import replace
from datetime import date
from itertools import permutations, product
from pathlib import Path
from random import Random

import oriflamme as ori
from oriflamme.bots import players
from oriflamme.course.improvement import has_improved
from oriflamme.course.mistakes import OwnGame
from oriflamme.course.progress import Mistake
from oriflamme.engine.chance import stream
from oriflamme.ui.learn.lobby import LEVELS
from tests.benchmarks.report import finish, ratio

LEARNERS = ("beginner", "instinct")
FIRST_SEED = 100_000  # The measure was chosen on games with lower seeds.
GAMES, RUNS = 60, 1000  # For each learner and level.


def own_game(learner, level, seed):
    seat, game = seed % 4, ori.Game.new(list("ABCD"), seed)
    game = ori.Game(replace(game.record, bots=tuple((other, level) for other in range(4) if other != seat)))
    while game.to_move:
        view = game.view(game.to_move)
        game = game.play(players.choose(learner if view.seat == seat else level, view, stream(seed, game.steps)))
    return OwnGame(game, seat, date(2026, 1, 1))


def played(folder, learner, level, seed):
    own = own_game(learner, level, seed)
    kept = folder / f"{own.key}.json"
    if not kept.exists():
        kept.write_text(json.dumps(own.review()))
    return own.played([Mistake(*entry) for entry in json.loads(kept.read_text())])


def claims(pool, first, second):
    """The share of runs that show an improvement, with ten games of one kind and then ten of another."""
    chance = Random(1)

    def run():
        if first == second:
            return chance.sample(pool[first], 20)
        return chance.sample(pool[first], 10) + chance.sample(pool[second], 10)

    return sum(has_improved(run()) for _ in range(RUNS)) / RUNS


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    pool = {kind: [] for kind in product(LEARNERS, LEVELS)}
    for number, (index, kind) in product(range(GAMES), enumerate(pool)):
        pool[kind].append(played(folder, *kind, FIRST_SEED + index * 1000 + number))
    met = []
    for level in LEVELS:
        shown = claims(pool, ("beginner", level), ("instinct", level))
        met.append(ratio(f"beginner and then instinct, against {level}", shown, least=0.9))
    for learner in LEARNERS:
        for first, second in [*zip(LEVELS, LEVELS, strict=True), *permutations(LEVELS, 2)]:
            shown = claims(pool, (learner, first), (learner, second))
            met.append(ratio(f"{learner} throughout, against {first} and then {second}", shown, most=0.1))
    finish(*met)
