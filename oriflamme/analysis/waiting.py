"""Wait or reveal?"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from ..bots.tabulating import Fate
from ..drawing import svg
from ..engine.names import NONE, ROUNDS
from ..text import say
from .finding import Finding, Run, error_bars, gap_text, or_none, records, side
from .means import estimate
from .style import figure, plain, worded

_IS_COMMON = "n >= 100"  # A situation that came up less often gets no verdict.


class _Measured(NamedTuple):
    by_round: pd.DataFrame
    by_situation: pd.DataFrame  # Before the last round.
    last_round: dict[str, Any]
    risk: dict[str, Any]


@lru_cache(maxsize=4)
def _measure(run: Run) -> _Measured:
    from .games import compared

    games = run.play()
    pairs, waited = compared(games, games.moves.query("decision == 'wait or reveal'"), "wait", "reveal", 0)
    after = waited.lines_of(pairs["number"].to_numpy())
    pairs = pairs.assign(eliminated=(after["fate"] == Fate.ELIMINATED) & (after["revealed"] == NONE))
    lead, win, risk = (estimate(pairs, name, ["card", "round"]) for name in ("lead_gain", "win_gain", "eliminated"))
    by_round = lead[["card", "round", "n"]].astype({"card": str, "round": int})
    by_round = by_round.assign(edge=lead.lead_gain, edge_margin=lead.margin, win_edge=win.win_gain)
    by_round = by_round.assign(win_margin=win.margin, eliminated=risk.eliminated, low=risk.low, high=risk.high)
    by_round.insert(0, "bots", run.bot)
    early, last = pairs[pairs["round"] < ROUNDS], pairs[pairs["round"] == ROUNDS]
    return _Measured(
        by_round,
        estimate(early, "win_gain", ["card", "situation"]),
        records(estimate(last, "win_gain"))[0],
        records(estimate(early, "eliminated"))[0],
    )


def _label(row: Mapping[str, Any], lang: str) -> str:
    return worded(f"{row['card']}: {row['situation']}", lang)


def _sides(table: pd.DataFrame, lang: str) -> dict[str, int]:
    return {_label(row, lang): side(row["win_gain"], row["margin"]) for row in records(table)}


def waiting(runs: Sequence[Run], lang: str) -> Finding:
    """What waiting gains over revealing, by card and situation. The table has the same decisions by card and round."""
    main, *others = measured = [_measure(run) for run in runs]
    common, last = main.by_situation.query(_IS_COMMON), main.last_round
    sides = _sides(common, lang)
    spelt = {
        _label(row, lang): f"{_label(row, lang)} {gap_text(row['win_gain'], row['margin'], row['n'], lang)}"
        for row in records(common)
    }
    answer = [say("study.waiting-method", lang, **runs[0].about(lang))]
    for name, wanted in (("wait", 1), ("reveal", -1), ("unclear", 0)):
        cases = [spelt[label] for label in sides if sides[label] == wanted]
        answer.append(say(f"study.waiting-{name}", lang, cases=or_none(cases, lang)))
    if rare := [_label(row, lang) for row in records(main.by_situation.drop(common.index))]:
        answer.append(say("study.waiting-rare", lang, cases=or_none(rare, lang)))
    answer.append(say("study.waiting-last", lang, gap=gap_text(last["win_gain"], last["margin"], last["n"], lang)))
    answer.append(say("study.waiting-risk", lang, **main.risk))
    for run, other in zip(runs[1:], others, strict=True):
        theirs = _sides(other.by_situation.query(_IS_COMMON), lang)
        against = [label for label, way in theirs.items() if way * sides.get(label, 0) < 0]
        answer.append(say("study.waiting-contrast", lang, **run.about(lang), cases=or_none(against, lang)))
    table = pd.concat([each.by_round for each in measured], ignore_index=True)
    return Finding(tuple(answer), table, _chart(common, lang))


def _chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = figure(say("study.waiting-title", lang), say("study.waiting-axis", lang), height=140 + 24 * len(table))
    chart.add_bar(
        x=(table.win_gain * 100).round(2).tolist(),
        y=[plain(_label(row, lang)) for row in records(table)],
        error_x=error_bars(table, "win_gain", 100),
        hovertext=[f"n = {n}" for n in table.n],
        orientation="h",
    )
    return chart.update_xaxes(zerolinecolor=svg.INK).update_yaxes(autorange="reversed")
