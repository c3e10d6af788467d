"""Learn, teach and study the card game Oriflamme."""

import sys

import lazy_loader

# Most names need pandas, plotly, Numba or the widgets, so each is imported when it is first used. The stub lists them.
_imported, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """A notebook that uses both this package and plotly keeps its charts in an export."""
    found = _imported(name)
    if "plotly" in sys.modules and "ipykernel" in sys.modules:
        from .analysis.exports import keep_charts

        keep_charts()
    return found
