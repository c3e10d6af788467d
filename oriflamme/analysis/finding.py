"""An answer from simulated games: in words, as a table and as a figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..bots.advice import Estimate
from ..bots.studies import Rows, Study
from ..drawing import markup
from ..text import say

Runs = Sequence[tuple[Study, Rows]]
"""Studies with their results. An answer rests on the first one's bots, and the others are there for contrast."""


@dataclass(frozen=True, repr=False)
class Finding:
    """In a notebook it shows its `answer`. Every number in that comes from `table`'s games."""

    answer: tuple[str, ...]
    table: pd.DataFrame
    chart: go.Figure

    def __repr__(self) -> str:
        return "\n".join(self.answer)

    def _repr_html_(self) -> str:
        return "".join(map(markup.paragraph, self.answer))


def mean_of(values: Any, unit: int = 1) -> Estimate:
    """The mean of whole numbers, of which `unit` stand for 1."""
    return Estimate(len(values), int(np.sum(values)), int(np.sum(np.square(values))), unit)


def wins_of(shares: Any) -> Estimate:
    return Estimate.of_wins(len(shares), shares.sum(), (shares * shares).sum())


def finding_of(
    answer: Sequence[str], rows: Sequence[Mapping[str, object]], draw: Callable[[pd.DataFrame], go.Figure]
) -> Finding:
    table = pd.DataFrame(rows).round(4)
    return Finding(tuple(answer), table, draw(table))


def error_bars(table: pd.DataFrame, value: str) -> dict[str, object]:
    """Error bars from a table's `low` and `high`."""
    return {
        "array": (table.high - table[value]).round(4).tolist(),
        "arrayminus": (table[value] - table.low).round(4).tolist(),
    }


def or_none(items: Sequence[str], lang: str) -> Sequence[str] | str:
    return items or say("study.none", lang)
