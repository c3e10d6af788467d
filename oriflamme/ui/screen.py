"""The framework: a screen, and the controller that shows one at a time."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

from .. import progress_bars
from ..drawing import art, frames, svg
from ..drawing.frames import DrawnFrame, Frame, pack
from ..drawing.markup import Html, block, element, paragraph
from ..drawing.picture import rule_chip
from ..game import Game
from ..session.saving import Store
from ..session.secrecy import NeedsConsent
from ..session.session import Session
from ..text import OriflammeError, say
from .controls import Controls, Handler

T = TypeVar("T")
_REDO = art.inline(svg.stroke("M15 4l5 5-5 5M20 9H10a5 5 0 0 0 0 10h3", "currentColor", 2.2))


class Screen:
    """What a controller shows. The methods that return HTML are called anew after every click."""

    is_exercise = False  # It is one of several on a lesson's page, so it is lower, and steps only back and on.
    watches = False  # It shows what other widgets store, so it is rendered anew when they may have.
    cover: "Screen | None" = None  # It is one person's secret, and a page that hasn't asked for it shows this.

    def __init__(self, controller: "Controller", back: "Screen | None" = None) -> None:
        self.controller = controller
        self.lang = controller.lang
        self.back = back  # The screen that leaving returns to.
        # These last until the next click or step, except that a dialog outlasts an error.
        self.dialog: Callable[[], str] | None = None
        self.consent: NeedsConsent | None = None
        self.notice = ""
        self._step = 0

    @property
    def session(self) -> Session | None:
        return None

    @property
    def game_so_far(self) -> Game | None:
        """The game as far as the step on show."""
        return self.session.game.at(self.step) if self.session else None

    @property
    def worksheet(self) -> "tuple[str, Screen] | None":
        """The file of the worksheet that is being put together, and its screen, if that is where this was opened."""
        return self.back.worksheet if self.back else None

    @property
    def step(self) -> int:
        return self._step

    def go(self, step: int) -> None:
        self._step = step

    def take_autoplay(self) -> bool:
        """Should the steps from here play by themselves? It says so once."""
        return False

    @property
    def stepping(self) -> bool:
        """Are the step controls of use?"""
        return True

    @property
    def done(self) -> bool | None:
        """Has the learner done this exercise, now or earlier? None if it is no exercise."""
        return None

    @property
    def unsaved(self) -> bool:
        """Would work be lost if Python stopped now?"""
        return bool(self.back and self.back.unsaved)

    @property
    def keeps_awake(self) -> bool:
        """Should a phone's screen stay lit while this is on show?"""
        return False

    @property
    def follows(self) -> bool:
        """Does it show a file that another page may change?"""
        return False

    def catch_up(self) -> bool:
        """Take in what has been stored elsewhere. Returns whether there was any."""
        return False

    # What is shown

    def frames(self) -> Sequence[Frame]:
        return ()

    def overlay(self) -> Frame | None:
        """A frame to show in place of the step's own, until the reader steps."""
        return None

    def top(self) -> str:
        return ""

    def tools(self) -> str:
        return ""

    def form(self) -> str:
        """What always stands at the foot of the panel."""
        return ""

    def figure(self) -> Mapping[str, Any] | None:
        """A plotly chart, as JSON."""
        return None

    def stored(self) -> str:
        """HTML that stands for this screen where there is no Python, and is the same on every run."""
        return self.top()

    def warning(self) -> str:
        """A failed save, here or on the way here. It stands by the choices until a save succeeds."""
        return self.back.warning() if self.back else ""

    def asides(self) -> str:
        """What the last click has opened."""
        if not self.consent:
            return (self.dialog() if self.dialog else "") + self.notice
        question = " ".join(words(self.lang) for words in self.consent.question)
        is_expected = self.consent.harmless and len(self.consent.answers) == 1
        answers = (
            self.controller.controls.button(answer.label(self.lang), partial(self.confirm, index), main=is_expected)
            for index, answer in enumerate(self.consent.answers)
        )
        cancel = self.button("app.cancel", self.cancel, main=not self.consent.harmless)
        return block("box", paragraph(question, "prompt"), block("buttons", cancel, *answers))

    # Words and controls

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    def heading(self, text: str) -> str:
        return element("h3", text) if text else ""

    def button(self, key: str, handler: Handler | None, **more: Any) -> str:
        return self.controller.controls.button(self.say(key), handler, **more)

    def onward(self, *, main: bool = True) -> str:
        """Continue, which leads to the page's next widget. The page does that by itself."""
        label = self.say("app.continue")
        return element("button", label, type="button", class_="ori-main" if main else None, data_continue=True)

    def undo_and_redo(self, undo: Handler | None, redo: Handler | None) -> str:
        """Neither shows until one can be used. Then both do, so that they keep their places."""
        if not (undo or redo):
            return ""
        label = self.say("tool.redo")
        redoing = self.controller.controls.button("", redo, html=_REDO, title=label, aria_label=label)
        return self.button("tool.undo", undo) + redoing

    def select(
        self,
        key: str,
        name: str,
        options: Mapping[T, str],
        value: T | None = None,
        then: Callable[[T], object] | None = None,
    ) -> str:
        return self.controller.controls.select(self.say(key), name, options, value, then)

    def field(
        self, key: str, name: str, value: object = "", then: Callable[[str], object] | None = None, **more: object
    ) -> str:
        return self.controller.controls.field(self.say(key), name, value, then, **more)

    # Clicks

    def handle(self, handler: Handler) -> bool:
        """Do what a click asks, or put a question. Returns False, with the error explained, if it is refused."""
        dialog, consent = self.dialog, self.consent
        self.dialog, self.notice = None, ""
        try:
            handler()
        except NeedsConsent as needed:
            self.consent = needed
        except OriflammeError as error:
            rule = "" if error.rule is None else rule_chip(error.rule, error.rules, self.lang, shown=True)
            self.dialog, self.notice = dialog, block("bad", paragraph(error.cause(self.lang)), block("rules", rule))
            return False
        finally:
            if self.consent is consent:
                self.consent = None
        return True

    def forget(self) -> bool:
        """Drop whatever belonged to the step that was on show. Returns whether there was any."""
        had = bool(self.dialog or self.consent or self.notice)
        self.dialog, self.consent, self.notice = None, None, ""
        return had

    def pick(self, what: str) -> None:
        """A click on the board: "card KIND", "at POSITION", "covered POSITION" or "gap N", the gap behind N."""

    def confirm(self, answer: int) -> None:
        if self.consent:
            self.consent.answers[answer].then()

    def cancel(self) -> None:
        self.forget()

    def leave(self) -> None:
        if self.back:
            self.controller.show(self.back)


