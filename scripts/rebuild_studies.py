"""Play the stored studies again: all of them, or those named. Run it after a change to a rule, a bot or the weights.

A stopped run goes on from its checkpoints.
"""

import argparse
import hashlib
import io
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from oriflamme.bots.native import compiled
from oriflamme.bots.workspace import shipped_weights
from oriflamme.records import files
from oriflamme.records.rules import Rules
from oriflamme.simulation import matches
from oriflamme.simulation.game_loop import play_games
from oriflamme.simulation.ladder import FOLDER, Rows, Rung

PIECES = 100


def _ladder(bot: str, others: str, games: int, seed: int, players: int = 4, revised: bool = False) -> Rung:
    return Rung((bot, *[others] * (players - 1)), games, seed, revised)


RUNGS = {
    "ladder-1": _ladder("greedy", "random", 2_000, 11),
    "ladder-2": _ladder("search:100", "greedy", 2_000, 12),
    "ladder-3": _ladder("search:1000", "random", 2_000, 13),
    "ladder-4": _ladder("search:1000", "greedy", 2_000, 14),
    "ladder-5": _ladder("search:1000", "search:100", 1_000, 15),
    "ladder-6": _ladder("search:10000", "search:1000", 600, 16),
    "ladder-7": _ladder("beginner", "greedy", 2_000, 17),
    "ladder-8": _ladder("thumb", "beginner", 2_000, 18),
    "ladder-9": _ladder("instinct", "thumb", 2_000, 19),
    "ladder-10": _ladder("instinct", "search:1000", 2_000, 20),
    "ladder-11": _ladder("master", "instinct", 240, 21),
    "ladder-12": _ladder("master", "search:1000", 2_000, 22),
    "ladder-13": _ladder("master", "beginner", 400, 31),
    "ladder-14": _ladder("master", "thumb", 400, 32),
    "three-1": _ladder("instinct", "thumb", 2_100, 23, players=3),
    "three-2": _ladder("instinct", "search:1000", 420, 24, players=3),
    "three-3": _ladder("master", "search:1000", 240, 25, players=3),
    "five-1": _ladder("instinct", "thumb", 2_000, 26, players=5),
    "five-2": _ladder("instinct", "search:1000", 400, 27, players=5),
    "five-3": _ladder("master", "search:1000", 250, 28, players=5),
    "revised-1": _ladder("instinct", "thumb", 2_000, 29, revised=True),
    "revised-2": _ladder("master", "search:1000", 120, 30, revised=True),
}


def store(name: str, rows: Rows) -> None:
    """Keep the results beside the study that gave them. Columns compress better than rows."""
    buffer = io.BytesIO()
    np.savez_compressed(buffer, study=json.dumps(asdict(RUNGS[name])), columns=rows.T.astype(np.int16, order="C"))
    files.write(FOLDER / f"{name}.npz", buffer.getvalue(), overwrite=True)


def results(study: Rung, first: int, count: int) -> Rows:
    rules = Rules("revised" if study.revised else "2019")
    return matches.games(matches.Match(study.bots, study.seed, rules), first, count)


def play(study, folder, workers):
    """A checkpoint is named for all that its games depend on, so a stale one is never read."""
    digest = hashlib.sha256(
        f"{study}{compiled.fingerprint(play_games)}".encode() + bytes(shipped_weights())
    ).hexdigest()
    path = folder / f"{digest[:16]}.npy"
    rows = np.load(path) if path.exists() else results(study, 0, 0)
    size = -(-study.games // PIECES)
    firsts = range(len(rows), study.games, size)
    executor = ThreadPoolExecutor(workers)
    try:
        pieces = executor.map(lambda first: results(study, first, min(size, study.games - first)), firsts)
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
