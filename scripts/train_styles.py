"""Rebuild data/styles.bin: python scripts/train_styles.py

It takes about 6 minutes on two cores. First each style's reader and policy are fitted to games between the bots
themselves, at mixed tables. A search is slow, so its few games are gone through several times. Then each
counter starts from the learned policy, and learns as in `train_bots.py`.

No game here has a seed of the benchmarks, and none has `search:1000`, `master` or the benchmarks' own styles.
"""

import hashlib
from array import array
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass

import numpy as np
import self_play
import style_play
from train_bots import Learner, falling, jit

from oriflamme.bots import search, weights
from oriflamme.bots.native import compiled
from oriflamme.bots.styles import Style, counter_of, policy_of, reader_of
from oriflamme.bots.weights import TABLE
from oriflamme.engine.names import NONE
from oriflamme.records import files

COUNTERED = (Style.BEGINNER, Style.THUMB, Style.SEARCH, Style.OTHER)

for borrowed in (self_play.begin, self_play.push, self_play.reinforce):  # `jit` looks no further than one script.
    compiled.prepare(borrowed)


@dataclass(frozen=True)
class Plan:
    """Rates and the entropy bonus fall evenly from their first value to their second."""

    seed: int = 19_000
    playouts: int = 500  # Of the search that is imitated.
    search_games: int = 2_400
    fit_batches: int = 700
    fit_games: tuple[int, int] = (300, 40)  # In a batch: without a search, and with.
    fit_rate: tuple[int, int] = (900_000, 20_000)
    floor: int = 60_000  # See `self_play.adam`.
    counter_batches: int = 800
    counter_games: int = 2_000
    counter_rate: tuple[int, int] = (600_000, 30_000)
    entropy: tuple[int, int] = (20, 4)
    sharpness: int = 2  # As in `train_bots.py`.
    grain: int = 32  # The weights are rounded to this, which halves the file.


def begun():
    """A learner that has the policy, and half of it in each counter."""
    learner = Learner()
    policy = np.array(weights.unpack(weights.FILE, 1)[0], np.int64)
    learner.fine[:TABLE] = policy << self_play.FINE
    for table in map(counter_of, COUNTERED):
        learner.fine[table : table + TABLE] = policy << self_play.FINE - 1
    learner.work["weights"][:] = learner.fine >> self_play.FINE
    return learner


def recorded(plan, learner, main, first, count):
    games, tree = np.zeros((count, self_play.LONGEST), np.int32), compiled.integers(search.tree_size(plan.playouts))
    setting = plan.playouts, int(main), plan.seed + main, first
    jit(style_play.record_games)(learner.states, learner.work, tree, *setting, games)
    return games


def searches(plan, pool):
    half = plan.search_games // 2
    return np.concatenate(list(pool.map(lambda first: recorded(plan, begun(), Style.SEARCH, first, half), (0, half))))


def fit(plan, searched, batches):
    learner, (quick, slow) = begun(), plan.fit_games
    for batch in range(batches):
        again = batch * slow % max(1, len(searched))
        for main, first, games in (
            (NONE, batch * quick, recorded(plan, learner, NONE, batch * quick, quick)),
            (int(Style.SEARCH), again, searched[again : again + slow]),
        ):
            fitting = main, plan.seed + main, first, games, learner.gradient
            jit(style_play.fit_games)(learner.states[0], learner.work, *fitting)
        for table in {*map(reader_of, Style), *map(policy_of, Style)} - {weights.POLICY}:
            learner.step(table, falling(plan.fit_rate, batch, plan.fit_batches), plan.floor)
    return learner.work["weights"].copy()


def counter(plan, fitted, style):
    learner, table = begun(), counter_of(style)
    learner.work["weights"][:] = fitted
    for batch in range(plan.counter_batches):
        games = plan.seed + 10 + style, batch * plan.counter_games, (batch + 1) * plan.counter_games
        learning = falling(plan.entropy, batch, plan.counter_batches), learner.baseline, learner.gradient
        jit(style_play.counter_batch)(learner.states, learner.work, learner.moves, int(style), *games, *learning)
        learner.step(table, falling(plan.counter_rate, batch, plan.counter_batches), 4000)
    return learner.work["weights"][table : table + TABLE] * plan.sharpness


def sample(plan):
    """A digest of the first fitting. It is stored, so that a test can tell when a bot has changed under the weights."""
    searched = recorded(plan, begun(), Style.SEARCH, 0, 2)
    return hashlib.sha256(fit(plan, searched, 2).astype("<i2").tobytes()).hexdigest()[:16]


def packed(plan, learned):
    rounded = (learned[TABLE:].astype(np.int64) + plan.grain // 2) // plan.grain * plan.grain
    return weights.pack(array("h", rounded.tolist()), {"plan": asdict(plan), "sample": sample(plan)})


def train(plan):
    with ThreadPoolExecutor(2) as pool:
        learned = fit(plan, searches(plan, pool), plan.fit_batches)
        counters = list(pool.map(lambda style: counter(plan, learned, style), COUNTERED))
    for style, table in zip(COUNTERED, counters, strict=True):
        learned[counter_of(style) : counter_of(style) + TABLE] = table
    return packed(plan, learned)


if __name__ == "__main__":
    files.write(weights.STYLES_FILE, train(Plan()), overwrite=True)
