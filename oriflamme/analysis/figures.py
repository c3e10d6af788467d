"""A game's points as figures in plotly's JSON, and what all figures share. The site draws them too, with no library."""

import html
from collections import Counter, defaultdict
from functools import cache
from typing import Any, NamedTuple

from ..drawing import art, svg
from ..engine.names import CARDS, Card
from ..game import Game, Seat
from ..text import say
from ..text.catalogue import catalogue, short_name
from . import point_rows
from .card_lives import Life, Story, story

Figure = dict[str, Any]

_FATES = ("collected", "lost", "lying", "gained")  # A life's lists of points, as they come within a round.
_LANE, _LEAST_LANE = 36, 29  # A card's height, in pixels.
_BAR, _NARROW_BAR = 520, 190  # About the length of the best score's bar on a laptop and on a phone, in pixels.
_ANY_FAMILY = art.Family(svg.SOFT, "#fff", "", "")  # For a legend.
# Early in a game it still reaches far enough for its ticks to be whole points.
_POINTS_AXIS = {"tickformat": "d", "autorangeoptions": {"include": 10}}


def plain(text: object) -> str:
    """Text for plotly, which reads tags, `$maths$` and `%{fields}`."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


@cache
def _glossary(lang: str) -> dict[str, str]:
    terms = {english: catalogue(lang)[key] for key, english in catalogue("en").items() if key.startswith("term.")}
    return terms | {str(card): short_name(card, lang) for card in CARDS}


def worded(text: str, lang: str) -> str:
    """A table's English names in another language, each by itself where a colon parts them. Other text stays.

    >>> worded("Heir: another Heir showing", "fi")
    'Perillinen: toinen Perillinen esillä'
    """
    return ": ".join(_glossary(lang).get(part, part) for part in text.split(": "))


def look() -> dict[str, Any]:
    """A layout with a background of its own, so that it reads in either theme."""
    axis = {"gridcolor": "#e4dac4", "zerolinecolor": svg.LINE, "automargin": True, "ticklabelstandoff": 5}
    return {
        "font": {"family": svg.FONT, "color": svg.INK, "size": 13},
        "paper_bgcolor": svg.PANEL,
        "plot_bgcolor": svg.PANEL,
        "colorway": svg.SERIES,
        "margin": {"l": 20, "r": 20, "t": 56, "b": 56},
        "hoverlabel": {"namelength": -1},
        "xaxis": axis | {"title": {"standoff": 8}},
        "yaxis": axis,
    }


def layout(title: str, x: str = "", y: str = "", height: int = 400) -> dict[str, Any]:
    """The look, with no plotly template."""
    whole: dict[str, Any] = look() | {"template": {"layout": {"autotypenumbers": "strict"}}, "height": height}
    whole["xaxis"]["title"]["text"], whole["yaxis"]["title"] = plain(x), {"text": plain(y)}
    return whole | {"title": {"text": plain(title), "x": 0.01, "font": {"size": 17}}}


def game_layout(title: str, x: str = "", y: str = "", height: int = 300) -> dict[str, Any]:
    """For a chart of one game, whose marks have their steps as `customdata`. `meta` tells that to `chart.js`."""
    margin = {"l": 8, "r": 8, "t": 64, "b": 8}
    return layout(title, x, y, height) | {"margin": margin, "meta": {"steps": True}}


def _name(life: Life, lang: str) -> str:
    kind = life.cell.card.kind
    return plain(say("board.face-down", lang) if kind is Card.UNKNOWN else short_name(kind, lang))


# Each card's life. A family has a plot of its own, with a lane for each card.


class _Mark(NamedTuple):
    x: float
    lane: int
    points: int
    step: int
    hover: str


def _coin(fate: str, family: art.Family) -> Figure:
    fill, edge, ink = {
        "lying": (svg.GOLD, svg.GOLD_EDGE, svg.CARD_INK),
        "collected": (family.colour, svg.GOLD, family.on_colour),
        "gained": (family.colour, family.colour, family.on_colour),
        "lost": (svg.PANEL, svg.SOFT, svg.INK),
    }[fate]
    line = {"color": edge, "width": 2.5 if fate == "collected" else 1.3}
    marker = {"color": fill, "size": 16, "symbol": "square" if fate == "gained" else "circle", "line": line}
    return {"type": "scatter", "mode": "markers+text", "marker": marker, "textfont": {"color": ink, "size": 12}}


def _marks(lives: list[Life], lang: str) -> dict[str, list[_Mark]]:
    """By fate. A card's points of one round and fate make one mark, and a round's marks stand side by side."""
    marks = defaultdict(list)
    for lane, life in enumerate(lives):
        came = [(moment, fate) for fate in _FATES for moment in getattr(life, fate)]
        counts = Counter((moment.round, fate) for moment, fate in came)
        steps = {(moment.round, fate): moment.step for moment, fate in came}
        for (now, fate), count in counts.items():
            beside = [other for other in _FATES if (now, other) in counts]
            x = now + (beside.index(fate) - (len(beside) - 1) / 2) * 0.45
            hover = say("chart.came", lang, round=now, n=count, fate=say(f"fate.{fate}", lang))
            marks[fate].append(_Mark(x, lane, count, steps[now, fate], f"{_name(life, lang)}<br>{hover}"))
    return marks


def _life_line(life: Life, lane: int, family: art.Family, lang: str) -> Figure:
    """It ends in a cross if the card has left the row."""
    cell, name = life.cell, _name(life, lang)
    totals = say("chart.life", lang, earned=cell.earned, lost=cell.lost, lying=cell.card.points)
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": name,
        "x": [life.placed.round - 0.45, life.last.round + 0.45],
        "y": [lane, lane],
        "customdata": [life.placed.step, life.last.step],
        "hovertext": f"{name}<br>{totals}",
        "line": {"color": family.colour, "width": 2.5},
        "marker": {"symbol": ["circle", "circle" if cell.in_row else "x"], "size": [6, 1 if cell.in_row else 10]}
        | {"opacity": 1, "line": {"width": 0}},
    }


def _family_traces(lives: list[Life], family: art.Family, lang: str) -> list[Figure]:
    traces = [_life_line(life, lane, family, lang) for lane, life in enumerate(lives)]
    for fate, marks in _marks(lives, lang).items():
        columns = zip(("x", "y", "text", "customdata", "hovertext"), map(list, zip(*marks, strict=True)), strict=True)
        traces.append(_coin(fate, family) | dict(columns) | {"legendgroup": fate})
    return traces


def _headings(told: Story, player: int, plot: str, rounds: range, lang: str) -> list[Figure]:
    """The player and the score over a family's plot, and by each line its card with what it has earned."""
    family, view = art.families(told.view.players)[player], told.view
    left = {"showarrow": False, "xref": f"x{plot} domain", "x": 0, "xanchor": "left", "yanchor": "bottom"}
    who = {"text": f"<b>{plain(view.players[player])} {view.scores[player]}</b>", "yref": f"y{plot} domain", "y": 1}
    headings = [left | who | {"bgcolor": family.colour, "font": {"color": family.on_colour}}]
    for lane, life in enumerate(told.lives[player]):
        text = _name(life, lang) + (f" <b>+{life.cell.earned}</b>" if life.cell.earned else "")
        place = {"xref": f"x{plot}", "x": life.placed.round - 0.5, "yref": f"y{plot}", "y": lane, "borderpad": 0}
        has_room_before = life.placed.round - rounds.start > 0.6 * len(rounds)
        place |= {"xanchor": "right", "yanchor": "middle", "xshift": -3} if has_room_before else {"yshift": 6}
        headings.append(left | place | {"text": text, "font": {"size": 12}})
    return headings


