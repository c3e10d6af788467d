"""A board at which one person plays one seat: the base of tasks, puzzles and games against bots."""

from ...drawing import picture
from ...drawing.markup import block, element, escape, paragraph
from ...engine.view import View
from ...sitting.solo import Solo
from ..board import BoardScreen
from ..screen import Screen
from ..stage import Stage


class SoloScreen(BoardScreen):
    def __init__(self, stage: Stage, solo: Solo, back: Screen | None = None) -> None:
        super().__init__(stage, solo, back)
        self.solo = solo

    def verdict(self) -> str:
        raise NotImplementedError

    def options(self, view: View, step: int) -> str:
        if step < self.solo.game.steps - 1:
            labels = {"auto": "solo.go-on", "last": "solo.skip"}
            return block("buttons", *(element("button", escape(self.say(k)), data_go=go) for go, k in labels.items()))
        if self.solo.is_over:
            return self.verdict()
        return super().options(view, step) or paragraph(self.say("solo.take-seat"), "prompt")

    def stored(self) -> str:
        return self.top() + picture.still(self.solo.view(), self.lang)

    def again(self) -> None:
        self.solo.start_again()

    def tip(self) -> None:
        self.notice = paragraph(self.solo.game.record.hint or self.say("puzzle.no-hint"), "box")
