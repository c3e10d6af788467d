"""A table at which one person plays one seat: the base of tasks, puzzles and games against bots."""

from collections.abc import Sequence

from ..drawing import picture
from ..drawing.markup import block, element, escape, paragraph
from ..engine.moves import Move
from ..engine.view import TABLE, View
from ..game import Game
from .table import Table
from .window import Click, Window


class Solo(Table):
    """One person plays one seat, at the newest decision only, and `reply` plays the others."""

    guarded = False

    def __init__(self, window: Window, game: Game, player: int, seat: int | None = None) -> None:
        super().__init__(window, game, player if seat is None else seat)
        self.player = player
        self.own_seat = self.seat

    def reply(self, game: Game) -> Game:
        return game

    def is_over(self) -> bool:
        return self.game.to_move is None

    def verdict(self) -> str:
        return ""

    def seats(self) -> Sequence[int]:
        return (TABLE, self.own_seat)

    def can_move(self, view: View, step: int) -> bool:
        has_cards = view.resolving is not None or view.sees(self.player)
        return step == self.game.steps - 1 and view.to_move == self.player and has_cards and not self.is_over()

    def options(self, view: View, step: int) -> str:
        if step < self.game.steps - 1:
            labels = {"auto": "solo.go-on", "last": "solo.skip"}
            return block("buttons", *(element("button", escape(self.say(k)), data_go=go) for go, k in labels.items()))
        if self.is_over():
            return self.verdict()
        return super().options(view, step) or paragraph(self.say("solo.take-seat"), "prompt")

    def commit(self, move: Move) -> None:
        self.show_line(self.reply(self.game.play(move)))

    def line_tools(self) -> str:
        return self.button("tool.undo", "undo", disabled=not self.past)

    def on_again(self, click: Click) -> None:
        del self.past[1:]
        self.on_undo(click)

    def stored(self) -> str:
        return self.top() + picture.still(self.view(), self.lang)
