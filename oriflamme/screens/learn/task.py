"""A lesson's task."""

from ...drawing.film import Frame
from ...drawing.markup import block, element, escape, paragraph
from ...learning.tasks import LEARNER, Exercise
from ...sitting.saving import Saver
from ...sitting.solo import Solo
from ..controls import Handler
from ..stage import Stage
from .solo import SoloScreen


class TaskScreen(SoloScreen):
    def __init__(self, stage: Stage, exercise: Exercise) -> None:
        super().__init__(stage, Solo(exercise.begin(), Saver(stage.host.store), exercise, LEARNER))
        self.exercise = exercise

    def extras(self) -> dict[str, Handler]:
        return {"tool.tip": self.tip}

    def frames(self) -> list[Frame]:
        """The scene is set at the top, so no frame repeats it."""
        return [frame._replace(notes="") for frame in super().frames()]

    def top(self) -> str:
        game = self.solo.game
        scene = [] if self.solo.public else [note.text for note in game.record.notes if not note.after]
        goal = self.say("task.you", player=game.players[LEARNER], goal=self.exercise.goal(self.lang))
        return super().top() + element("p", element("b", escape(goal)), " ", escape(" ".join(scene)), class_="ori-goal")

    def verdict(self) -> str:
        game = self.solo.game
        met = self.exercise.is_met(game)
        advice = self.exercise.lesson if met else game.record.hint
        return block(
            "good" if met else "bad",
            paragraph(self.say("task.met" if met else "task.missed")),
            "" if self.solo.public else paragraph(self.exercise.account(game, self.lang)) + paragraph(advice),
            block("buttons", self.button("solo.again", self.again, main=not met)),
        )
