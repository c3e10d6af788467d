"""The stepper as a widget, whose game, seat and step can be set from code, and what follows it."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any

import ipywidgets
import traitlets
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets.widgets.interaction import show_inline_matplotlib_plots

from ..analysis import exports
from ..drawing import pages
from ..drawing.markup import element, script_json
from ..engine.view import ALL, TABLE
from ..game import Game, Seat
from ..text import say
from ..ui import scripts, widgets
from ..ui.analyse.linked_chart import FollowerScreen, figure_json, rows_html
from ..ui.widgets import Source, Widget
from .window import Layout, Window, WithFallback

Proposal = Mapping[str, Any]


def _seat_name(game: Game, seat: int) -> str:
    return {TABLE: "table", ALL: "all"}.get(seat) or game.players[seat]


def _as_html(output: Mapping[str, Any]) -> str:
    data = output.get("data") or {"text/plain": output["text"]}
    if "text/html" in data or "image/svg+xml" in data:
        return str(data.get("text/html") or data["image/svg+xml"])
    if "image/png" in data:
        return element("img", src=f"data:image/png;base64,{data['image/png']}", alt=data.get("text/plain"))
    return element("pre", data.get("text/markdown") or data.get("text/plain", ""))


class Stepper(Window):
    __doc__ = widgets.stepper.__doc__

    game = traitlets.Any()
    seat = traitlets.Any("table")
    step = traitlets.Int().tag(sync=True)  # For `jslink` alone. The page and the kernel tell each other by the channel.

    def __init__(
        self,
        game: Source | None = None,
        seat: Seat = "table",
        step: int = 0,
        lang: str | None = None,
        *,
        charts: bool = False,
        layout: Layout = None,
    ) -> None:
        self._charts = charts
        super().__init__(widgets.stepper(game, seat, step, lang, charts=charts), layout)
        super().send_state("step")

    def send_state(self, key: Any = None) -> None:
        if key != "step":
            super().send_state(key)

    def set_state(self, sync_data: Mapping[str, Any]) -> None:
        """A page's word of the step may be older than the channel's."""

    def on_show(self) -> dict[str, object]:
        screen, session = self.controller.screen, self.controller.screen.session
        game, seat = (session.game, _seat_name(session.game, session.seat)) if session else (None, "table")
        return super().on_show() | {"game": game, "seat": seat, "step": screen.step}

    @traitlets.validate("game")
    def _check_game(self, proposal: Proposal) -> Game | None:
        return None if proposal["value"] is None else widgets.game_of(proposal["value"])

    @traitlets.validate("seat")
    def _check_seat(self, proposal: Proposal) -> str:
        """Before a room, only a click on the board itself shows a hand."""
        if (session := self.controller.screen.session) is None:
            return "table"
        seat = session.game.seat_index(proposal["value"])
        return _seat_name(session.game, TABLE if session.presenting and seat != session.seat else seat)

    @traitlets.validate("step")
    def _check_step(self, proposal: Proposal) -> int:
        steps, step = len(self.controller.frames), int(proposal["value"])
        return max(0, min(step + steps if step < 0 else step, steps - 1))

    @traitlets.observe("game", "seat", "step")
    def _show(self, change: Mapping[str, Any]) -> None:
        name, wanted = change["name"], getattr(self, change["name"])
        with self.channel.lock:
            screen = self.controller.screen
            if wanted == self.on_show()[name]:
                return
            if name == "game":
                self._open(wanted)
            elif name == "step":
                screen.go(wanted)
            elif screen.session:
                screen.session.seat = screen.session.game.seat_index(wanted)
            screen.forget()
            self.controller.refresh()

    def _open(self, game: Game | None) -> None:
        """The seat and the step stay, where this game has them. Go back leads to the last moves or notes made here."""
        left, players = self.controller.screen, game.players if game else ()
        seat = self.seat if self.seat in ("all", *players) else "table"
        screen = widgets.stepper(game, seat, charts=self._charts).first(self.controller)
        screen.go(self.step if game else 0)
        screen.back = left if left.unsaved or (left.session and left.session.on_side_line) else left.back
        self.controller.show(screen)

    def exported(self, stored: str) -> str:
        if (session := self.controller.screen.session) is None:
            return stored
        page = pages.game_page(session.game.record, session.seat, self.lang, session.step)
        given = script_json([session.game.title or say("page.untitled", self.lang), page])
        script = scripts.read("jupyter", "slide.js", "export.js") + f"bringAlive(...{given});"
        return f"<div>{stored}</div><script>{{{script}}}</script>"

    def follow(self, draw: Callable[..., Any], *, layout: Layout = None) -> "Follower":
        """A widget that shows `draw(game, seat, step)` anew as this stepper moves.

        That may return, print or display whatever a cell could. `seat` is a number, which all of our functions take.
        """
        return Follower(self, draw, layout)


class Follower(WithFallback, ipywidgets.VBox):  # type: ignore[misc]
    """A chart or a plain table is redrawn in place, in a window. All else goes to an output."""

    def __init__(self, stepper: Stepper, draw: Callable[..., Any], layout: Layout) -> None:
        self.lang, self._followed, self._outputs = stepper.lang, stepper.controller, list[dict[str, Any]]()
        shown = wraps(draw)(partial(self._shown, draw))
        self.window = Window(Widget(lambda controller: FollowerScreen(controller, self._followed, shown), self.lang))
        self.output = ipywidgets.Output(outputs=self._outputs)
        super().__init__(layout, children=[self.window, self.output], _dom_classes=["ori-host"])
        self._followed.followers.append(self._catch_up)

    def _shown(self, draw: Callable[..., Any], *given: object, **named: object) -> object:
        """What the window is to show of `draw`'s result. The rest is kept for the output."""
        with capture_output() as captured:
            result = draw(*given, **named)
            show_inline_matplotlib_plots()
            is_plain_table = hasattr(result, "itertuples") and result.index.tolist() == list(range(len(result)))
            if hasattr(result, "to_plotly_json"):
                result = figure_json(result)
            elif is_plain_table and result.index.name is None:
                result = rows_html(result.columns, result.itertuples(index=False))
            elif result is not None:
                result = display(result)  # type: ignore[no-untyped-call]
        printed = captured.stdout + captured.stderr
        self._outputs = [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
        for shown in captured.outputs:
            output = {"output_type": "display_data", "data": shown.data, "metadata": shown.metadata or {}}
            self._outputs += [] if output in self._outputs else [output]  # matplotlib shows a returned figure itself.
        return result

    def _catch_up(self) -> None:
        screen = self.window.controller.screen
        if isinstance(screen, FollowerScreen) and screen.is_behind:
            self._outputs = []
            try:
                with self.window.channel.lock:
                    screen.follow()
            finally:
                self.output.outputs = self._outputs

    def stored(self) -> str:
        return "".join(str(_as_html(output)) for output in self._outputs) + self.window.stored()

    def exported(self, stored: str) -> str:
        figure = self.window.controller.screen.figure()
        return exports.chart_html(figure) if figure else stored

    def close(self) -> None:
        if self.comm:
            self._followed.followers.remove(self._catch_up)
            for part in (self.window, self.output, self.output.layout):
                part.close()
        super().close()
