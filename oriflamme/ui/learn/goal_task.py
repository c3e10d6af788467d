"""A task with a goal to reach."""

from contextlib import suppress

from ...course.choice_tasks import ChoiceTask
from ...course.goal_tasks import GoalTask
from ...course.task import Task
from ...course.worksheet import moves_of
from ...drawing import picture
from ...drawing.frames import Frame
from ...drawing.markup import block, element, paragraph
from ...session.saving import Saver
from ...session.session import Lines
from ...session.solo import Solo
from ...text import OriflammeError
from ..controls import Handler
from ..screen import Controller
from .choice_task import ChoiceTaskScreen
from .exercise import TaskScreen, Ticker


class GoalTaskScreen(TaskScreen):
    def __init__(self, controller: Controller, task: GoalTask, ticker: Ticker) -> None:
        super().__init__(controller, task, Solo(task.start, Saver(controller.host.store), task, task.player), ticker)
        self.exercise, self._has_news = task, False
        with suppress(OriflammeError):  # An attempt that was left half made goes on.
            if self.tick.last_attempt and not task.is_over(game := task.after(moves_of(self.tick.last_attempt))):
                self.solo.change(Lines(game))

    def _is_met(self) -> bool:
        return self.solo.is_over and self.exercise.is_met(self.solo.game)

    def _tick_if_met(self) -> None:
        """Only once the verdict is on show: a tick here or in the lesson's finish would give it away."""
        if self.step == self.solo.game.steps - 1 and self._is_met() and not self.done:
            self.tick.earn(self.exercise.rules)
            self._has_news = True

    def handle(self, handler: Handler) -> bool:
        handled = super().handle(handler)
        self._tick_if_met()
        return handled

    def go(self, step: int) -> None:
        super().go(step)
        self._tick_if_met()

    def forget(self) -> bool:
        """A step is no click, so it is here that a new tick has the screen rendered anew."""
        had_news, self._has_news = self._has_news, False
        return super().forget() or had_news

    def frames(self) -> list[Frame]:
        """The scene is set at the top, so no frame repeats it."""
        return [frame._replace(notes="") for frame in super().frames()]

    def _goal(self) -> str:
        task = self.exercise
        goal = self.say("task.you", player=task.start.players[task.player], goal=task.goal(self.lang))
        return element("p", element("b", goal), " ", "" if self.solo.public else task.setting, class_="ori-goal")

    def top(self) -> str:
        return self.tick.heading(self.solo.game.title, onward=not self.solo.is_over) + self._goal()

    def stored(self) -> str:
        return self.heading(self.solo.game.title) + self._goal() + picture.still(self.solo.view(), self.lang)

    def verdict(self) -> str:
        game, met = self.solo.game, self._is_met()
        task, why = self.exercise, self.exercise.why_of(reversed(self.exercise.moves_in(game)))
        told = [task.lesson or why] if met else [task.account(game, self.lang), why or game.record.hint]
        can_go_on = self.done or self.back
        again = self.button("solo.again", self.again, main=not met)
        ways = (self.tick.onward(), again) if met else (again, self.tick.onward(main=False) if can_go_on else "")
        return block(
            "good" if met else "bad",
            paragraph(self.say("task.met" if met else "task.missed")),
            *([] if self.solo.public else map(paragraph, told)),
            self.tick.word,
            block("choices", *ways),
        )


def task_screen(controller: Controller, task: Task, ticker: Ticker) -> TaskScreen:
    if isinstance(task, ChoiceTask):
        return ChoiceTaskScreen(controller, task, ticker)
    assert isinstance(task, GoalTask)
    return GoalTaskScreen(controller, task, ticker)
