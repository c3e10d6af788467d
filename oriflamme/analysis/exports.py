"""Charts that survive `jupyter nbconvert`, which drops plotly's own output. They need no network there.

The HTML is the same on every run from the top, so a notebook that holds it passes nbval.
"""

import os
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from ..progress_bars import request

LIGHT = "ORIFLAMME_LIGHT_OUTPUTS"  # Set in the environment, it keeps all scripts out of a notebook's outputs.
CONFIG = {"displaylogo": False, "modeBarButtonsToRemove": ["sendChartToCloud", "lasso2d", "select2d"]}
_first: dict[str, object] = {}  # The cell that holds plotly.js for the whole notebook, and its run that last gave it.


def are_wanted() -> bool:
    """Is a cell being run, whose outputs may be exported?"""
    return request().get("msg_type") == "execute_request" and LIGHT not in os.environ


def plotly_js() -> str:
    return (resources.files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")


def _library() -> str:
    """The kernel's first chart brings it, and does so again whenever its cell is run again."""
    run = request()["msg_id"]
    cell = request()["metadata"].get("cellId", run)
    if _first.setdefault("cell", cell) != cell or _first.get("run") == run:
        return ""
    _first["run"] = run
    return f"<script>{plotly_js()}</script>"


def chart_html(figure: Mapping[str, Any]) -> str:
    from plotly.io.json import to_json_plotly
    from plotly.offline import get_plotlyjs_version

    given = to_json_plotly([{**figure, "config": CONFIG}, get_plotlyjs_version()], engine="json")
    script = (resources.files(__package__) / "static" / "chart.js").read_text(encoding="utf-8")
    return f"{_library()}<div></div><script>({script})(...{given})</script>"


@cache
def keep_charts() -> None:
    """Give each plotly figure in this kernel its HTML too, unless the user has chosen another renderer."""
    import plotly.io as pio
    from plotly.io.base_renderers import MimetypeRenderer, PlotlyRenderer

    class Exported(MimetypeRenderer):  # type: ignore[misc]
        def to_mimebundle(self, fig_dict: dict[str, Any]) -> dict[str, str]:
            return {"text/html": chart_html(fig_dict)} if are_wanted() else {}

    if pio.renderers.default in ("plotly_mimetype", "vscode"):  # Its own choices in JupyterLab and in VS Code.
        pio.renderers["oriflamme"], pio.renderers["oriflamme_export"] = PlotlyRenderer(CONFIG), Exported()
        pio.renderers.default = "oriflamme+oriflamme_export"