# Between a screen and its host: clicks come in, and what has changed on the page goes out.


Update = dict[str, Any]
"""A page state with its `serial`, and the frames that have changed `since` an earlier one. None means all.

Its `private` is what the page that has just clicked lays over that state, until it next steps, hears or is hidden.
"""


class Host(Protocol):
    """What shows a controller and keeps its files."""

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

    act: str  # A handler's name such as "play", "set" for a changed field, or "pick" for the board.
    arg: str
    serial: int
    step: int
    fields: Mapping[str, str] = field(default_factory=dict)
    upload: bytes = b""
    presenting: bool = False
    private: bool = False  # The page was showing a screen that has a cover.


class Controller:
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
        self.frames: list[DrawnFrame] = []
        self.page_state: dict[str, Any] = {}
        self.glimpse: Frame | None = None  # A secret for the page whose click is being handled. No later update has it.
        self._cover_controls = Controls()
        self._heard: set[tuple[int, str, str]] = set()
        self._page_at: tuple[Screen, int] | None = None  # Where the page is known to stand.
        self._refused = 0  # The serial on which a field's change was last refused.
        self._jumped = 0  # The serial that last sent it elsewhere.

    def begin(self, first: "Callable[[Controller], Screen]") -> None:
        """Open on the screen that `first` makes."""
        self._first = first
        self.home = first(self)
        self.show(self.home)
        self.refresh()

    def show(self, screen: Screen) -> None:
        """Change screens. Before a room, the new one starts in the table's view too."""
        screen.forget()
        self.screen = screen
        if self.click.presenting and screen.session:
            screen.session.present()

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
        if not click.private:
            self._cover()
        if self.screen.session:
            self.screen.session.presenting = click.presenting
        if self.screen.session and self.screen.catch_up():
            self.screen.notice += paragraph(say("app.too-late", self.lang), "small")
            self.refresh()
        else:
            self.run(partial(self._handle, self._handler(click) or self._too_late))

    def _cover(self) -> None:
        """The page shows the secret screen no longer, if it ever did."""
        if self.screen.cover:
            self.screen, self.controls = self.screen.cover, self._cover_controls

    def _handle(self, handler: Handler) -> None:
        if not self.screen.handle(handler) and self.click.act == "set":
            self._refused = self.serial

    def _handler(self, click: Click) -> Handler | None:
        """Turn to the step at which a control was used, and find what it does there, if it is still there.

        Where the page has since been sent to another step, a move or a click on the board means nothing.
        """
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
            with progress_bars.watched_by(self._report):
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
            self._cover()
            self._turn_to(step)
            self._tell_followers()

    def narrow(self) -> None:
        """A page is too narrow for the wide board."""
        if not self.phone:
            self.phone = True
            self._cover()
            self.refresh()

    def look(self) -> None:
        """Other widgets may have stored something. An exercise whose tick has been reset starts afresh."""
        if self.page_state["done"] and not self.screen.done:
            self.begin(self._first)
        elif self.screen.catch_up() or self.screen.watches:
            self._cover()
            self.refresh()

    def _turn_to(self, step: int) -> None:
        if step != self.screen.step:
            self.screen.go(step)
            self._page_at = self.screen, step
            if self.screen.forget():
                self.refresh()

    def _drawn(self, frame: Frame) -> DrawnFrame:
        return frames.drawn(frame, self.lang, phone=self.phone)

    def _state_of(self, screen: Screen) -> dict[str, Any]:
        asides, form, overlay = screen.warning() + screen.asides(), screen.form(), screen.overlay()
        return {
            "top": Html.escape(screen.top()),
            "tools": Html.escape(screen.tools()),
            # The form keeps its place in the HTML whatever stands above it, so its fields keep their typing.
            "panel": element("div", asides, class_="ori-asides") + block("form", form) if asides or form else "",
            "overlay": {"step": screen.step, **self._drawn(overlay)} if overlay else None,
            "figure": screen.figure(),
            "asking": screen.consent is not None,
            "public": bool(screen.session and screen.session.public),
            "still": not screen.stepping,
            "dialog": bool(screen.dialog or screen.consent),
            "exercise": screen.is_exercise,
            "awake": screen.keeps_awake,
            "watches": screen.watches,
            "follows": screen.follows or bool(screen.done),
            "done": screen.done,
            "unsaved": screen.unsaved,
        }

    def _private(self) -> dict[str, Any] | None:
        glimpse, self.glimpse = self.glimpse, None
        if self.screen.cover:
            self._cover_controls, self.controls = self.controls, Controls()
            return self._state_of(self.screen)
        return {"overlay": {"step": self.screen.step, **self._drawn(glimpse)}} if glimpse else None

    def refresh(self) -> None:
        """Render the screen anew, and send what has changed."""
        screen, before = self.screen.cover or self.screen, self.frames
        self.controls = Controls()
        self.frames = list(map(self._drawn, screen.frames()))
        self.page_state, private = self._state_of(screen), self._private()
        self.serial += 1
        autoplay = screen.take_autoplay()
        jump = autoplay or self._page_at != (screen, screen.step)
        if jump:
            self._jumped, self._page_at = self.serial, (screen, screen.step)
        changed = [step for step, frame in enumerate(self.frames) if step >= len(before) or before[step] != frame]
        self.host.show(self._update(self.serial - 1, changed, jump=jump, autoplay=autoplay) | {"private": private})
        self._tell_followers()

    def _update(self, since: int | None, steps: range | list[int], *, jump: bool, autoplay: bool) -> Update:
        return {
            "serial": self.serial,
            "since": since,
            "pageState": self.page_state,
            "length": len(self.frames),
            "changed": list(steps),
            "packed": pack(self.frames[step] for step in steps),
            "step": self.screen.step,
            "jump": jump,
            "autoplay": autoplay,
        }

    def _tell_followers(self) -> None:
        with ExitStack() as stack:  # So that one that fails leaves no other behind.
            for follower in reversed(self.followers):
                stack.callback(follower)
