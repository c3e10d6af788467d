"""A chart or a table that follows a board."""

import json
from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import Any

from ...drawing import picture
from ...drawing.markup import block, escape, paragraph, table
from ..screen import Screen
from ..stage import Stage


class Html(str):
    """A drawing that is shown as it is."""


def rows_html(columns: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    return Html(block("scroll", table(map(str, columns), (map(escape, row) for row in rows))))


def figure_json(figure: Any) -> Mapping[str, Any]:
    """A plotly figure as plotly.js takes it."""
    return dict(json.loads(figure.to_json()))


class FollowerScreen(Screen):
    """Shows `draw(game, seat, step)`, a figure, a DataFrame or `Html`, for another stage's line, seat and step."""

    def __init__(self, stage: Stage, followed: Stage, draw: Callable[..., Any]) -> None:
        super().__init__(stage)
        self.followed = followed
        self.draw = draw
        self._drawn: tuple[object, ...] = ()
        self._figure: Mapping[str, Any] | None = None
        self._html = ""
        self.redraw()

    def _wanted(self) -> tuple[object, ...]:
        sitting = self.followed.screen.sitting
        return (sitting.game, sitting.seat, sitting.step) if sitting else ()

    def follow(self) -> None:
        if self._wanted() != self._drawn:
            self.stage.run(self.redraw)

    def redraw(self) -> None:
        """If drawing fails, nothing older is left on show."""
        self._drawn, self._figure, self._html, self.notice = self._wanted(), None, "", ""
        if not self._drawn:
            return
        result = self.draw(*self._drawn, **({"lang": self.lang} if "lang" in signature(self.draw).parameters else {}))
        if isinstance(result, Html):
            self._html = result
        elif hasattr(result, "itertuples"):
            self._html = rows_html(result.columns, result.itertuples(index=False))
        elif result is not None:
            self._figure = figure_json(result)

    def figure(self) -> Mapping[str, Any] | None:
        return self._figure

    def form(self) -> str:
        return self._html

    def stored(self) -> str:
        sitting = self.followed.screen.sitting
        if not (self._figure and sitting):
            return self._html
        title = self._figure["layout"].get("title", {}).get("text", "")
        compact = picture.image(picture.picture(sitting.view(), self.lang).chart, self.say("chart.compact"))
        return paragraph(self.say("app.chart-here", title=title)) + compact
