"""The course's look for plotly express."""

import plotly.express as px
import plotly.graph_objects as go

from ..analysis.figures import look
from ..drawing import svg
from ..drawing.svg import SERIES
from ..text import say

_SKY = "#56b4e9"


def install(lang: str) -> None:
    light = [{SERIES[0]: _SKY, _SKY: SERIES[0]}.get(colour, colour) for colour in SERIES]  # Whiskers show on sky blue.
    layout = go.Layout(look(), colorway=light, autotypenumbers="strict", margin_t=36, yaxis_title_standoff=16)
    layout.update(colorscale_sequential=[svg.PANEL, _SKY], separators=say("number.decimal", lang) + "\u00a0")
    px.defaults.template = go.layout.Template(layout=layout)
