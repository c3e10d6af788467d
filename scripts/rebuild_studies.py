"""Play the stored studies again: all of them, or those named. Run it after a change to a rule, a bot or the weights.

A stopped run goes on from its checkpoints.
"""

import argparse
import hashlib
import io
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tqdm import tqdm

from oriflamme.bots.native import compiled
from oriflamme.bots.workspace import shipped_weights
from oriflamme.records import files
from oriflamme.simulation.game_loop import play_games
from oriflamme.simulation.ladder import RUNGS, store

PIECES = 100


def play(study, folder, workers):
    """A checkpoint is named for all that its games depend on, so a stale one is never read."""
    digest = hashlib.sha256(
        f"{study}{compiled.fingerprint(play_games)}".encode() + bytes(shipped_weights())
    ).hexdigest()
    path = folder / f"{digest[:16]}.npy"
    rows = np.load(path) if path.exists() else study.play(0, 0)
    size = -(-study.games // PIECES)
    firsts = range(len(rows), study.games, size)
    executor = ThreadPoolExecutor(workers)
    try:
        pieces = executor.map(lambda first: study.play(first, min(size, study.games - first)), firsts)
        for piece in tqdm(pieces, total=len(firsts), mininterval=5):
            rows = np.concatenate([rows, piece])
            np.save(buffer := io.BytesIO(), rows)
            files.write(path, buffer.getvalue(), overwrite=True)
    finally:
        executor.shutdown(cancel_futures=True)
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(RUNGS))
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--checkpoints", type=Path, default=Path(".checkpoints"))
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in RUNGS]:
        parser.error(f"no such study: {', '.join(unknown)}")
    args.checkpoints.mkdir(exist_ok=True)
    for name in args.names or RUNGS:
        print(name, flush=True)
        store(name, play(RUNGS[name], args.checkpoints, args.workers))