def points(game: Game, seat: Seat, step: int, lang: str) -> Figure:
    """Each point is marked once, in the round that it came."""
    told, traces = story(game, seat, step), []
    view, lanes = told.view, max(1, told.sheet.columns)
    whole = game_layout(say("chart.points", lang), height=110 + _LANE * lanes)
    rounds = range(game.view(seat, 0).round, view.rules.rounds + 1)
    across = whole["xaxis"] | {"range": [rounds[0] - 0.65, rounds[-1] + 0.65], "tickvals": list(rounds)}
    across |= {"tickangle": 0, "zeroline": False, "automargin": False, "ticklabelstandoff": 0}
    down = {"range": [lanes - 0.65, -0.85], "visible": False}
    whole |= {"annotations": [], "showlegend": True, "grid": {"rows": 1, "columns": len(view.players), "xgap": 0.05}}
    whole["grid"] |= {"pattern": "independent", "ygap": 0.2}
    whole["meta"] |= {"least": 70 + _LEAST_LANE * lanes}  # In less height it scrolls.
    whole["meta"] |= {"stacked": 130 + len(view.players) * (40 + _LANE * lanes)}  # Its height where it is narrow.
    whole["legend"] = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}
    whole["legend"] |= {"font": {"size": 12}, "title": {"text": say("chart.by-round", lang), "font": {"size": 12}}}
    whole["margin"] |= {"b": 46}
    for player, family in enumerate(art.families(view.players)):
        plot = str(player + 1) if player else ""
        whole |= {f"xaxis{plot}": across, f"yaxis{plot}": down}
        whole["annotations"] += _headings(told, player, plot, rounds, lang)
        own = {"xaxis": f"x{plot}", "yaxis": f"y{plot}", "showlegend": False, "hoverinfo": "text"}
        # A plot with no trace wouldn't be drawn.
        traces += [trace | own for trace in _family_traces(told.lives[player], family, lang) or [{"x": [], "y": []}]]
    for fate in ("lying", "collected", "gained", "lost"):
        key = {"name": say(f"fate.{fate}", lang), "legendgroup": fate, "mode": "markers", "x": [None], "y": [None]}
        traces.append(_coin(fate, _ANY_FAMILY) | key)
    return {"data": traces, "layout": whole}


