"""Means with their sample sizes and 95% intervals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..bots.advice import Z
from ..records import words
from ..text import OriflammeError

_SMALLEST = {1: 12.706, 2: 4.303, 3: 3.182}  # Student's t for so few degrees of freedom. A series serves for more.


def _student(games: Any) -> Any:
    free = np.where(games > 1, games - 1, np.nan)
    series = Z + (Z**3 + Z) / (4 * free) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * free**2)
    return np.select([free == few for few in _SMALLEST], list(_SMALLEST.values()), series)


def _wilson(mean: Any, variance: Any, games: Any) -> tuple[Any, Any]:
    """Wilson's interval, for as many independent trials as would have this variance."""
    spread = mean * (1 - mean)
    trials = np.where((spread > 0) & (games > 1), spread / np.maximum(variance, 1e-18), games)
    centre = (mean * trials + Z * Z / 2) / (trials + Z * Z)
    half = Z * np.sqrt(trials * spread + Z * Z / 4) / (trials + Z * Z)
    return np.maximum(centre - half, 0), np.minimum(centre + half, 1)


def _numbers(table: pd.DataFrame, name: str) -> Any:
    if not pd.api.types.is_numeric_dtype(table[name]):
        raise OriflammeError("column-numbers", name=name)
    return table[name].to_numpy(float, na_value=np.nan)


def estimate(
    table: pd.DataFrame, value: str, by: str | Sequence[str] = (), *, between: str | None = None
) -> pd.DataFrame:
    """The mean of a column for each group, with its rows `n` and its 95% interval from `low` to `high`.

    `margin` is the interval's longer side. Rows of one `game` aren't independent, and the interval allows for that.
    With `between`, a column of True and False, it is the mean of the True rows less that of the `n_other` False ones.

    >>> estimate(pd.DataFrame({"seat": [1, 1, 2, 2], "score": [8, 10, 5, 5]}), "score", by="seat")
       seat  n  score    low    high  margin
    0     1  2    9.0 -3.706  21.706  12.706
    1     2  2    5.0  5.000   5.000   0.000
    """
    if not isinstance(table, pd.DataFrame):
        raise OriflammeError("not-a-table", kind=type(table).__name__)
    if any(isinstance(given, pd.Series | pd.Categorical | np.ndarray) for given in (value, by, between)):
        raise OriflammeError("column-name")
    table = table.reset_index([name for name in table.index.names if name and name not in table])
    keys, known = [by] if isinstance(by, str) else list(by), [str(name) for name in table]
    for name in (value, *keys, *[between] * (between is not None)):
        if not isinstance(name, str) or name not in table:
            raise OriflammeError("column", word=str(name)[:40], nearest=words.nearest(str(name), known))
    table = table.dropna(subset=[value, *keys, between or value])
    if between and not table[between].isin([0, 1]).all():
        raise OriflammeError("column-sides", name=between)
    values, sides = _numbers(table, value), _numbers(table, between) != 0 if between else np.ones(len(table), bool)
    grouped = table.groupby(keys or np.zeros(len(table)), observed=True)
    found, group = grouped.size().index.to_frame(index=False)[keys], grouped.ngroup().to_numpy(np.int64)

    # Each row's part in its group's error. The parts are added up by game before they are squared.
    cell = 2 * group + ~sides
    sizes = np.bincount(cell, minlength=2 * len(found))
    means = np.bincount(cell, values, 2 * len(found)) / np.where(sizes, sizes, np.nan)
    parts = pd.Series((values - means[cell]) / sizes[cell] * np.where(sides, 1, -1))
    by_game = parts.groupby([group, table["game"].to_numpy() if "game" in table else parts.index]).sum()
    games = by_game.groupby(level=0).size().to_numpy()
    variance = (by_game**2).groupby(level=0).sum().to_numpy() * games / np.maximum(games - 1, 1)

    mean = means[::2] - means[1::2] if between else means[::2]
    low, high = (mean + sign * _student(games) * np.sqrt(variance) for sign in (-1, 1))
    if not between and ((values >= 0) & (values <= 1)).all():
        low, high = _wilson(mean, variance, games)
    counts = {"n": sizes[::2], "n_other": sizes[1::2]} if between else {"n": sizes[::2]}
    figures = {value: mean, "low": low, "high": high, "margin": np.maximum(mean - low, high - mean)}
    return pd.concat([found, pd.DataFrame(counts), pd.DataFrame(figures).round(4) + 0.0], axis=1)
