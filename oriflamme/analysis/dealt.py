"""Which cards win?"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..bots import loops
from ..bots.advice import Z
from ..bots.judging import NOISE
from ..bots.outcome import SHARES
from ..drawing import svg
from ..engine.names import CARDS, Card
from ..records import words
from ..text import say
from ..text.catalogue import card_name
from .finding import Finding, Runs, error_bars, finding_of, or_none
from .style import figure, plain


def _gap(wins: Any, one: Any, other: Any) -> dict[str, Any]:
    """The win rate of one set of seats less another's. Seats in a game share a win, so errors are summed by game."""
    sizes = [max(1, int(group.sum())) for group in (one, other)]
    rates = [float(wins[group].sum()) / size for group, size in zip((one, other), sizes, strict=True)]
    by_game = ((wins - rates[0]) * one / sizes[0] - (wins - rates[1]) * other / sizes[1]).sum(axis=1)
    gap, margin = rates[0] - rates[1], Z * float(np.sqrt(np.square(by_game).sum()))
    return {"n": sizes[0], "n_other": sizes[1], "win": rates[0], "gap": gap, "low": gap - margin, "high": gap + margin}


def cards(runs: Runs, lang: str) -> Finding:
    """What being dealt each card does for the win rate, beside the misleading "won when played"."""
    rows: list[dict[str, Any]] = []
    for study, games in runs:
        wins = games[:, :, loops.SHARE] / SHARES
        for card in CARDS:
            dealt, kept = ((games[:, :, field] >> card & 1).astype(bool) for field in (loops.DEALT, loops.KEPT))
            about = {"bots": study.bots[0], "card": str(card)}
            rows.append(about | {"measure": "dealt"} | _gap(wins, dealt, ~dealt))
            rows.append(about | {"measure": "played"} | _gap(wins, dealt & ~kept, kept))

    def pick(bots: str, measure: str) -> list[dict[str, Any]]:
        return sorted((r for r in rows if (r["bots"], r["measure"]) == (bots, measure)), key=lambda r: -r["gap"])

    def spell(row: Mapping[str, Any]) -> str:
        margin = (row["high"] - row["gap"]) * 100
        return say(
            "study.card-gap", lang, card=words.card(row["card"]), gap=row["gap"] * 100, margin=margin, n=row["n"]
        )

    def sides(bots: str) -> dict[str, Any]:
        clear = [row for row in pick(bots, "dealt") if abs(row["gap"]) > NOISE / Z * (row["high"] - row["gap"])]
        better, worse = ([spell(row) for row in clear if row["gap"] * sign > 0] for sign in (1, -1))
        return {"bots": bots, "better": or_none(better, lang), "worse": or_none(worse[::-1], lang)}

    study, games = runs[0]
    main = study.bots[0]
    dealt_rows = {row["card"]: row for row in pick(main, "dealt")}
    odd = max(pick(main, "played"), key=lambda row: abs(row["gap"] - dealt_rows[row["card"]]["gap"]))
    answer = [
        say("study.cards-method", lang, bots=main, n=len(games), players=len(study.bots)),
        say("study.cards-dealt", lang, **sides(main)),
        say("study.cards-played", lang, played=spell(odd), dealt=spell(dealt_rows[odd["card"]])),
        *(say("study.cards-contrast", lang, n=len(rows_), **sides(other.bots[0])) for other, rows_ in runs[1:]),
    ]
    order = [words.card(name) for name in dealt_rows]
    return finding_of(answer, rows, lambda table: _cards_chart(table, main, order, lang))


def _cards_chart(table: pd.DataFrame, main: str, order: Sequence[Card], lang: str) -> go.Figure:
    chart = figure(say("study.cards-title", lang), say("study.cards-axis", lang), height=540)
    for (bots, measure), rows in table.groupby(["bots", "measure"], sort=False):
        if measure == "dealt" or bots == main:
            chart.add_scatter(
                x=rows.gap.tolist(),
                y=[card_name(words.card(name), lang) for name in rows.card],
                error_x=error_bars(rows, "gap"),
                text=[f"n = {n} / {other}" for n, other in zip(rows.n, rows.n_other, strict=True)],
                name=plain(say(f"study.cards-series-{measure}", lang, bots=bots)),
                mode="markers",
                orientation="h",
                marker={"size": 10, "symbol": ("circle", "x", "square-open")[len(chart.data) % 3]},
            )
    chart.update_yaxes(categoryorder="array", categoryarray=[card_name(card, lang) for card in reversed(order)])
    chart.update_xaxes(tickformat="+.0%", hoverformat="+.1%", zerolinecolor=svg.INK)
    return chart.update_layout(
        scattermode="group", scattergap=0.45, legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"}, margin_t=90
    )
