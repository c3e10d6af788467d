"""95% intervals that cover in small samples too. docs/analysis.md has the method, and the benchmarks its coverage.

Arrays have a place for each group. Those `by side` have two columns: the rows that count for the figure, and those
that count against it in a difference.
"""

from typing import Any, NamedTuple

import numpy as np

from ..bots.advice import Z

FEWEST = 4  # Games. Fewer tell too little of how much games differ.
_FEWEST_A_SIDE = 2
_PLENTY = 40  # Once so many games carry the variance, it is taken as measured.
_SURPRISE = 0.3  # The weight of values that a small sample may have missed. Less fails on skewed points.
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182}  # For so few degrees of freedom. A series serves for more.
_POISSON = (0, 0.0513, 0.355, 0.818)  # One-sided 95% lower bounds for 0 to 3 events.


class Sample(NamedTuple):
    """What the intervals need to know of each group."""

    means: Any  # By side.
    rows: Any  # By side.
    squares: Any  # By side: the sum of the rows' squared distances from their mean.
    side_games: Any  # By side.
    games: Any
    variance: Any  # Of the figure, from its errors summed by game.
    carriers: Any  # How many games that variance rests on, in effect.

    @property
    def caution(self) -> Any:
        """From 1 where the variance is a guess, to 0 where it is measured."""
        return np.clip(1 - self.carriers / _PLENTY, 0, 1)

    @property
    def is_enough(self) -> Any:
        return (self.games >= FEWEST) & (self.side_games.min(axis=1) >= _FEWEST_A_SIDE)

    def repetition(self, independent: Any) -> Any:
        """How many rows tell as much as one independent row, given the variance that independent rows would have."""
        return np.where(independent > 0, self.variance / independent, self.rows.sum(axis=1) / self.games)


def student(games: Any) -> Any:
    free = np.where(games > 1, games - 1, np.nan)
    series = Z + (Z**3 + Z) / (4 * free) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * free**2)
    return np.select([free == few for few in _STUDENT], list(_STUDENT.values()), series)


def wilson(share: Any, trials: Any) -> tuple[Any, Any]:
    """Wilson's interval. It misses too often within three events of either end, where Poisson's bound is used."""

    def lower(share: Any) -> Any:
        events = share * trials
        bound = (events + Z * Z / 2 - Z * np.sqrt(events * (1 - share) + Z * Z / 4)) / (trials + Z * Z)
        rare = np.interp(events, range(len(_POISSON)), _POISSON, right=np.inf) / trials
        return np.clip(np.minimum(bound, rare), 0, share)

    return lower(share), 1 - lower(1 - share)


def _reach(ups: Any, downs: Any) -> tuple[Any, Any]:
    """How far a figure may lie below and above, from each side's. The second side pulls the other way."""
    return np.hstack([downs[:, :1], ups[:, 1:]]), np.hstack([ups[:, :1], downs[:, 1:]])


def of_shares(sample: Sample) -> tuple[Any, Any]:
    """The lengths below and above the figure, for values from 0 to 1. A difference joins its sides as Newcombe does."""
    means, rows, caution = sample.means, sample.rows, sample.caution
    repetition = sample.repetition((means * (1 - means) / rows).sum(axis=1))
    are_independent = rows.sum(axis=1) == sample.games
    doubt = np.where(sample.variance > 0, (student(sample.games) / Z) ** (2 * caution), 1)
    repetition = np.maximum(np.where(are_independent, np.minimum(repetition, 1), repetition * doubt), caution)
    low, high = wilson(means, rows / repetition[:, None])
    given = sample.is_enough | (are_independent & (means.shape[1] == 1))
    below, above = (np.sqrt((sides**2).sum(axis=1)) for sides in _reach(high - means, means - low))
    return np.where(given, below, np.nan), np.where(given, above, np.nan)


def of_means(sample: Sample, column: Any) -> tuple[Any, Any]:
    """Student's interval, which in a small sample reaches further, towards the values in the rest of the column."""
    rows, caution = sample.rows, sample.caution
    independent = (sample.squares / (rows * np.maximum(rows - 1, 1))).sum(axis=1)
    variance = sample.variance + caution * np.maximum(independent - sample.variance, 0)
    repetition = np.maximum(sample.repetition((sample.squares / rows**2).sum(axis=1)), 1)
    distances = column - column.sum() / len(column)
    ups, downs = (_typical(distances[way * distances > 0] * way) / rows for way in (1, -1))
    given = sample.is_enough & (column != column[:1]).any()

    def length(sides: Any) -> Any:
        pull = _SURPRISE * caution * repetition * sides.sum(axis=1) * Z * Z / 2
        return np.where(given, pull + np.sqrt(pull**2 + student(sample.games) ** 2 * variance), np.nan)

    below, above = _reach(ups, downs)
    return length(below), length(above)


def _typical(distances: Any) -> Any:
    """The size of those that make up the variance."""
    return (distances**3).sum() / (distances**2).sum()
