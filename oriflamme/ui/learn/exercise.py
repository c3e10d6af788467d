"""What exercises share, and the simplest one."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from ...course import outline
from ...course.goal_tasks import LEARNER
from ...course.progress import progress_of
from ...course.task import Task
from ...drawing import picture
from ...drawing.frames import Frame, frames_of
from ...drawing.markup import block, details, element, paragraph
from ...engine.names import EventKind, Rule
from ...engine.view import View
from ...game import Game, example
from ...records import words
from ...session.solo import Solo
from ...text import OriflammeError
from ..controls import Handler
from ..screen import Controller, Screen
from ..stepper import StepperScreen, Tools


def tick_mark(label: str) -> str:
    return element("span", "✓", class_="ori-tick", role="img", aria_label=label, title=label)


def only_begins(view: View) -> bool:
    """Does the step do no more than begin a round or its resolution?"""
    return all(event.kind in (EventKind.NEW_ROUND, EventKind.RESOLVE) for event in view.events)


class Tick:
    """An exercise's place among others: whether it is done, and the way on. This one is a lesson's."""

    back: Screen | None = None

    def __init__(self, screen: Screen, key: str) -> None:
        self.screen = screen
        self.key = key
        self.progress_file = progress_of(screen.controller.host.store)
        self.word = ""  # HTML: what the progress file had to say, to go with the verdict.

    @property
    def done(self) -> bool:
        return self.progress_file.is_done(self.key)

    def earn(self, known: Iterable[Rule] = ()) -> None:
        self.word = paragraph(self.progress_file.tick(self.key, known)(self.screen.lang), "small")

    def tried(self, attempt: str) -> None:
        """It hears of each move, with the attempt's earlier ones."""

    @property
    def last_attempt(self) -> str:
        return ""

    def onward(self, *, main: bool = True) -> str:
        return self.screen.onward(main=main)

    def way_back(self) -> str:
        return self.screen.button("tool.back", self.screen.leave) if self.back else ""

    def heading(self, title: str, *, onward: bool = True, praise: bool = True) -> str:
        """The title, with the tick and a quiet Continue if the exercise is done. Misses get no `praise`."""
        screen = self.screen
        if not self.done:
            return block("title", screen.heading(title))
        way_on = self.onward(main=False) if onward else ""
        return block("title", screen.heading(title), tick_mark(screen.say("path.done")) if praise else "", way_on)


Ticker = Callable[[Screen], Tick]


def in_a_lesson(key: str) -> Ticker:
    return partial(Tick, key=key)


# A board at which one person plays one seat: the base of tasks, puzzles and games against bots.


class SoloScreen(StepperScreen):
    at_hand: Collection[str] = ("tool.hint", "tool.tip", "tool.read", "tool.rules", "tool.back")

    def __init__(
        self, controller: Controller, solo: Solo, back: Screen | None = None, tools: Tools | None = None
    ) -> None:
        super().__init__(controller, solo, back, tools)
        self.solo = solo

    def verdict(self) -> str:
        raise NotImplementedError

    def can_advise(self, mover: int) -> bool:
        return mover == self.solo.player

    def frames(self) -> list[Frame]:
        """A verdict is on what has happened, so it doesn't stand under word of what begins next."""
        *frames, last = super().frames()
        return [*frames, last._replace(told=False) if self.solo.is_over and only_begins(last.view) else last]

    def options(self, view: View, step: int) -> str:
        if step < self.solo.game.steps - 1:
            go_on = element("button", self.say("solo.go-on"), data_go="auto", class_="ori-main")
            return block("choices", go_on, element("button", self.say("solo.skip"), data_go="last"))
        if self.solo.is_over:
            return self.verdict()
        return super().options(view, step) or paragraph(self.say("solo.take-seat"), "prompt")

    def stored(self) -> str:
        return self.top() + picture.still(self.solo.view(), self.lang)

    def again(self) -> None:
        self.solo.start_again()

    def tip(self) -> None:
        self.notice = paragraph(self.solo.game.record.hint or self.say("puzzle.no-hint"), "box")


class TaskScreen(SoloScreen):
    """A task of either kind."""

    is_exercise = True

    def __init__(self, controller: Controller, task: Task, solo: Solo, ticker: Ticker) -> None:
        super().__init__(controller, solo)
        self._task, self.tick = task, ticker(self)
        self.back = self.tick.back

    @property
    def done(self) -> bool:
        return self.tick.done

    def handle(self, handler: Handler) -> bool:
        before = self._task.moves_in(self.solo.game)
        handled = super().handle(handler)
        if len(moves := self._task.moves_in(self.solo.game)) > len(before):
            self.tick.tried(";".join(map(str, moves[:1] if self._task.aim.right else moves)))
        return handled

    def extras(self) -> dict[str, Handler]:
        return {"tool.tip": self.tip} if self._task.model.record.hint else {}


# A lesson's demonstration: a record to step through, and nothing to decide.


class DemonstrationScreen(Screen):
    is_exercise = True

    def __init__(self, controller: Controller, game: Game, seat: int, ticker: Ticker) -> None:
        super().__init__(controller)
        self.game, self.seat, self.tick = game, seat, ticker(self)
        self.back = self.tick.back
        self._at_end = False  # As the page was last sent it.

    @property
    def done(self) -> bool:
        return self.tick.done

    @property
    def _is_over(self) -> bool:
        return self.step == self.game.steps - 1

    def go(self, step: int) -> None:
        super().go(step)
        if self._is_over:
            self.tick.earn()

    def forget(self) -> bool:
        """A step is no click, so it is here that reaching or leaving the end has the screen rendered anew."""
        was_at_end, self._at_end = self._at_end, self._is_over
        return super().forget() or was_at_end != self._at_end

    def frames(self) -> list[Frame]:
        *frames, last = frames_of(self.game.record, self.seat, self.lang)
        return [*frames, last._replace(options=self.tick.word + block("choices", self.tick.onward()))]

    def top(self) -> str:
        return self.tick.heading(self.game.title, onward=not self._is_over)

    def tools(self) -> str:
        return self.tick.way_back()

    def stored(self) -> str:
        told = (element("li", sentence) for sentence in self.game.narrate(self.seat, self.lang)[1:])
        still = picture.still(self.game.view(self.seat, 0), self.lang, self.game.record.notes_at(0, self.seat))
        return self.heading(self.game.title) + still + details(self.say("app.all-steps"), element("ol", *told))


def demonstration_screen(controller: Controller, name: str) -> DemonstrationScreen:
    """One of the course's."""
    if name not in outline.demonstrations():
        raise OriflammeError("example", word=name, nearest=words.nearest(str(name), outline.demonstrations()))
    game = example(f"lessons/{name}", controller.lang)
    return DemonstrationScreen(controller, game, LEARNER, in_a_lesson(outline.demonstration_key(name)))
