"""Rebuild data/weights.bin: python scripts/train_bots.py

First the policy learns by self-play, and then the reader is fitted to games. A stopped run goes on from its checkpoint.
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

from oriflamme.bots import compiled, search, tables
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
    reader_batches: int = 600
    reader_games: int = 50
    reader_rate: tuple[int, int] = (700_000, 10_000)


@cache
def jit(function):
    return numba.njit(**compiled.OPTIONS)(function)


def falling(values, batch, batches):
    return values[0] + (values[1] - values[0]) * batch // batches


class Training:
    def __init__(self, plan):
        self.plan = plan
        self.done = 0
        self.work = compiled.record_of(Workspace(weights=array("h", bytes(2 * tables.SIZE))))
        self.states = compiled.records(State, 3)
        self.fine, self.gradient, self.drift, self.power = (compiled.integers(tables.SIZE) for _ in range(4))
        self.baseline = compiled.integers(self_play.BASELINES) + (40 << self_play.FINE)

    def _step(self, first, rate, floor):
        moments = self.fine, self.gradient, self.drift, self.power
        jit(self_play.adam)(self.work, *moments, first, first + tables.READER, rate, floor)

    def policy_batch(self, batch):
        plan = self.plan
        games = plan.seed, batch * plan.policy_games, (batch + 1) * plan.policy_games
        entropy = falling(plan.entropy, batch, plan.policy_batches)
        moves = compiled.integers(MAX_MOVES)
        jit(self_play.policy_batch)(self.states, self.work, moves, *games, entropy, self.baseline, self.gradient)
        self._step(0, falling(plan.policy_rate, batch, plan.policy_batches), 4000)

    def reader_batch(self, batch):
        plan = self.plan
        games = plan.seed + 1, batch * plan.reader_games, (batch + 1) * plan.reader_games
        scratch = compiled.integers(search.tree_size(max(self_play.READ_FROM))), compiled.integers(self_play.SCRATCH)
        bots = np.array(self_play.READ_FROM)
        jit(self_play.reader_batch)(self.states, self.work, *scratch, bots, *games, self.gradient)
        self._step(tables.READER, falling(plan.reader_rate, batch, plan.reader_batches), 8000)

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
    return tables.pack(array("h", training.work["weights"].tolist()), {"plan": asdict(plan), "sample": sample(plan)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=Path(".checkpoints", "training.npz"))
    checkpoint = parser.parse_args().checkpoint
    checkpoint.parent.mkdir(exist_ok=True)
    files.write(tables.FILE, train(Plan(), checkpoint), overwrite=True)
    checkpoint.unlink(missing_ok=True)
