"""Win rates of seats and of bots."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..bots import loops
from ..bots.advice import Z
from ..bots.judging import NOISE
from ..drawing import svg
from ..text import say
from .estimates import win_columns
from .finding import Finding, Runs, error_bars, finding_of, mean_of, or_none, wins_of
from .style import SERIES, figure, plain


def fairness(runs: Runs, lang: str) -> Finding:
    """Each seat's win rate. A seat is called out only where it is three standard errors from an even share."""
    rows: list[dict[str, Any]] = []
    answer = [say("study.fair-method", lang)]
    for study, games in runs:
        seats = len(study.bots)
        setting = say("study.revised" if study.revised else "study.players", lang, players=seats)
        wins = [wins_of(games[:, seat, loops.SHARE]) for seat in range(seats)]
        points = mean_of(games[:, :, loops.SCORE].sum(axis=1), games.shape[1])
        about = {"bots": study.bots[0], "setting": setting, "players": seats, "n": len(games)}
        rows += [about | {"seat": seat} | win_columns(estimate) for seat, estimate in enumerate(wins, 1)]
        odd = [
            say("study.seat", lang, seat=seat, **win_columns(estimate))
            for seat, estimate in enumerate(wins, 1)
            if abs(estimate.mean - 1 / seats) > NOISE * estimate.error
        ]
        key = "study.fair" if study.bots[0] == runs[0][0].bots[0] else "study.fair-contrast"
        values = {"even": 1 / seats, "odd": or_none(odd, lang), "points": points.mean, "margin": Z * points.error}
        answer.append(say(key, lang, **about, **win_columns(wins[0]), **values))
    return finding_of(answer, rows, lambda table: _fairness_chart(table, lang))


def _fairness_chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = figure(say("study.fair-title", lang), "", say("study.fair-axis", lang))
    for index, (bots, rows) in enumerate(table.groupby("bots", sort=False)):
        chart.add_bar(
            x=[rows.setting.tolist(), [str(seat) for seat in rows.seat]],
            y=(rows.win - 1 / rows.players).round(4).tolist(),
            error_y=error_bars(rows, "win"),
            hovertext=[f"{win:.1%}, n = {n}" for win, n in zip(rows.win, rows.n, strict=True)],
            name=plain(bots),
            marker={"color": SERIES[-1] if index else SERIES[0]},
        )
    return chart.update_yaxes(tickformat="+.0%", hoverformat="+.1%", zerolinecolor=svg.INK).update_layout(
        showlegend=True
    )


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


def ladder(runs: Runs, lang: str) -> Finding:
    rows = []
    for study, games in runs:
        numbers = np.arange(len(games))
        wins = wins_of(games[numbers, numbers % len(study.bots), loops.SHARE])
        name = say("study.against", lang, bot=study.bots[0], others=study.bots[1])
        rows.append({"name": name, "games": wins.n, **win_columns(wins)})
    return win_rates(rows, 1 / len(runs[0][0].bots), say("study.ladder-title", lang), lang)
