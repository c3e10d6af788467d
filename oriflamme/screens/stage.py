"""Between a screen and its host: clicks come in, and what has changed on the page goes out."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from ..bots import progress
from ..drawing import film
from ..drawing.markup import block, element, paragraph
from ..sitting.saving import Store
from ..text import say
from .controls import Controls, Handler
from .screen import Screen

Update = dict[str, Any]
"""A scene with its `serial`, and the frames that differ from those of the scene `since`, which is None for all."""


class Host(Protocol):
    """What shows a stage and keeps its files."""

    words: str  # The catalogue's table that has its `working` and `failed`.
    address: str  # Where a shared link leads, if there is such a place.

    @property
    def store(self) -> Store: ...

    def show(self, update: Update) -> None: ...

    def report(self, html: str) -> None:
        """Show how a long click is getting on."""

    def download(self, name: str, media_type: str, content: str) -> None:
        """A zip's content is in Base64, and a PNG's is the SVG to draw."""


@dataclass(frozen=True)
class Click:
    """A control, and the page as it stood when that was used."""

    act: str  # A handler's name, "set" for a field that has changed, or "pick" for the board.
    arg: str
    serial: int
    step: int
    fields: Mapping[str, str] = field(default_factory=dict)
    upload: bytes = b""
    presenting: bool = False


class Stage:
    screen: Screen
    home: Screen  # The one that it opened on.

    def __init__(self, host: Host, lang: str) -> None:
        self.host = host
        self.lang = lang
        self.controls = Controls()
        self.click = Click("", "", 0, 0)  # The one being handled, for its fields.
        self.followers: list[Callable[[], object]] = []  # They hear of every change and step.
        self.serial = 0
        self.phone = False  # A page is narrow, so the frames have that layout too.
        self.frames: list[film.DrawnFrame] = []
        self.scene: dict[str, Any] = {}
        self._heard: set[tuple[int, str, str]] = set()
        self._page_at: tuple[Screen, int] | None = None  # Where the page is known to stand.
        self._refused = 0  # The serial on which a field's change was last refused.
        self._jumped = 0  # The serial that last sent it elsewhere.

    def begin(self, first: "Callable[[Stage], Screen]") -> None:
        """Open on the screen that `first` makes."""
        self._first = first
        self.home = first(self)
        self.show(self.home)
        self.refresh()

    def show(self, screen: Screen) -> None:
        """Change screens. Before a room, the new one starts in the table's view too."""
        screen.forget()
        self.screen = screen
        if self.click.presenting and screen.sitting:
            screen.sitting.present()

    def whole(self) -> Update:
        """All that a page needs, from nothing."""
        return self._update(None, range(len(self.frames)), jump=False, autoplay=False)

    def answer(self, message: Mapping[str, Any], upload: bytes = b"") -> None:
        """Act on one of `link.js`'s messages."""
        if "click" in message:
            self.receive(Click(**message["click"], upload=upload))
        elif "step" in message:
            self.stepped(message["step"], message["serial"])
        elif "narrow" in message:
            self.narrow()
        elif "look" in message:
            self.look()
        elif message["serial"] != self.serial:
            self.host.show(self.whole())

    def receive(self, click: Click) -> None:
        """Act on a click, unless it is a double click's second half, or came too soon to know of a refused field."""
        heard = (click.serial, click.act, click.arg)
        if click.act != "set" and (heard in self._heard or click.serial <= self._refused):
            return
        self._heard = {old for old in self._heard if old[0] >= click.serial} | {heard}
        self.click = click
        if self.screen.sitting:
            self.screen.sitting.presenting = click.presenting
        if self.screen.sitting and self.screen.catch_up():
            self.screen.notice += paragraph(say("app.too-late", self.lang), "small")
            self.refresh()
        else:
            self.run(partial(self._handle, self._handler(click) or self._too_late))

    def _handle(self, handler: Handler) -> None:
        if not self.screen.handle(handler) and self.click.act == "set":
            self._refused = self.serial

    def _handler(self, click: Click) -> Handler | None:
        """What the control does, if it is still there. A click on the board means nothing once that has moved on."""
        if click.serial >= self._jumped:
            self._turn_to(click.step)
        elif click.step != self.screen.step and click.act in ("pick", "play"):
            return None
        if click.act == "pick":
            return partial(self.screen.pick, click.arg)
        if click.act == "set" and click.arg in self.controls.fields:
            return partial(self.controls.fields[click.arg], click.fields[click.arg])
        return self.controls.buttons.get((click.act, click.arg))

    def _too_late(self) -> None:
        self.screen.notice = paragraph(say("app.too-late", self.lang), "box")

    def run(self, work: Handler) -> None:
        """Do some work with its progress on show, and then show the result, whatever has happened."""
        try:
            with progress.watched_by(self._report):
                work()
        except KeyboardInterrupt:
            self.screen.notice = paragraph(say("app.stopped", self.lang), "box")
        except Exception as error:
            failed = say(f"{self.host.words}.failed", self.lang, problem=type(error).__name__)
            self.screen.notice = block("bad", paragraph(failed))
            raise
        finally:
            self.refresh()

    def _report(self, done: int, total: int) -> None:
        words = say(f"{self.host.words}.working" if total else "bots.compiling", self.lang)
        bar = element("progress", value=done if total else None, max=total or None)
        self.host.report(block("box", paragraph(words), bar))

    def stepped(self, step: int, serial: int) -> None:
        """The reader has stepped. That is old news if the page has been sent elsewhere since."""
        if serial >= self._jumped:
            self._turn_to(step)
            self._tell_followers()

    def narrow(self) -> None:
        """A page is too narrow for the wide board."""
        if not self.phone:
            self.phone = True
            self.refresh()

    def look(self) -> None:
        """Other widgets may have stored something. An exercise whose tick has been reset starts afresh."""
        if self.scene["done"] and not self.screen.done:
            self.begin(self._first)
        elif self.screen.catch_up() or self.screen.watches:
            self.refresh()

    def _turn_to(self, step: int) -> None:
        if step != self.screen.step:
            self.screen.go(step)
            self._page_at = self.screen, step
            if self.screen.forget():
                self.refresh()

    def refresh(self) -> None:
        """Render the screen anew, and send what has changed."""
        screen, before = self.screen, self.frames
        self.controls = Controls()
        drawn = partial(film.drawn, lang=self.lang, phone=self.phone)
        self.frames = list(map(drawn, screen.frames()))
        asides, form, overlay = screen.warning() + screen.asides(), screen.form(), screen.overlay()
        self.scene = {
            "top": screen.top(),
            "tools": screen.tools(),
            # The form keeps its place in the HTML whatever stands above it, so its fields keep their typing.
            "panel": element("div", asides, class_="ori-asides") + block("form", form) if asides or form else "",
            "overlay": {"step": screen.step, **drawn(overlay)} if overlay else None,
            "figure": screen.figure(),
            "asking": screen.consent is not None,
            "public": bool(screen.sitting and screen.sitting.public),
            "still": not screen.stepping,
            "dialog": bool(screen.dialog or screen.consent),
            "exercise": screen.is_exercise,
            "charted": screen.has_chart,
            "watches": screen.watches,
            "follows": screen.follows or bool(screen.done),
            "done": screen.done,
            "unsaved": screen.unsaved,
        }
        self.serial += 1
        autoplay = screen.take_autoplay()
        if jump := autoplay or self._page_at != (screen, screen.step):
            self._jumped, self._page_at = self.serial, (screen, screen.step)
        changed = [step for step, frame in enumerate(self.frames) if before[step : step + 1] != [frame]]
        self.host.show(self._update(self.serial - 1, changed, jump=jump, autoplay=autoplay))
        self._tell_followers()

    def _update(self, since: int | None, steps: range | list[int], *, jump: bool, autoplay: bool) -> Update:
        return {
            "serial": self.serial,
            "since": since,
            "scene": self.scene,
            "length": len(self.frames),
            "changed": list(steps),
            "film": film.pack(self.frames[step] for step in steps),
            "step": self.screen.step,
            "jump": jump,
            "autoplay": autoplay,
        }

    def _tell_followers(self) -> None:
        with ExitStack() as stack:  # So that one that fails leaves no other behind.
            for follower in reversed(self.followers):
                stack.callback(follower)
