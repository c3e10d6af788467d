"""Moves as people say them, with positions counted from 1."""

from dataclasses import dataclass, replace

from . import turns
from .names import NONE, Action, Card, Phase
from .state import MAX_MOVES, State


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One decision, which prints as a record spells it.

    `card` is the card placed, or the name given to a `?` that the move exposes.

    >>> Move(Action.STACK, Card.HEIR, 2)
    Move('place Heir on 2')
    """

    action: Action
    card: Card = Card.UNKNOWN
    position: int = 0
    to: int = 0

    def __str__(self) -> str:
        verb = self.action.name.lower()
        if self.is_placement:
            return f"place {self.card} " + (f"on {self.position}" if self.action is Action.STACK else verb)
        if self.action is Action.MOVE:
            return f"move {self.position} to {self.to}"
        target = "" if self.action in (Action.WAIT, Action.REVEAL) else f" {self.position}"
        return verb + target + ("" if self.card is Card.UNKNOWN else f" {self.card}")

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"

    @property
    def is_placement(self) -> bool:
        return self.action <= Action.STACK

    @property
    def unnamed(self) -> "Move":
        """The move as other seats see it being chosen: without the card."""
        return replace(self, card=Card.UNKNOWN)

    @property
    def code(self) -> int:
        """The integer that `turns` plays."""
        position = max(self.position - 1, 0)
        if self.is_placement:
            return turns.encode(self.action, self.card, position)
        return turns.encode(self.action, position, max(self.to - 1, 0))

    @staticmethod
    def from_code(code: int) -> "Move":
        number, first, second = turns.decode(code)
        action = Action(number)
        if action <= Action.STACK:
            return Move(action, Card(first), second + 1 if action is Action.STACK else 0)
        if action in (Action.WAIT, Action.REVEAL):
            return Move(action)
        return Move(action, position=first + 1, to=second + 1 if action is Action.MOVE else 0)


def legal(state: State, *, named: bool = True) -> tuple[Move, ...]:
    """The legal moves. Unless `named`, a placement is listed once, as `place ?`."""
    if turns.to_move(state) == NONE:
        return ()
    codes = [0] * MAX_MOVES
    if state.phase == Phase.PLACEMENT and not named:
        count = turns.placements(state, Card.UNKNOWN, codes, 0)
    else:
        count = turns.legal_moves(state, codes)
    return tuple(Move.from_code(code) for code in codes[:count])


def exposed(state: State, move: Move) -> int:
    """The card that a legal move reveals or eliminates, or NONE."""
    if move.action is Action.REVEAL:
        return state.row[state.at]
    return state.row[move.position - 1] if move.action is Action.ELIMINATE else NONE
