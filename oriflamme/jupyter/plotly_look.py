"""plotly express on a course page: the course's look and language, and charts that survive an export to HTML."""

import re
from base64 import b64decode
from typing import Any

import numpy as np
import plotly.express as px
import plotly.graph_objects as go
import plotly.io as pio
from plotly.io.base_renderers import PlotlyRenderer

from ..analysis.figures import look, plain, worded
from ..drawing import svg
from ..drawing.svg import SERIES
from ..progress_bars import request
from ..text import say

_NAME = "oriflamme"
_SKY = "#56b4e9"
_CONFIG = {"displaylogo": False, "modeBarButtonsToRemove": ["sendChartToCloud", "lasso2d", "select2d"]}
_HOVER_LABEL = re.compile(r"(?:^|(?<=<br>))[^=<>]+(?==)")


def _reworded(figure: dict[str, Any], lang: str) -> None:
    """The tables are in English, and plotly reads tags in their text. Players' names are never translated."""
    layout = figure["layout"]
    has_names = any("player=" in trace.get("hovertemplate", "") for trace in figure["data"])

    def value(text: object) -> object:
        return plain(text if has_names else worded(text, lang)) if isinstance(text, str) else text

    def values(holder: dict[str, Any], key: str) -> None:
        if key in holder and not isinstance(holder[key], dict):  # Numbers come packed in a dict.
            holder[key] = [value(item) for item in holder[key]]

    for trace in figure["data"]:
        for key in ("x", "y"):
            values(trace, key)
        if "hovertemplate" in trace:
            name = trace.get("name", "")
            hover = trace["hovertemplate"].replace(f"={name}<br>", f"={value(name)}<br>")
            trace["hovertemplate"] = _HOVER_LABEL.sub(lambda label: worded(label[0], lang), hover)
        trace.update({key: value(trace[key]) for key in ("name", "legendgroup") if key in trace})
    parts = [part for part in layout.values() if isinstance(part, dict)]
    for part in (*parts, layout.get("coloraxis", {}).get("colorbar", {})):
        values(part, "categoryarray")
        if "text" in part.get("title", {}):
            part["title"]["text"] = worded(part["title"]["text"], lang)
    for note in layout.get("annotations", ()):
        label, is_facet, facet = note.get("text", "").partition("=")
        if is_facet:
            note["text"] = f"{worded(label, lang)}: {value(facet)}"
    layout["separators"] = say("number.decimal", lang) + "\u00a0"


def _mark_missing_intervals(figure: dict[str, Any], lang: str) -> None:
    """A mean without its whisker would look certain."""
    for trace in figure["data"]:
        for packed in (trace[axis].get("array") for axis in ("error_x", "error_y") if axis in trace):
            lengths = np.frombuffer(b64decode(packed["bdata"]), packed["dtype"]) if isinstance(packed, dict) else packed
            if (missing := np.isnan(np.array(lengths, float))).any() and "text" not in trace:
                trace |= {"text": np.where(missing, say("chart.too-few", lang), "").tolist(), "cliponaxis": False}
                bar = {"textposition": "outside", "constraintext": "none"}
                trace |= (
                    bar if trace["type"] == "bar" else {"mode": f"{trace['mode']}+text", "textposition": "top center"}
                )


class _Renderer(PlotlyRenderer):  # type: ignore[misc]
    """JupyterLab draws the figure's JSON. nbconvert can't, so a run whose outputs are kept gives HTML beside it."""

    def __init__(self, lang: str) -> None:
        super().__init__(_CONFIG)
        self.lang = lang

    def to_mimebundle(self, fig_dict: dict[str, Any]) -> dict[str, Any]:
        if fig_dict["layout"].get("template", {}).get("layout", {}).get("meta") == _NAME:
            _reworded(fig_dict, self.lang)
            _mark_missing_intervals(fig_dict, self.lang)
        bundle: dict[str, Any] = super().to_mimebundle(fig_dict)
        if request().get("content", {}).get("store_history"):
            cell = request()["metadata"].get("cellId") or object()
            _shared["library_in"] = holder = _shared.get("library_in", cell)
            options = {"full_html": False, "validate": False, "default_height": 450}
            bundle["text/html"] = pio.to_html(fig_dict, _CONFIG, include_plotlyjs=holder == cell, **options)
        return bundle


_shared: dict[str, object] = {}  # The cell whose HTML holds plotly.js for the page. plotly copies its renderers.


def install(lang: str) -> None:
    light = [{SERIES[0]: _SKY, _SKY: SERIES[0]}.get(colour, colour) for colour in SERIES]  # Whiskers show on sky blue.
    layout = go.Layout(look(), meta=_NAME, colorway=light, autotypenumbers="strict", margin_t=36)
    layout.update(colorscale_sequential=[svg.PANEL, _SKY], yaxis_title_standoff=16)
    px.defaults.template = go.layout.Template(layout=layout)
    pio.renderers[_NAME] = _Renderer(lang)
    pio.renderers.default = _NAME
    _shared.clear()
