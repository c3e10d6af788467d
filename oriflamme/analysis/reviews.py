"""A player's game, reviewed: a DataFrame of the decisions, and a chart of the winning chances."""

from collections.abc import Iterable

import pandas as pd
import plotly.graph_objects as go

from ..bots.advice import Z
from ..bots.judging import PLAYOUTS, Judgement, judge
from ..bots.progress import interruptible
from ..bots.reasons import of_judgement, of_luck
from ..drawing.svg import SERIES
from ..game import Game, Seat, check_game
from ..text import OriflammeError, language, say
from ..text.narration import decision_label
from .estimates import win_columns
from .style import figure, plain

_COLUMNS = ["step", "round", "move", "verdict", "win", "low", "high", "playouts"]
_COLUMNS += ["best", "best_win", "cost", "cost_margin", "points_cost", "equal", "decided", "luck", "decision", "reason"]


@interruptible()
def review(game: Game, player: Seat, seed: int = 0, playouts: int = PLAYOUTS) -> pd.DataFrame:
    """A row for each of a player's decisions, judged on what that player could know then.

    `verdict` is best, close (within the noise), mistake, forced, or unknown where the record lacks the player's
    own cards. `cost` is the winning chance given up, with half its 95% interval in `cost_margin`. `equal` says that
    it is within that margin, and `decided` that no move could change the outcome. `luck` is how the chance then moved,
    up to the player's next decision, by no choice of the player's. `decision` is the move in words, with its cards.
    """
    check_game(game)
    if (seat := game.seat_index(player)) < 0:
        raise OriflammeError("player", word=player, choices=game.players)
    return table_of(judge(game.record.history, seat, seed, playouts))


def table_of(judgements: Iterable[Judgement]) -> pd.DataFrame:
    rows, lang = [], language(None)
    for item in judgements:
        row: dict[str, object] = {"step": item.step, "round": item.view.round}
        row |= {"move": str(item.move), "verdict": item.verdict}
        row |= {"decision": decision_label(item.view, item.move, lang)}
        if item.made and item.best:
            row |= win_columns(item.made.win)
            row |= {"playouts": item.made.win.n, "best": str(item.best.move), "best_win": item.best.win.mean}
            row |= {"cost": item.cost, "cost_margin": Z * item.error}
            row |= {"points_cost": item.best.points.mean - item.made.points.mean}
            row |= {"luck": item.luck}
        told = of_judgement(item, lang), of_luck(item, lang)
        rows.append(row | {"equal": item.equal, "decided": bool(item.decided), "reason": " ".join(filter(None, told))})
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"luck": "float64"})


def review_chart(table: pd.DataFrame, lang: str | None = None) -> go.Figure:
    """The winning chances in a `review`, with the better move's above each mistake."""
    lang = language(lang)
    chart = figure(say("review.chart", lang), say("board.round", lang), say("hint.chance", lang), 340)
    judged, mistakes = table[table.verdict != "unknown"], table[table.verdict == "mistake"]
    chart.add_scatter(
        x=judged.step.tolist(),
        y=judged.win.tolist(),
        error_y={"array": (judged.high - judged.win).tolist(), "arrayminus": (judged.win - judged.low).tolist()},
        text=[
            plain(say("review.hover", lang, move=move, verdict=say(f"verdict.{verdict}", lang), n=int(n)))
            for move, verdict, n in zip(
                judged.get("decision", judged.move), judged.verdict, judged.playouts, strict=True
            )
        ],
        name=say("review.played", lang),
        mode="lines+markers",
    )
    chart.add_scatter(
        x=mistakes.step.tolist(),
        y=mistakes.best_win.tolist(),
        name=say("review.better", lang),
        mode="markers",
        marker={"symbol": "triangle-up", "size": 13, "color": SERIES[4]},
    )
    unknown = table[table.verdict == "unknown"].step.tolist()
    marker = {"symbol": "x", "color": SERIES[6]}
    chart.add_scatter(x=unknown, y=[0] * len(unknown), name=say("verdict.unknown", lang), mode="markers", marker=marker)
    starts = table.groupby("round").step.min()
    chart.update_xaxes(tickvals=starts.tolist(), ticktext=starts.index.tolist())
    return chart.update_yaxes(range=[-0.04, 1.04], tickformat=".0%")