# The scores.


class _Share(NamedTuple):
    points: int
    card: str  # Empty for what belongs to no card.
    step: int
    hover: str

    def label(self, pixels_a_point: float) -> str:
        has_room = svg.length(f"{self.card} {self.points}", 12) <= pixels_a_point * self.points
        return (f"{self.card} " if self.card and has_room else "") + f"<b>{self.points}</b>"


def _shares(told: Story, player: int, lang: str) -> list[_Share]:
    """The parts of a score: what belongs to no card, and then each card's."""

    def source(name: str, amount: int) -> str:
        return f"{say(f'source.{name}', lang, rules=told.view.rules)}: {amount}"

    line = told.sheet.lines[player]
    others = {"start": line.start, "robbed": line.robbed, "corrected": line.corrected}
    shares = [
        _Share(amount, "", told.changed[name][player], source(name, amount))
        for name, amount in others.items()
        if amount
    ]
    for life in (life for life in told.lives[player] if life.cell.earned):
        name, earned = _name(life, lang), life.cell.earned
        hover = "<br>".join([name, *(source(*paid) for paid in life.sources.items())])
        shares.append(_Share(earned, name, life.last_earned, hover))
    return shares


def earnings(game: Game, seat: Seat, step: int, lang: str) -> Figure:
    told, traces = story(game, seat, step), []
    players, most = told.view.players, max(10, *told.view.scores)
    for player, family in enumerate(art.families(players)):
        shares = _shares(told, player, lang)
        edge = {"color": svg.PANEL, "width": 2}
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": plain(players[player]),
                "x": [share.points for share in shares],
                "y": [player] * len(shares),
                "text": [share.label(_BAR / most) for share in shares],
                "meta": {"narrow": [share.label(_NARROW_BAR / most) for share in shares]},
                "customdata": [share.step for share in shares],
                "hovertext": [share.hover for share in shares],
                "hoverinfo": "text",
                "marker": {
                    "color": family.colour,
                    "opacity": [1 if share.card else 0.5 for share in shares],
                    "line": edge,
                },
                "textposition": "inside",
                "textangle": 0,
                "insidetextanchor": "middle",
                "textfont": {"color": [family.on_colour if share.card else svg.CARD_INK for share in shares]},
            }
        )
    whole = game_layout(say("chart.earnings", lang), say("chart.pale", lang), height=120 + 40 * len(players))
    names = [f"{plain(name)} <b>{score}</b>" for name, score in zip(players, told.view.scores, strict=True)]
    whole["xaxis"] |= _POINTS_AXIS
    whole["xaxis"]["title"] |= {"font": {"size": 12}, "standoff": 4}
    whole["uniformtext"] = {"mode": "hide", "minsize": 12}
    whole["yaxis"] |= {"tickvals": list(range(len(names))), "ticktext": names, "range": [len(names) - 0.5, -0.5]}
    whole["yaxis"] |= {"zeroline": False, "showgrid": False}
    return {"data": traces, "layout": whole | {"barmode": "relative", "bargap": 0.12, "showlegend": False}}


def race(game: Game, seat: Seat, step: int, lang: str) -> Figure:
    rows, traces = point_rows.scores(game, seat, step), []
    for player, family in zip(game.players, art.families(game.players), strict=True):
        scores = [row.score for row in rows if row.player == player]
        sizes = [9 * (score != before) for before, score in zip([None, *scores], scores, strict=False)]
        line = {"color": family.colour, "shape": "hv", "width": 2.5}
        trace = {"type": "scatter", "mode": "lines+markers", "name": plain(player), "line": line}
        marker = {"symbol": family.symbol, "size": sizes, "opacity": 1}
        steps = list(range(len(scores)))
        traces.append({**trace, "x": steps, "customdata": steps, "y": scores, "marker": marker})
    starts = dict(sorted({row.round: row.step for row in reversed(rows)}.items()))
    whole = game_layout(say("chart.race", lang), say("board.round", lang), say("chart.points-axis", lang))
    whole["xaxis"] |= {"tickvals": list(starts.values()), "ticktext": list(starts), "rangemode": "nonnegative"}
    whole["yaxis"] |= _POINTS_AXIS | {"rangemode": "tozero"}
    return {"data": traces, "layout": whole | {"hovermode": "x unified"}}
