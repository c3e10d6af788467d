"""A session at which one person plays one seat, and a replay, bots or the solver play the others."""

from collections.abc import Sequence
from typing import Protocol

from ..bots import players
from ..engine import turns
from ..engine.chance import stream
from ..engine.moves import Move
from ..engine.position import short_seed
from ..engine.view import ALL, TABLE, View
from ..game import Game
from ..text import OriflammeError
from .saving import Saver
from .session import Lines, Session


class Opponents(Protocol):
    """A lesson's `GoalTask` is one too."""

    def answer(self, game: Game) -> Game:
        """Play the others up to the person's next decision."""

    def is_over(self, game: Game) -> bool: ...


class Bots:
    """The bots that a record seats. A move depends on the record's seed and the game so far, so a game resumes."""

    def __init__(self, game: Game) -> None:
        self.bots = dict(game.record.bots)
        self.people = list(game.record.people)
        view = game.view(ALL)
        dealt = all(map(view.knows_hand, range(len(view.players))))
        if not self.people or not dealt or any(card.possible for stack in view.row for card in stack):
            raise OriflammeError("not-a-match")

    def answer(self, game: Game) -> Game:
        while (mover := turns.to_move(game.record.history.state)) in self.bots:
            seed = stream(short_seed(game.record.seed or 0), 3 + len(game.record.history.entries))
            game = game.play(players.choose(self.bots[mover], game.view(mover), seed))
        return game

    def is_over(self, game: Game) -> bool:
        return game.to_move is None


class Solo(Session):
    """The person moves at the newest decision only, and sees from `seat`, which is `player`'s unless it is given."""

    def __init__(self, game: Game, saver: Saver, opponents: Opponents, player: int, seat: int | None = None) -> None:
        self.opponents = opponents
        self.player = player
        self.people = [player]
        self.own_seat = player if seat is None else seat
        super().__init__(opponents.answer(game), saver, self.own_seat, -1)
        self.save()

    @property
    def is_over(self) -> bool:
        return self.opponents.is_over(self.game)

    def seats(self) -> Sequence[int]:
        return (TABLE, self.own_seat)

    def stop_presenting(self) -> None:
        """A task or a puzzle needs its seat back, and has no secret. A hand against bots is one."""
        if not isinstance(self.opponents, Bots):
            self.seat = self.own_seat
        super().stop_presenting()

    def guards_moves(self) -> bool:
        """Turning up a rival's card is the game itself, except before a room."""
        return self.public

    def can_move(self, view: View, step: int) -> bool:
        has_cards = view.resolving is not None or view.sees(self.player)
        return step == self.game.steps - 1 and view.to_move == self.player and has_cards and not self.is_over

    def why_no_move(self) -> str:
        return "exercise-over" if self.is_over and self.step == self.game.steps - 1 else super().why_no_move()

    def play(self, move: Move) -> None:
        self.change(Lines(self.opponents.answer(self.game.play(move)), step=self.step + 1), autoplay=True)

    def own_moves(self) -> list[int]:
        """The steps at which a person has moved."""
        return [n - 1 for n, step in enumerate(self.game.record.history.steps) if step.mover in self.people]

    def start_again(self) -> None:
        self.change(Lines(self.opened))
