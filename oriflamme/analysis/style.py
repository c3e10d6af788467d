"""What all figures share: the board's colours, words in the page's language, and text that stays text."""

import html
from functools import cache
from typing import Any

import plotly.graph_objects as go

from ..drawing import svg
from ..engine.names import CARDS
from ..text.catalogue import catalogue, short_name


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


def figure(title: str, x: str = "", y: str = "", height: int = 400) -> go.Figure:
    """An empty figure, with no plotly template."""
    heading = {"text": plain(title), "x": 0.01, "font": {"size": 17}}
    layout = look() | {"template": {"layout": {"autotypenumbers": "strict"}}, "title": heading, "height": height}
    return go.Figure(layout=layout).update_layout(xaxis_title_text=plain(x), yaxis_title_text=plain(y))
