"""A lesson in the making: a position from the editor, and the line that is prepared from it."""

from ...engine.view import ALL
from ...game import Game
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ..board import BoardScreen
from ..controls import Handler
from ..learn.puzzle import PuzzleScreen
from ..screen import Screen


class DraftScreen(BoardScreen):
    at_hand = ("tool.note", "tool.save", "tool.enter", "tool.back", "tool.record")

    def __init__(self, editor: Screen, game: Game) -> None:
        stage = editor.stage
        super().__init__(stage, Sitting(game, Saver(stage.host.store), ALL, drafting=True), editor)

    @property
    def unsaved(self) -> bool:
        """A saved record holds the editor's position too."""
        return self.sitting.unsaved if self.sitting.saver.saved else super().unsaved

    def extras(self) -> dict[str, Handler]:
        keep: dict[str, Handler] = {"tool.record": self.record} if self.sitting.on_side_line else {}
        return super().extras() | {"tool.as-puzzle": self.as_puzzle} | keep

    def record(self) -> None:
        self.sitting.record_side_line()

    def as_puzzle(self) -> None:
        def show() -> None:
            self.stage.show(PuzzleScreen(self.stage, self.sitting.base(), self, public=self.sitting.public))

        if self.sitting.public:
            show()
        else:
            self.sitting.show_all(show)
