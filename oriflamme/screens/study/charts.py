"""A chart or a table that follows a board."""

import json
from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any

from ...drawing import picture
from ...drawing.markup import block, escape, paragraph, table
from ..screen import Screen
from ..stage import Stage


def figure_json(figure: Any) -> Mapping[str, Any]:
    """A plotly figure as plotly.js takes it."""
    return dict(json.loads(figure.to_json()))


class FollowerScreen(Screen):
    """Shows `draw(game, seat, step)`, a figure or a DataFrame, for the line, seat and step of another stage."""

    def __init__(self, stage: Stage, followed: Stage, draw: Callable[..., Any]) -> None:
        super().__init__(stage)
        self.followed = followed
        self.draw = draw
        self._drawn: tuple[object, ...] = ()
        self._figure: Mapping[str, Any] | None = None
        self._table = ""
        self.redraw()

    def _wanted(self) -> tuple[object, ...]:
        sitting = self.followed.screen.sitting
        return (sitting.game, sitting.seat, sitting.step) if sitting else ()

    def is_behind(self) -> bool:
        return self._wanted() != self._drawn

    def redraw(self) -> None:
        """If drawing fails, nothing older is left on show."""
        self._drawn, self._figure, self._table, self.notice = self._wanted(), None, "", ""
        if not self._drawn:
            return
        result = self.draw(*self._drawn, **({"lang": self.lang} if "lang" in signature(self.draw).parameters else {}))
        if hasattr(result, "itertuples"):
            rows = (map(escape, row) for row in result.itertuples(index=False))
            self._table = block("scroll", table(map(str, result.columns), rows))
        elif result is not None:
            self._figure = figure_json(result)

    def figure(self) -> Mapping[str, Any] | None:
        return self._figure

    def form(self) -> str:
        return self._table

    def stored(self) -> str:
        sitting = self.followed.screen.sitting
        if not (self._figure and sitting):
            return self._table
        title = self._figure["layout"].get("title", {}).get("text", "")
        compact = picture.image(picture.picture(sitting.view(), self.lang).chart, self.say("chart.compact"))
        return paragraph(self.say("app.chart-here", title=title)) + compact
