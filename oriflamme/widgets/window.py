"""The anywidget, and the base of the screens that it shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..bots import progress
from ..drawing import film
from ..drawing.markup import block, button, element, escape, paragraph
from ..drawing.pages import static
from ..drawing.picture import rule_chip
from ..text import OriflammeError, language, say

_STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True)
class Click:
    """What the browser sends: the button's argument, every field's value, and an uploaded file."""

    arg: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    upload: bytes = b""


def not_live(lang: str) -> str:
    """The line above a stored output."""
    style = "padding: 4px 10px; border-left: 4px solid #7a3fc4; font-weight: bold"
    return element("p", escape(say("app.not-live", lang)), style=style)


class Screen:
    """What a window shows. A button with the act "some-thing" calls `on_some_thing`."""

    public = True  # Nothing on show is hidden from the table.
    stepping = True  # The step controls are of use.

    def __init__(self, window: "Window") -> None:
        self.window = window
        self.lang = window.lang
        self.back: Screen | None = None  # The screen that the Back button returns to.
        self.dialog = ""  # These two last until the next click or step. A dialog outlasts an error.
        self.notice = ""
        self._confirmed: Callable[[], object] | None = None

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    def button(self, key: str, act: str, arg: object = None, **more: Any) -> str:
        return button(self.say(key), act, arg, **more)

    def frames(self) -> Sequence[film.Frame]:
        return ()

    def top(self) -> str:
        return ""

    def tools(self) -> str:
        return ""

    def form(self) -> str:
        """What always stands below the board."""
        return ""

    def overlay(self) -> dict[str, object] | None:
        """Parts of one step's frame to replace, while a move is half made."""
        return None

    def stored(self) -> str:
        """What a notebook keeps of this screen: HTML that reads without a kernel, and is the same on every run."""
        return self.top()

    def forget(self) -> bool:
        """Drop whatever belonged to the step that was on show. Returns whether there was any."""
        had = bool(self.dialog or self.notice)
        self.dialog = self.notice = ""
        self._confirmed = None
        return had

    @property
    def asking(self) -> bool:
        return self._confirmed is not None

    def ask(self, question: str, yes: str, then: Callable[[], object]) -> None:
        """Do something only after a second, deliberate click."""
        self._confirmed = then
        buttons = block("buttons", self.button("app.cancel", "cancel", main=True), self.button(yes, "confirm"))
        self.dialog = block("box", paragraph(question, "prompt"), buttons)

    def on_confirm(self, click: Click) -> None:
        then, self._confirmed = self._confirmed, None
        if then:
            then()

    def on_cancel(self, click: Click) -> None:
        self.forget()

    def on_back(self, click: Click) -> None:
        if self.back:
            self.back.forget()
            self.window.show(self.back, -1)

    def explain(self, error: OriflammeError) -> str:
        rule = block("rules", rule_chip(error.rule, self.lang, shown=True)) if error.rule is not None else ""
        return block("bad", paragraph(error.cause(self.lang)), rule)

    def handle(self, act: str, click: Click) -> None:
        answer = getattr(self, f"on_{act.replace('-', '_')}", None)
        if answer is None:  # A second click on a button of the screen before this one.
            return
        dialog = "" if self.asking else self.dialog
        self.dialog = self.notice = ""
        if act != "confirm":
            self._confirmed = None
        try:
            answer(click)
        except OriflammeError as error:
            self.dialog, self.notice = dialog, self.explain(error)


class Window(anywidget.AnyWidget):  # type: ignore[misc]
    """Sends a screen's frames ahead, so that stepping needs no kernel, and passes clicks back to the screen."""

    _esm = static("player.js") + (_STATIC / "window.js").read_text(encoding="utf-8")
    _css = static("player.css") + (_STATIC / "window.css").read_text(encoding="utf-8")

    shell = traitlets.Unicode().tag(sync=True)
    film: Any = traitlets.Dict({"parts": [], "frames": []}).tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    step = traitlets.Int().tag(sync=True, echo_update=False)

    screen: Screen

    def __init__(self, lang: str | None) -> None:
        self.lang = language(lang)
        self._go: int | None = None
        self._play = False
        self._handling = False
        super().__init__(shell=film.shell(self.lang))
        self.on_msg(self._receive)

    @traitlets.validate("step")
    def _within_film(self, proposal: Mapping[str, int]) -> int:
        steps, step = len(self.film["frames"]), proposal["value"]
        return max(0, min(step + steps if step < 0 else step, steps - 1))

    @traitlets.observe("step")
    def _stepped(self, _: object) -> None:
        if not self._handling and self.screen.forget():
            self.refresh()

    def show(self, screen: Screen, step: int = 0, *, play: bool = False) -> None:
        self.screen = screen
        self.go(step, play=play)
        if not self._handling:
            self.refresh()

    def go(self, step: int, *, play: bool = False) -> None:
        """Move to a step at the next refresh, and if `play`, autoplay from there."""
        self._go, self._play = step, play

    def download(self, name: str, media_type: str, content: str) -> None:
        self.send({"name": name, "type": media_type, "content": content})

    def click(self, act: str, arg: object = "", upload: bytes = b"", /, **fields: str) -> None:
        """Do what a click in the browser does."""
        self._handling = True
        try:
            with progress.watched_by(self._report):
                self.screen.handle(act, Click(str(arg), fields, upload))
        except KeyboardInterrupt:
            self.screen.notice = paragraph(say("app.stopped", self.lang), "box")
        except Exception as error:
            self.screen.notice = block("bad", paragraph(say("app.failed", self.lang, problem=type(error).__name__)))
            raise
        finally:
            self.refresh()

    def _receive(self, _: object, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        self.step = message["step"]
        self.click(message["act"], message["arg"], bytes(buffers[0]) if buffers else b"", **message["fields"])

    def _report(self, done: int, total: int) -> None:
        words = say("app.working" if total else "bots.compiling", self.lang)
        bar = element("progress", value=done if total else None, max=total or None)
        self.scene = {**self.scene, "panel": block("box", paragraph(words), bar), "go": None, "busy": True}

    def refresh(self) -> None:
        screen, self._handling = self.screen, True
        try:
            with self.hold_sync():
                self.film = film.pack(screen.frames(), self.lang)
                self.step = self.step if self._go is None else self._go
                self.scene = {
                    "top": screen.top(),
                    "tools": screen.tools(),
                    "panel": self._panel(),
                    "overlay": screen.overlay(),
                    "asking": screen.asking,
                    "public": screen.public,
                    "still": not screen.stepping,
                    "go": None if self._go is None else self.step,
                    "play": self._play,
                    "serial": self.scene.get("serial", 0) + 1,  # So that every click is answered.
                }
        finally:
            self._go, self._play, self._handling = None, False, False

    def _panel(self) -> str:
        """The form keeps its place in the HTML whatever stands above it, so its fields keep their typing."""
        asides, form = self.screen.dialog + self.screen.notice, self.screen.form()
        return element("div", asides, class_="ori-asides") + form if asides or form else ""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options)
        return {**data, "text/html": not_live(self.lang) + self.screen.stored()}, metadata
