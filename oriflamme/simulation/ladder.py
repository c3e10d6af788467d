"""The bots' ladder, which takes too long to play live, stored in `data/studies/` with their seeds."""

import io
import json
from dataclasses import asdict, dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..records import files, shipped
from ..records.rules import Rules

Rows = NDArray[np.int64]
FOLDER = shipped.DATA / "studies"


@dataclass(frozen=True)
class Rung:
    """Games to play."""

    bots: tuple[str, ...]
    games: int
    seed: int
    revised: bool = False

    def play(self, first: int, count: int) -> Rows:
        from . import matches

        return matches.games(
            matches.Match(self.bots, self.seed, Rules("revised" if self.revised else "2019")), first, count
        )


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


@cache
def stored(name: str) -> tuple[Rung, Rows]:
    with np.load(FOLDER / f"{name}.npz") as file:
        fields = json.loads(str(file["study"]))
        return Rung(**{**fields, "bots": tuple(fields["bots"])}), file["columns"].T.astype(np.int64)
