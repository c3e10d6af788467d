"""A chart or a table that follows a board, and a board with a chart of its own."""

import json
from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import Any

from ...analysis import figures
from ...drawing import picture
from ...drawing.markup import Html, block, paragraph, table
from ...records.score_sheet import sheet_at
from ..screen import Controller, Screen
from ..stepper import StepperScreen

_CHARTS = {"points": figures.points, "earnings": figures.earnings, "race": figures.race}


def rows_html(columns: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    return Html(block("scroll", table(map(str, columns), (map(str, row) for row in rows))))


def figure_json(figure: Any) -> Mapping[str, Any]:
    """A plotly figure as plotly.js takes it."""
    return dict(json.loads(figure.to_json()))


class ChartedScreen(StepperScreen):
    """A stepper with one of the game's charts, as far as the step on show."""

    chart = "points"

    def _choose(self, chart: str) -> None:
        self.chart = chart

    def tools(self) -> str:
        names = {name: self.say(f"chart.{name}") for name in _CHARTS}
        return (
            block("which-chart", self.select("chart.which", "chart", names, self.chart, self._choose)) + super().tools()
        )

    def figure(self) -> Mapping[str, Any]:
        """The list names the chart, so its title's room goes to the marks."""
        figure = _CHARTS[self.chart](self.session.game, self.session.seat, self.step, self.lang)
        layout = figure["layout"]
        del layout["title"]
        has_headings = self.chart == "points"
        layout["margin"]["t"] = 24 if has_headings else 8
        layout["showlegend"] = has_headings  # The board itself tells which colour is whose.
        return figure

    def forget(self) -> bool:
        """The chart belongs to the step, so every step has the screen rendered anew."""
        super().forget()
        return True


class FollowerScreen(Screen):
    """Shows `draw(game, seat, step)`, a figure's JSON or `Html`, for another controller's line, seat and step."""

    def __init__(self, controller: Controller, followed: Controller, draw: Callable[..., Any]) -> None:
        super().__init__(controller)
        self.followed = followed
        self.draw = draw
        self._drawn: tuple[object, ...] = ()
        self._figure: Mapping[str, Any] | None = None
        self._html = ""
        self.redraw()

    def _wanted(self) -> tuple[object, ...]:
        session = self.followed.screen.session
        return (session.game, session.seat, session.step) if session else ()

    @property
    def is_behind(self) -> bool:
        return self._wanted() != self._drawn

    def follow(self) -> None:
        if self.is_behind:
            self.controller.run(self.redraw)

    def redraw(self) -> None:
        """If drawing fails, nothing older is left on show."""
        self._drawn, self._figure, self._html, self.notice = self._wanted(), None, "", ""
        if not self._drawn:
            return
        result = self.draw(*self._drawn, **({"lang": self.lang} if "lang" in signature(self.draw).parameters else {}))
        if isinstance(result, Html):
            self._html = result
        else:
            self._figure = result

    def pick(self, what: str) -> None:
        """A click on a mark, which names a step."""
        self.followed.screen.go(int(what))
        self.followed.screen.forget()
        self.followed.refresh()

    def figure(self) -> Mapping[str, Any] | None:
        return self._figure

    def form(self) -> str:
        return self._html

    def stored(self) -> str:
        session = self.followed.screen.session
        if not (self._figure and session):
            return self._html
        title = self._figure["layout"].get("title", {}).get("text", "")
        compact = picture.sheet_image(sheet_at(session.game.record, session.seat, session.step), self.lang)
        return paragraph(self.say("app.chart-here", title=title)) + compact
