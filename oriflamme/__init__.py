"""Learn, teach and study the card game Oriflamme."""

import lazy_loader

# Most names need pandas, plotly, Numba or the widgets, so each is imported when it is first used. The stub lists them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
