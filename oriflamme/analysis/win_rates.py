"""Win rates of seats and of bots."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..bots import loops
from ..bots.studies import Rows, Study
from ..drawing import svg
from ..drawing.svg import SERIES
from ..text import say
from .estimates import win_columns
from .finding import Finding, Run, error_bars, finding_of, or_none, records, side, wins_of
from .means import estimate
from .style import figure, plain


@lru_cache(maxsize=16)
def _seats(run: Run) -> list[dict[str, Any]]:
    return records(estimate(run.play().results, "win", "seat"))


def fairness(runs: Sequence[Run], lang: str) -> Finding:
    """Each seat's win rate, against an even share."""
    rows: list[dict[str, Any]] = []
    answer = [say("study.fair-method", lang)]
    for run in runs:
        setting = say("study.revised" if run.rules == "revised" else "study.players", lang, players=run.players)
        about = {"bots": run.bot, "setting": setting, "players": run.players, "n": run.games}
        rows += [about | {name: seat[name] for name in ("seat", "win", "low", "high")} for seat in _seats(run)]
        even = 1 / run.players
        above, below = (
            or_none(
                [say("study.seat", lang, **s) for s in _seats(run) if side(s["win"] - even, s["margin"]) == way], lang
            )
            for way in (1, -1)
        )
        answer.append(say("study.fair", lang, **run.about(lang), even=even, above=above, below=below))
    return finding_of(answer, rows, lambda table: _fairness_chart(table, lang))


def _fairness_chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = figure(say("study.fair-title", lang), "", say("study.fair-axis", lang))
    for index, (bots, rows) in enumerate(table.groupby("bots", sort=False)):
        chart.add_bar(
            x=[rows.setting.tolist(), [str(seat) for seat in rows.seat]],
            y=((rows.win - 1 / rows.players) * 100).round(2).tolist(),
            error_y=error_bars(rows, "win", 100),
            hovertext=[f"{win:.1%}, n = {n}" for win, n in zip(rows.win, rows.n, strict=True)],
            name=plain(bots),
            marker={"color": SERIES[-1] if index else SERIES[0]},
        )
    return chart.update_yaxes(zerolinecolor=svg.INK).update_layout(showlegend=True)


def win_rates(rows: Sequence[Mapping[str, Any]], even: float, title: str, lang: str) -> Finding:
    """Rows with a `name`, `games`, `win`, `low` and `high`, against an even share."""

    def draw(table: pd.DataFrame) -> go.Figure:
        chart = figure(title, say("study.win-rate", lang, even=even), height=150 + 42 * len(table))
        names, sizes = [plain(name) for name in table["name"]], [f"n = {n}" for n in table.games]
        chart.add_bar(x=table.win.tolist(), y=names, error_x=error_bars(table, "win"), hovertext=sizes, orientation="h")
        chart.update_layout(
            shapes=[
                {"type": "line", "x0": even, "x1": even, "y0": 0, "y1": 1, "yref": "paper", "line": {"dash": "dash"}}
            ]
        )
        return chart.update_xaxes(range=[0, 1.02], tickformat=".0%", hoverformat=".1%").update_yaxes(
            autorange="reversed"
        )

    return finding_of([say("study.rate", lang, **row) for row in rows], rows, draw)


def ladder(runs: Sequence[tuple[Study, Rows]], lang: str) -> Finding:
    rows = []
    for study, games in runs:
        numbers = np.arange(len(games))
        wins = wins_of(games[numbers, numbers % len(study.bots), loops.SHARE])
        name = say("study.against", lang, bot=study.bots[0], others=study.bots[1])
        rows.append({"name": name, "games": wins.n, **win_columns(wins)})
    return win_rates(rows, 1 / len(runs[0][0].bots), say("study.ladder-title", lang), lang)
