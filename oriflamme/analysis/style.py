"""What all figures share: the board's colours, and text that stays text."""

import html

import plotly.graph_objects as go

from ..drawing import svg

# Okabe-Ito, then greys.
SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#6b604f", "#7a3fc4", "#2a2520", "#aaa18e")


def plain(text: object) -> str:
    """Text for plotly, which reads tags, `$maths$` and `%{fields}`."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def figure(title: str, x: str = "", y: str = "", height: int = 400) -> go.Figure:
    """An empty figure. It has a background of its own, so it reads in either theme, and no plotly template."""
    axis = {"gridcolor": "#e4dac4", "zerolinecolor": svg.LINE, "automargin": True, "ticklabelstandoff": 5}
    return go.Figure(
        layout={
            "template": {"layout": {"autotypenumbers": "strict"}},
            "title": {"text": plain(title), "x": 0.01, "font": {"size": 17}},
            "font": {"family": svg.FONT, "color": svg.INK, "size": 13},
            "paper_bgcolor": svg.PANEL,
            "plot_bgcolor": svg.PANEL,
            "colorway": SERIES,
            "height": height,
            "margin": {"l": 20, "r": 20, "t": 56, "b": 56},
            "hoverlabel": {"namelength": -1},
            "xaxis": {**axis, "title": {"text": plain(x), "standoff": 8}},
            "yaxis": {**axis, "title": {"text": plain(y)}},
        }
    )
