"""An answer from simulated games: in words, as a table and as a figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from ..bots.advice import Estimate
from ..drawing import markup
from ..text import say

if TYPE_CHECKING:
    from .games import Games

_WORKERS = 2


class Run(NamedTuple):
    """Games between equal bots. Of several runs, an answer rests on the first one's bot."""

    bot: str
    players: int
    rules: str
    games: int
    seed: int

    def play(self) -> "Games":
        from .games import play_games

        return play_games([self.bot] * self.players, self.games, self.seed, workers=_WORKERS, rules=self.rules)

    def about(self, lang: str) -> dict[str, Any]:
        """The fields of a sentence that says what was played."""
        return self._asdict() | {"rules": say(f"study.rules-{self.rules}", lang)}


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


def wins_of(shares: Any) -> Estimate:
    return Estimate.of_wins(len(shares), shares.sum(), (shares * shares).sum())


def finding_of(
    answer: Sequence[str], rows: Sequence[Mapping[str, object]], draw: Callable[[pd.DataFrame], go.Figure]
) -> Finding:
    table = pd.DataFrame(rows).round(4)
    return Finding(tuple(answer), table, draw(table))


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]


def side(gap: float, margin: float) -> int:
    """1 or -1 where a gap between two rates is clear of its margin as a sentence prints them, and else 0."""
    return (1 if gap > 0 else -1) if round(abs(gap) * 100, 1) > round(margin * 100, 1) else 0


def gap_text(gap: float, margin: float, n: int, lang: str) -> str:
    return say("study.gap", lang, gap=round(gap * 100, 1) + 0.0, margin=margin * 100, n=n)


def error_bars(table: pd.DataFrame, value: str, scale: int = 1) -> dict[str, object]:
    """Error bars from a table's `low` and `high`."""
    return {
        "array": ((table.high - table[value]) * scale).round(4).tolist(),
        "arrayminus": ((table[value] - table.low) * scale).round(4).tolist(),
    }


def or_none(items: Sequence[str], lang: str) -> str:
    return "; ".join(items) or say("study.none", lang)
