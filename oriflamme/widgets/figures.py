"""Live plotly figures, with something to store in their place."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import ipywidgets
import pandas as pd
import plotly.graph_objects as go

from ..drawing import picture
from ..drawing.markup import block, escape, paragraph, table
from ..text import say
from .table import Table
from .window import Window, not_live


class Stored(ipywidgets.VBox):  # type: ignore[misc]
    """A box of widgets that leaves readable HTML, the same on every run, in a saved notebook."""

    def stored(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": self.stored()}


class Canvas(ipywidgets.VBox):  # type: ignore[misc]
    """Shows one figure after another in the same `FigureWidget`, so nothing flashes."""

    def __init__(self) -> None:
        super().__init__(layout={"max_width": "1000px"})
        self.figure: go.FigureWidget | None = None

    def show(self, figure: go.Figure | None) -> None:
        if figure is None:
            self.children: tuple[object, ...] = ()
            return
        if self.figure is None:
            self.figure = go.FigureWidget(figure)
            self.figure._config = {**self.figure._config, "responsive": True}
        else:
            if [trace.type for trace in self.figure.data] != [trace.type for trace in figure.data]:
                self.figure.data = ()
                self.figure.add_traces(figure.data)
            with self.figure.batch_update():
                for old, new in zip(self.figure.data, figure.data, strict=True):
                    old.update(new.to_plotly_json(), overwrite=True)
                self.figure.layout.update(figure.layout.to_plotly_json())
        self.children = (self.figure,)


class Follower(Stored):
    """A chart or a table that keeps to a stepper's line, seat and step."""

    def __init__(self, window: Window, draw: Callable[..., go.Figure | pd.DataFrame]) -> None:
        self.window, self.draw = window, draw
        self.canvas, self.table = Canvas(), ipywidgets.HTML()
        super().__init__([self.canvas, self.table])
        self._shown: object = None
        window.observe(self._update, ["step", "scene"])
        self._update()

    def _update(self, _: object = None) -> None:
        screen = self.window.screen
        wanted = (
            (screen.game, screen.seat, min(self.window.step, screen.game.steps - 1))
            if isinstance(screen, Table)
            else None
        )
        if wanted == self._shown:
            return
        self._shown = wanted
        speaks = "lang" in signature(self.draw).parameters
        result = wanted and self.draw(*wanted, **({"lang": self.window.lang} if speaks else {}))
        is_table = isinstance(result, pd.DataFrame)
        self.canvas.show(None if is_table else result)
        self.table.value = _table_html(result) if isinstance(result, pd.DataFrame) else ""

    def stored(self) -> str:
        screen, lang = self.window.screen, self.window.lang
        if self.table.value or not self.canvas.figure or not isinstance(screen, Table):
            return not_live(lang) + str(self.table.value)
        title = self.canvas.figure.layout.title.text
        drawn = picture.image(picture.picture(screen.view(), lang).chart, say("chart.compact", lang))
        return not_live(lang) + paragraph(say("app.chart-here", lang, title=title)) + drawn


def _table_html(frame: pd.DataFrame) -> str:
    return block("scroll", table(map(str, frame.columns), (map(escape, row) for row in frame.itertuples(index=False))))
