"""Means with their sample sizes and 95% intervals."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..records import words
from ..text import OriflammeError
from . import intervals

# Our tables' columns that are no shares, though a small sample of one may hold only 0 and 1.
_NO_SHARES = re.compile("from_.+|.+_gain|earned|lost|lying|waits|score|lead|(target_)?points")
_NOISE = 1e-12  # Of a sum's terms. Less is left over from floating point.


def _numbers(table: pd.DataFrame, name: str) -> Any:
    if not pd.api.types.is_numeric_dtype(table[name]) and table[name].notna().any():
        raise OriflammeError("column-numbers", name=name)
    numbers = table[name].to_numpy(float, na_value=np.nan)
    if np.isinf(numbers).any():
        raise OriflammeError("column-numbers", name=name)
    return numbers


def _sample(values: Any, group: Any, side: Any, game: Any, shape: tuple[int, int]) -> intervals.Sample:
    """`group`, `side` and `game` number each row's, from 0. `shape` counts the groups and the sides."""

    def by_side(cells: Any, weights: Any = None) -> Any:
        return np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape)

    cell, games_in_all = group * shape[1] + side, game.max(initial=0) + 1
    rows = by_side(cell)
    means = by_side(cell, values) / rows
    distances = values - means[group, side]
    # Each row's part in its group's error. The parts are added up by game before they are squared.
    which, found = pd.factorize(group * games_in_all + game)
    errors = np.bincount(which, distances / rows[group, side] * (1 - 2 * side))
    errors = errors * (abs(errors) > _NOISE * np.bincount(which, abs(values) / rows[group, side]))
    games, squares, fourths = (np.bincount(found // games_in_all, errors**power, shape[0]) for power in (0, 2, 4))
    return intervals.Sample(
        means,
        rows,
        by_side(cell, distances**2),
        by_side(pd.unique(cell * games_in_all + game) // games_in_all),
        games,
        squares * games / np.maximum(games - 1, 1),
        np.where(fourths > 0, squares**2 / fourths, 0),
    )


def _games(table: pd.DataFrame) -> Any:
    """A row that names no game is one of its own."""
    codes = pd.factorize(table["game"])[0] if "game" in table else np.full(len(table), -1)
    return np.where(codes < 0, len(table) + np.arange(len(table)), codes)


def estimate(
    table: pd.DataFrame, value: str, by: str | Sequence[str] = (), *, between: str | None = None
) -> pd.DataFrame:
    """The mean of a column for each group, with its rows `n` and its 95% interval from `low` to `high`.

    `margin` is the interval's longer side. Rows of one `game` aren't independent, and the interval allows for that.
    Where there are too few games for one, it is missing.
    With `between`, a column of True and False, it is the mean of the True rows less that of the `n_other` False ones.
    Rows that lack `by` are a group too. Those that lack the value or `between` are counted in `n_missing`.

    >>> table = pd.DataFrame({"seat": [1] * 6 + [2] * 2, "score": [8, 10, 9, 9, 7, 11, 9, 8]})
    >>> estimate(table, "score", by="seat").round(1)
       seat  n  score  low  high  margin
    0     1  6    9.0  7.4  10.7     1.7
    1     2  2    8.5  NaN   NaN     NaN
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
    if between and not table[between].dropna().isin([0, 1]).all():
        raise OriflammeError("column-sides", name=between)
    values = _numbers(table, value)
    side = 1 - table[between].to_numpy(float, na_value=np.nan) if between else np.zeros(len(table))
    grouped = table.groupby(keys or np.zeros(len(table)), observed=True, dropna=False)
    found, group = grouped.size().index.to_frame(index=False)[keys], grouped.ngroup().to_numpy(np.int64)
    used, shape = ~np.isnan(values + side), (len(found), 2 if between else 1)
    values = values[used]
    with np.errstate(divide="ignore", invalid="ignore"):  # A group with no rows on a side has no figures.
        sample = _sample(values, group[used], side[used].astype(np.int64), _games(table)[used], shape)
        are_shares = ((values >= 0) & (values <= 1)).all() and not _NO_SHARES.fullmatch(value)
        below, above = intervals.of_shares(sample) if are_shares else intervals.of_means(sample, values)
    counts = dict(zip(("n", "n_other"), sample.rows.T, strict=False))
    if not used.all():
        counts["n_missing"] = np.bincount(group[~used], minlength=len(found))
    mean = sample.means[:, 0] - sample.means[:, 1:].sum(axis=1)
    figures = pd.DataFrame({value: mean, "low": mean - below, "high": mean + above, "margin": np.maximum(below, above)})
    # Machines differ in the last digits, and a notebook's outputs must not.
    return pd.concat(
        [found, pd.DataFrame(counts), figures.map(lambda x: float(f"{x:.10g}") + 0.0).astype(float)], axis=1
    )
