"""Rebuild data/weights.bin: python scripts/train_bots.py

The policy learns by self-play. A stopped run goes on from its checkpoint. Run `train_styles.py` afterwards.

It takes about 13 minutes on one core. The policy plays 8 million games, and learns by policy gradient and Adam. The
reward is the win plus a thirtieth of a win for each point of lead, up to 15, and an entropy bonus keeps the play mixed.
At the end the weights are doubled, but playouts use the looser policy from before that.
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

from oriflamme.bots.native import compiled
from oriflamme.bots.styles import TABLES
from oriflamme.bots.weights import FILE, POLICY, TABLE, pack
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
    sharpness: int = 2  # Learning needs more mixing than play does, so at the end the policy's weights are multiplied.


@cache
def jit(function):
    compiled.prepare(function)
    return numba.njit(nogil=True, **compiled.OPTIONS)(function)


def falling(values, batch, batches):
    return values[0] + (values[1] - values[0]) * batch // batches


class Learner:
    """Weights that learn, with Adam's sums for each."""

    def __init__(self):
        self.work = compiled.record_of(Workspace(weights=array("h", bytes(2 * TABLES * TABLE))))
        self.states, self.moves = compiled.records(State, 3), compiled.integers(MAX_MOVES)
        self.states[:] = compiled.record_of(State())  # It has the standard rules.
        self.fine, self.gradient, self.drift, self.power = (compiled.integers(TABLES * TABLE) for _ in range(4))
        self.baseline = compiled.integers(self_play.BASELINES) + (40 << self_play.FINE)

    def step(self, table, rate, floor):
        moments = self.fine, self.gradient, self.drift, self.power
        jit(self_play.adam)(self.work, *moments, table, table + TABLE, rate, floor)


class Training(Learner):
    def __init__(self, plan):
        super().__init__()
        self.plan = plan
        self.done = 0

    def advance(self):
        plan, batch = self.plan, self.done
        games = plan.seed, batch * plan.policy_games, (batch + 1) * plan.policy_games
        entropy = falling(plan.entropy, batch, plan.policy_batches)
        jit(self_play.policy_batch)(self.states, self.work, self.moves, *games, entropy, self.baseline, self.gradient)
        self.step(POLICY, falling(plan.policy_rate, batch, plan.policy_batches), 4000)
        self.done += 1

    def digest(self):
        return hashlib.sha256(self.fine[:TABLE].astype("<i8").tobytes()).hexdigest()[:16]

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
    batches = plan.policy_batches
    for _ in tqdm(range(training.done, batches), initial=training.done, total=batches, mininterval=5):
        training.advance()
        if training.done % 200 == 0:
            training.save(checkpoint)
    weights = training.work["weights"][:TABLE] * plan.sharpness
    return pack(array("h", weights.tolist()), {"plan": asdict(plan), "sample": sample(plan)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=Path(".checkpoints", "training.npz"))
    checkpoint = parser.parse_args().checkpoint
    checkpoint.parent.mkdir(exist_ok=True)
    files.write(FILE, train(Plan(), checkpoint), overwrite=True)
    checkpoint.unlink(missing_ok=True)
