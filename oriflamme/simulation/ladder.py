"""The bots' ladder, which takes too long to play live, stored in `data/studies/` with their seeds."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..intervals import Estimate
from ..records import files, shipped
from . import game_loop

Rows = NDArray[np.int64]
FOLDER = shipped.DATA / "studies"  # Written by scripts/rebuild_studies.py.


@dataclass(frozen=True)
class Rung:
    """Games of one bot against several of another."""

    bots: tuple[str, ...]
    games: int
    seed: int
    revised: bool = False


@cache
def stored(name: str) -> tuple[Rung, Rows]:
    with np.load(FOLDER / f"{name}.npz") as file:
        fields = json.loads(str(file["study"]))
        return Rung(**{**fields, "bots": tuple(fields["bots"])}), file["columns"].T.astype(np.int64)


def main_rungs() -> list[str]:
    """Those of four players and the standard rules, in their order."""
    return [path.stem for path in sorted(FOLDER.glob("ladder-*.npz"), key=files.by_name)]


def wins(name: str) -> Estimate:
    """The first bot's, which has seat g % players in game g."""
    rung, rows = stored(name)
    games = np.arange(len(rows))
    shares = rows[games, games % len(rung.bots), game_loop.SHARE]
    return Estimate.of_wins(len(shares), shares.sum(), (shares * shares).sum())
