"""A game's points as interactive figures. Like the DataFrames, each takes a seat and a step."""

import plotly.graph_objects as go

from ..drawing import art, svg
from ..engine.names import ROUNDS
from ..engine.view import View
from ..game import Game, Seat, check_game
from ..text import language, say
from . import points
from .plots import FATES, SOURCE_COLOURS, card_label
from .style import figure, plain

_SYMBOLS = {"collected": "square", "doubled": "diamond", "forfeited": "pentagon", "lost": "hexagon", "left": "octagon"}

# Early in a game it still reaches far enough for its ticks to be whole points.
_POINTS_AXIS = {"tickformat": "d", "autorangeoptions": {"include": 10}}


def _label(view: View, number: int, lang: str) -> str:
    return plain(card_label(view, number, lang))


def _by_card(title: str, x: str, labels: list[str]) -> go.Figure:
    chart = figure(title, x, height=max(300, 150 + 27 * len(labels)))
    order = {"type": "category", "categoryorder": "array", "categoryarray": labels}
    return chart.update_yaxes(**order, range=[len(labels) - 0.4, -0.6], dtick=1).update_layout(showlegend=True)


def points_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """The points that each card held, round by round, coloured by their fate."""
    check_game(game)
    lang, view = language(lang), game.view(seat, step)
    table = points.card_points(game, seat, step)
    table = table.assign(held=table.lying + table.taken).query("held > 0")
    labels = [_label(view, number, lang) for number in table.number.unique()]
    chart = _by_card(say("chart.points", lang), say("board.round", lang), labels)
    for fate, colour in FATES.items():
        if (rows := table[table.fate == fate]).empty:
            continue
        symbol = _SYMBOLS.get(fate, "circle")
        chart.add_scatter(
            x=rows["round"].tolist(),
            y=[_label(view, number, lang) for number in rows.number],
            text=rows.held.tolist(),
            name=say(f"fate.{fate}", lang),
            mode="markers+text",
            marker={"color": colour, "symbol": symbol, "size": 21, "line": {"color": svg.INK, "width": 1}},
            hovertemplate="%{y}<br>" + say("chart.held", lang, round="%{x}", points="%{text}"),
        )
    return chart.update_xaxes(range=[0.5, ROUNDS + 0.5], dtick=1)


def earnings_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """What each card has earned its owner, by source. A player's bars add up to that player's score."""
    check_game(game)
    lang, view = language(lang), game.view(seat, step)
    table = points.ledger(game, seat, step)
    table["seat"] = [view.players.index(player) for player in table.player]
    table["label"] = [
        _label(view, number, lang) if number else plain(say("chart.no-card", lang, player=player))
        for number, player in zip(table.number, table.player, strict=True)
    ]
    labels = table.sort_values(["seat", "number"]).label.unique().tolist()
    chart = _by_card(say("chart.earnings", lang), say("chart.points-axis", lang), labels)
    for source, colour in SOURCE_COLOURS.items():
        if not (sums := table[table.source == source].groupby("label").points.sum()).empty:
            name = say(f"source.{source}", lang)
            chart.add_bar(y=sums.index.tolist(), x=sums.tolist(), name=name, orientation="h", marker_color=colour)
    return chart.update_layout(barmode="relative").update_xaxes(_POINTS_AXIS)


def race_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """The scores, step by step."""
    check_game(game)
    lang, table = language(lang), points.scores(game, seat, step)
    chart = figure(say("chart.race", lang), say("board.round", lang), say("chart.points-axis", lang), 360)
    for player, family in zip(game.players, art.families(game.players), strict=True):
        rows = table[table.player == player]
        sizes = [9 if changed else 0 for changed in rows.score.diff() != 0]
        chart.add_scatter(
            x=rows.step.tolist(),
            y=rows.score.tolist(),
            name=plain(player),
            mode="lines+markers",
            line={"color": family.colour, "shape": "hv", "width": 2.5},
            marker={"symbol": family.symbol, "size": sizes, "opacity": 1},
        )
    starts = table.groupby("round").step.min()
    chart.update_xaxes(tickvals=starts.tolist(), ticktext=starts.index.tolist(), rangemode="nonnegative")
    return chart.update_yaxes(_POINTS_AXIS, rangemode="tozero").update_layout(hovermode="x unified")
