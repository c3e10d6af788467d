"""The base of all screens."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..drawing import art, svg
from ..drawing.film import Frame
from ..drawing.markup import block, element, escape, paragraph
from ..drawing.picture import rule_chip
from ..sitting.consent import NeedsConsent
from ..sitting.sitting import Sitting
from ..text import OriflammeError, say
from .controls import Handler

if TYPE_CHECKING:
    from .stage import Stage

T = TypeVar("T")
_REDO = art.inline(svg.stroke("M15 4l5 5-5 5M20 9H10a5 5 0 0 0 0 10h3", "currentColor", 2.2))


class Screen:
    """What a stage shows. The methods that return HTML are called anew after every click."""

    is_exercise = False  # It is one of several on a lesson's page, so it is lower, and steps only back and on.
    has_chart = True  # The board leaves room under it for the hand and the compact chart.
    watches = False  # It shows what other widgets store, so it is rendered anew when they may have.

    def __init__(self, stage: "Stage", back: "Screen | None" = None) -> None:
        self.stage = stage
        self.lang = stage.lang
        self.back = back  # The screen that leaving returns to.
        # These last until the next click or step, except that a dialog outlasts an error.
        self.dialog: Callable[[], str] | None = None
        self.consent: NeedsConsent | None = None
        self.notice = ""
        self._step = 0

    @property
    def sitting(self) -> Sitting | None:
        return None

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
        answers = (
            self.stage.controls.button(answer.label(self.lang), partial(self.confirm, index))
            for index, answer in enumerate(self.consent.answers)
        )
        cancel = self.button("app.cancel", self.cancel, main=True)
        return block("box", paragraph(question, "prompt"), block("buttons", cancel, *answers))

    # Words and controls

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    def heading(self, text: str) -> str:
        return element("h3", escape(text)) if text else ""

    def button(self, key: str, handler: Handler | None, **more: Any) -> str:
        return self.stage.controls.button(self.say(key), handler, **more)

    def onward(self, *, main: bool = True) -> str:
        """Continue, which leads to the page's next widget. The page does that by itself."""
        label = escape(self.say("app.continue"))
        return element("button", label, type="button", class_="ori-main" if main else None, data_continue=True)

    def undo_and_redo(self, undo: Handler | None, redo: Handler | None) -> str:
        """Neither shows until one can be used. Then both do, so that they keep their places."""
        if not (undo or redo):
            return ""
        label = self.say("tool.redo")
        redoing = self.stage.controls.button("", redo, html=_REDO, title=label, aria_label=label)
        return self.button("tool.undo", undo) + redoing

    def more(self, *tools: str) -> str:
        """A menu of the tools that most don't need."""
        opener = element("summary", escape(self.say("tool.more")), role="button")
        return element("details", opener, block("menu", *tools), class_="ori-more") if tools else ""

    def select(
        self,
        key: str,
        name: str,
        options: Mapping[T, str],
        value: T | None = None,
        then: Callable[[T], object] | None = None,
    ) -> str:
        return self.stage.controls.select(self.say(key), name, options, value, then)

    def field(
        self, key: str, name: str, value: object = "", then: Callable[[str], object] | None = None, **more: object
    ) -> str:
        return self.stage.controls.field(self.say(key), name, value, then, **more)

    def rule_sets(self) -> dict[str, str]:
        return {"2019": self.say("edit.rules-2019"), "revised": self.say("rule.revised.name")}

    def spears(self) -> dict[str, str]:
        return {way: self.say(f"edit.spear-{way}") for way in ("right", "left")}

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
            rule = block("rules", rule_chip(error.rule, self.lang, shown=True)) if error.rule is not None else ""
            self.dialog, self.notice = dialog, block("bad", paragraph(error.cause(self.lang)), rule)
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
            self.stage.show(self.back)
