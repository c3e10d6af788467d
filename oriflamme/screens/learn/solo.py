"""A board at which one person plays one seat: the base of tasks, puzzles and games against bots."""

from ...drawing import picture
from ...drawing.markup import block, element, escape, paragraph
from ...engine.view import View
from ...sitting.solo import Solo
from ..board import BoardScreen
from ..screen import Screen
from ..stage import Stage


class SoloScreen(BoardScreen):
    at_hand = ("tool.hint", "tool.tip", "tool.read", "tool.rules", "tool.back")

    def __init__(self, stage: Stage, solo: Solo, back: Screen | None = None) -> None:
        super().__init__(stage, solo, back)
        self.solo = solo

    def verdict(self) -> str:
        raise NotImplementedError

    def options(self, view: View, step: int) -> str:
        if step < self.solo.game.steps - 1:
            go_on = element("button", escape(self.say("solo.go-on")), data_go="auto", class_="ori-main")
            return block("choices", go_on, element("button", escape(self.say("solo.skip")), data_go="last"))
        if self.solo.is_over:
            return self.verdict()
        return super().options(view, step) or paragraph(self.say("solo.take-seat"), "prompt")

    def stored(self) -> str:
        return self.top() + picture.still(self.solo.view(), self.lang)

    def again(self) -> None:
        self.solo.start_again()

    def tip(self) -> None:
        self.notice = paragraph(self.solo.game.record.hint or self.say("puzzle.no-hint"), "box")
