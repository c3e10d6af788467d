"""Rebuild data/weights.bin: python scripts/train_bots.py

First the policy learns by self-play, and then the reader is fitted to games. A stopped run goes on from its checkpoint.

It takes about 15 minutes on one core. The policy plays 8 million games, and learns by policy gradient and Adam. The
reward is the win plus a thirtieth of a win for each point of lead, up to 15, and an entropy bonus keeps the play mixed.
At the end the weights are doubled, but playouts use the looser policy from before that.

The reader sees the true cards of 35,000 games: a third by the policy, a tenth by `random`, and the rest by
`search:100`, whose 3,200 games are used six times. That mix was chosen by its score on 240 games of `search:1000`,
which are not those of the benchmark.
"""

import argparse
import hashlib
import io
import json
from array import array
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numba
import numpy as np
import self_play
from tqdm import tqdm

from oriflamme.bots import players, search
from oriflamme.bots.native import compiled
from oriflamme.bots.weights import FILE, READER, SIZE, pack
from oriflamme.bots.workspace import Workspace
from oriflamme.engine.state import MAX_MOVES, State
from oriflamme.records import files


@dataclass(frozen=True)
class Plan:
    """Rates and the entropy bonus fall evenly from their first value to their second."""

    seed: int = 1
    policy_batches: int = 8000
    policy_games: int = 1000
    policy_rate: tuple[int, int] = (800_000, 30_000)
    entropy: tuple[int, int] = (36, 8)
    reader_batches: int = 400
    reader_rate: tuple[int, int] = (400_000, 10_000)
    sharpness: int = 2  # Learning needs more mixing than play does, so at the end the policy's weights are multiplied.


# Whose games the reader learns from, and how many in a batch and in all. Learners play less well than `instinct`, so it
# meets careless players too. A search's games are slow to play, and are gone through several times.
READ_FROM = {"random": (8, 40_000), "instinct": (30, 60_000), "search:100": (50, 3_200)}


@cache
def jit(function):
    compiled.prepare(function)
    return numba.njit(**compiled.OPTIONS)(function)


def falling(values, batch, batches):
    return values[0] + (values[1] - values[0]) * batch // batches


class Training:
    def __init__(self, plan):
        self.plan = plan
        self.done = 0
        self.recorded = {}
        self.work = compiled.record_of(Workspace(weights=array("h", bytes(2 * SIZE))))
        self.states = compiled.records(State, 3)
        self.fine, self.gradient, self.drift, self.power = (compiled.integers(SIZE) for _ in range(4))
        self.baseline = compiled.integers(self_play.BASELINES) + (40 << self_play.FINE)

    def _step(self, first, rate, floor):
        moments = self.fine, self.gradient, self.drift, self.power
        jit(self_play.adam)(self.work, *moments, first, first + READER, rate, floor)

    def policy_batch(self, batch):
        plan = self.plan
        games = plan.seed, batch * plan.policy_games, (batch + 1) * plan.policy_games
        entropy = falling(plan.entropy, batch, plan.policy_batches)
        moves = compiled.integers(MAX_MOVES)
        jit(self_play.policy_batch)(self.states, self.work, moves, *games, entropy, self.baseline, self.gradient)
        self._step(0, falling(plan.policy_rate, batch, plan.policy_batches), 4000)

    def _games(self, bot, seed, first, count):
        if (bot, first) not in self.recorded:
            number, games = players.number_of(bot), np.zeros((count, self_play.LONGEST), np.int32)
            tree = compiled.integers(search.tree_size(number))
            jit(self_play.record_games)(self.states, self.work, tree, number, seed, first, games)
            self.recorded[bot, first] = games
        return self.recorded[bot, first]

    def reader_batch(self, batch):
        plan, past = self.plan, compiled.integers(self_play.SCRATCH)
        for seed, (bot, (count, pool)) in enumerate(READ_FROM.items(), plan.seed + 1):
            first = batch * count % pool
            games = self._games(bot, seed, first, count)
            jit(self_play.fit_games)(self.states[0], self.work, past, seed, first, games, self.gradient)
        self._step(READER, falling(plan.reader_rate, batch, plan.reader_batches), 20_000)

    def advance(self):
        if self.done < self.plan.policy_batches:
            self.policy_batch(self.done)
        else:
            self.reader_batch(self.done - self.plan.policy_batches)
        self.done += 1

    def digest(self):
        return hashlib.sha256(self.fine.astype("<i8").tobytes()).hexdigest()[:16]

    def _kept(self):
        names = "fine", "drift", "power", "baseline"
        return {name: getattr(self, name) for name in names} | {"weights": self.work["weights"]}

    def save(self, path):
        buffer = io.BytesIO()
        np.savez(buffer, plan=json.dumps(asdict(self.plan)), done=self.done, **self._kept())
        files.write(path, buffer.getvalue(), overwrite=True)

    def resume(self, path):
        with np.load(path) as file:
            if str(file["plan"]) != json.dumps(asdict(self.plan)):
                raise SystemExit(f"{path} is from another plan. Delete it to start again.")
            self.done = int(file["done"])
            for name, values in self._kept().items():
                values[:] = file[name]


def sample(plan):
    """A digest of the policy's first batches. It is stored, so that a test can tell when the weights are stale."""
    training = Training(plan)
    for _ in range(3):
        training.advance()
    return training.digest()


def train(plan, checkpoint):
    training = Training(plan)
    if checkpoint.exists():
        training.resume(checkpoint)
    batches = plan.policy_batches + plan.reader_batches
    for _ in tqdm(range(training.done, batches), initial=training.done, total=batches, mininterval=5):
        training.advance()
        if training.done % 200 == 0:
            training.save(checkpoint)
    training.work["weights"][:READER] *= plan.sharpness
    return pack(array("h", training.work["weights"].tolist()), {"plan": asdict(plan), "sample": sample(plan)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=Path(".checkpoints", "training.npz"))
    checkpoint = parser.parse_args().checkpoint
    checkpoint.parent.mkdir(exist_ok=True)
    files.write(FILE, train(Plan(), checkpoint), overwrite=True)
    checkpoint.unlink(missing_ok=True)
