"""A lesson's task."""

from ...course import outline
from ...course.goal_tasks import LEARNER, GoalTask, task_named
from ...drawing import picture
from ...drawing.frames import Frame
from ...drawing.markup import block, element, paragraph
from ...session.saving import Saver
from ...session.solo import Solo
from ..controls import Handler
from ..screen import Controller
from .choice_task import ChoiceTaskScreen
from .exercise import SoloScreen, Tick


class GoalTaskScreen(SoloScreen):
    is_exercise = True

    def __init__(self, controller: Controller, name: str) -> None:
        self.exercise = exercise = GoalTask.named(name, controller.lang)
        super().__init__(controller, Solo(exercise.begin(), Saver(controller.host.store), exercise, LEARNER))
        self.tick = Tick(self, outline.task_key(name))
        self._has_news = False

    @property
    def done(self) -> bool:
        return self.tick.done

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

    def extras(self) -> dict[str, Handler]:
        return {"tool.tip": self.tip}

    def frames(self) -> list[Frame]:
        """The scene is set at the top, so no frame repeats it."""
        return [frame._replace(notes="") for frame in super().frames()]

    def _goal(self) -> str:
        game = self.solo.game
        setting = [] if self.solo.public else [note.text for note in game.record.notes if not note.after]
        goal = self.say("task.you", player=game.players[LEARNER], goal=self.exercise.goal(self.lang))
        return element("p", element("b", goal), " ", " ".join(setting), class_="ori-goal")

    def top(self) -> str:
        return self.tick.heading(self.solo.game.title, onward=not self.solo.is_over) + self._goal()

    def stored(self) -> str:
        return self.heading(self.solo.game.title) + self._goal() + picture.still(self.solo.view(), self.lang)

    def verdict(self) -> str:
        game, met = self.solo.game, self._is_met()
        told = [self.exercise.lesson] if met else [self.exercise.account(game, self.lang), game.record.hint]
        again = self.button("solo.again", self.again, main=not met)
        ways = (self.onward(), again) if met else (again, self.onward(main=False) if self.done else "")
        return block(
            "good" if met else "bad",
            paragraph(self.say("task.met" if met else "task.missed")),
            *([] if self.solo.public else map(paragraph, told)),
            self.tick.word if met else "",
            block("choices", *ways),
        )


def task_screen(controller: Controller, name: str) -> SoloScreen:
    _, goal = task_named(name, controller.lang)
    return ChoiceTaskScreen(controller, name) if goal.right else GoalTaskScreen(controller, name)
