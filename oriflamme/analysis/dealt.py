"""Which cards win?"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from ..drawing import svg
from ..engine.names import CARDS
from ..text import say
from .finding import Finding, Run, error_bars, finding_of, gap_text, or_none, records, side
from .means import estimate
from .style import figure, plain, worded

_COLUMNS = ("bots", "card", "measure", "n", "n_other", "win", "gap", "low", "high")


@lru_cache(maxsize=4)
def _measure(run: Run) -> list[dict[str, Any]]:
    """A row for each card and measure, unless the bots nearly always or never play the card.

    A card that is dealt tells only in the hands that play it. So the second measure is spread over all that held it.
    """
    results, rows = run.play().results, []
    for card in map(str, CARDS):
        hands = results[["game", "win"]].assign(dealt=results.hand.str.contains(card), played=results.kept != card)
        for measure, table in (("dealt", hands), ("played", hands[hands.dealt])):
            gap = records(estimate(table, "win", between=measure))[0]
            if measure == "played":
                gap |= {name: gap[name] * table.played.mean() for name in ("win", "low", "high", "margin")}
            about = {"bots": run.bot, "card": card, "measure": measure, "gap": gap["win"]}
            if pd.notna(gap["margin"]):
                rows.append(gap | about | {"win": table.win[table[measure]].mean()})
    return sorted(rows, key=lambda row: -row["gap"])


def _by_card(run: Run, measure: str) -> dict[str, dict[str, Any]]:
    return {row["card"]: row for row in _measure(run) if row["measure"] == measure}


def cards(runs: Sequence[Run], lang: str) -> Finding:
    """What being dealt each card does for the win rate, beside "won when played", which is only a correlation."""

    def spell(row: Mapping[str, Any]) -> str:
        return f"{worded(row['card'], lang)} {gap_text(row['gap'], row['margin'], row['n'], lang)}"

    def sides(run: Run) -> dict[str, str]:
        rows = list(_by_card(run, "dealt").values())
        better, worse = ([spell(row) for row in rows if side(row["gap"], row["margin"]) == way] for way in (1, -1))
        return {"better": or_none(better, lang), "worse": or_none(worse[::-1], lang)}

    dealt = _by_card(runs[0], "dealt")
    apart = [
        (abs(row["gap"] - dealt[card]["gap"]), spell(row), spell(dealt[card]))
        for card, row in _by_card(runs[0], "played").items()
        if side(row["gap"] - dealt[card]["gap"], row["margin"] + dealt[card]["margin"]) and row["n_other"] >= 100
    ]
    answer = [say("study.cards-method", lang, **runs[0].about(lang)), say("study.cards-dealt", lang, **sides(runs[0]))]
    if apart:
        answer.append(say("study.cards-played", lang, played=max(apart)[1], dealt=max(apart)[2]))
    else:
        answer.append(say("study.cards-agree", lang))
    if lacking := [worded(card, lang) for card in dealt if card not in _by_card(runs[0], "played")]:
        answer.append(say("study.cards-lacking", lang, cards=lacking))
    answer += [say("study.cards-contrast", lang, **run.about(lang), **sides(run)) for run in runs[1:]]
    rows = [{name: row[name] for name in _COLUMNS} for run in runs for row in _measure(run)]
    return finding_of(answer, rows, lambda table: _chart(table, runs[0].bot, list(dealt), lang))


def _chart(table: pd.DataFrame, main: str, order: Sequence[str], lang: str) -> go.Figure:
    chart = figure(say("study.cards-title", lang), say("study.cards-axis", lang), height=540)
    for bots, measure in [(main, "dealt"), (main, "played"), *((b, "dealt") for b in table.bots.unique() if b != main)]:
        rows = table[(table.bots == bots) & (table.measure == measure)]
        chart.add_scatter(
            x=(rows.gap * 100).round(2).tolist(),
            y=[worded(name, lang) for name in rows.card],
            error_x=error_bars(rows, "gap", 100),
            text=[f"n = {n} / {other}" for n, other in zip(rows.n, rows.n_other, strict=True)],
            name=plain(say(f"study.cards-series-{measure}", lang, bots=bots)),
            mode="markers",
            orientation="h",
            marker={"size": 10, "symbol": ("circle", "x", "square-open")[len(chart.data) % 3]},
        )
    chart.update_yaxes(categoryorder="array", categoryarray=[worded(card, lang) for card in reversed(order)])
    return chart.update_xaxes(zerolinecolor=svg.INK).update_layout(
        scattermode="group", scattergap=0.45, legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"}, margin_t=90
    )
