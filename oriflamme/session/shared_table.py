"""A session of several people at one device, with or without bots. It shows what the whole table may see."""

from collections.abc import Sequence

from ..engine.view import ALL, TABLE, View
from ..game import Game
from . import secrecy
from .saving import Saver
from .solo import Bots, Solo


class SharedTable(Solo):
    """A move that needs no hand is made here. Once the game is over, every card is shown."""

    def __init__(self, game: Game, saver: Saver, bots: Bots) -> None:
        super().__init__(game, saver, bots, bots.people[0], TABLE)
        self.people = bots.people

    def go(self, step: int, *, autoplay: bool = False) -> None:
        super().go(step, autoplay=autoplay)
        self.seat = ALL if self.is_over else TABLE

    @property
    def mover(self) -> int | None:
        """The person to move, while the newest step is on show."""
        return self.view().to_move if self.step == self.game.steps - 1 else None

    def seats(self) -> Sequence[int]:
        return (TABLE, ALL) if self.is_over else (TABLE,)

    def guards_moves(self) -> bool:
        return False

    def can_move(self, view: View, step: int) -> bool:
        return step == self.game.steps - 1 and view.to_move is not None and view.resolving is not None

    def why_no_move(self) -> str:
        return super().why_no_move() if self.mover is None else "cards-first"

    def undo(self) -> None:
        then = self.timeline.past[-1].recorded.view(TABLE)
        if self.is_over or secrecy.shows_more(self.game.view(TABLE), then):
            raise secrecy.ask("together.undo", "together.agreed", super().undo)
        super().undo()

    def redo(self) -> None:
        """All that it brings back has been seen by all."""
        self._travel(self.timeline.redo, "remark.undo-notes", self.step)
