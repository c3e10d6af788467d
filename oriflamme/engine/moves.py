"""Moves, and why one is refused."""

from dataclasses import dataclass
from functools import cache

from . import abilities, turns
from .names import NONE, Action, Card, Phase, Rule
from .rules import Rules
from .state import MAX_MOVES, State
from .table import owns


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One decision, which prints as a record spells it.

    It has an `action`, a `position` and, for a Royal Decree, a place `to`. `card` is the card placed, or the name given
    to a `?` that the move exposes.

    >>> ori.Move(ori.Action.STACK, ori.Card.HEIR, 2)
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
        """Whether it puts a card from the hand into the row."""
        return self.action <= Action.STACK

    @property
    def unnamed(self) -> "Move":
        """The move as other seats see it being chosen: without the card."""
        return self if self.card is Card.UNKNOWN else Move(self.action, Card.UNKNOWN, self.position, self.to)

    @property
    def code(self) -> int:
        """The integer that `turns` plays."""
        position = max(self.position - 1, 0)
        if self.is_placement:
            return turns.encode(self.action, self.card, position)
        return turns.encode(self.action, position, max(self.to - 1, 0))

    @staticmethod
    @cache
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
    return () if turns.to_move(state) == NONE else tuple(map(Move.from_code, _legal_codes(state, named)))


def _legal_codes(state: State, named: bool) -> list[int]:
    placing = state.phase == Phase.PLACEMENT
    codes = [0] * (MAX_MOVES if placing and named else (state.length + 2) ** 2)  # A long list is slow to make.
    if placing and not named:
        return codes[: turns.placements(state, Card.UNKNOWN, codes, 0)]
    return codes[: turns.legal_moves(state, codes)]


def exposed(state: State, move: Move) -> int:
    """The card that a legal move reveals or eliminates, or NONE."""
    if move.action is Action.REVEAL:
        return state.row[state.at]
    return state.row[move.position - 1] if move.action is Action.ELIMINATE else NONE


# Why a move is not legal. `turns` decides whether it is; this module only finds the rule to cite.


class Refusal(Exception):
    """A move or position that the rules forbid: a catalogue key, the rule, and the values that the words need."""

    def __init__(self, key: str, rule: Rule | None, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.rule = rule
        self.values = values

    def citing(self, rules: Rules) -> "Refusal":
        """Have it cite its rule with these numbers."""
        self.values["rules"] = rules
        return self


def check_move(state: State, move: Move, players: tuple[str, ...], by: int | None = None) -> int:
    """Return the mover, or raise a `Refusal` unless the move is legal and `by`'s to make. Its name is not checked."""
    if state.phase == Phase.OVER:
        raise Refusal("game-over", Rule.END)
    mover = turns.to_move(state)
    name = players[mover]
    placing = state.phase == Phase.PLACEMENT
    if by is not None and by != mover:
        if placing or not state.face_up[state.row[state.at]]:
            raise Refusal("out-of-turn", Rule.PLACE if placing else Rule.ROUND, player=name, other=players[by])
        raise Refusal("must-act", Rule.MUST, player=name, ability=Card(abilities.ability(state)))
    code = (unnamed := move.unnamed).code  # A position far off the row can have another move's code.
    if code not in _legal_codes(state, named=False) or Move.from_code(code) != unnamed:
        raise _placement(state, move, name) if placing else _resolution(state, move, name)
    if placing and move.card is not Card.UNKNOWN and not state.hand[mover] >> move.card & 1:
        raise Refusal("not-in-hand", Rule.DEAL, player=name, card=move.card)
    return mover


def _placement(state: State, move: Move, name: str) -> Refusal:
    if not move.is_placement:
        return Refusal("must-place", Rule.PLACE, player=name)
    if state.round == 1:
        return Refusal("stack-too-early", Rule.STACK)
    if 1 <= move.position <= state.length and not owns(state, turns.to_move(state), move.position - 1):
        return Refusal("stack-on-opponent", Rule.STACK, player=name, position=move.position)
    return Refusal("no-position", Rule.ROW, position=move.position, length=state.length)


def _resolution(state: State, move: Move, name: str) -> Refusal:
    if move.is_placement:
        return Refusal("not-placement", Rule.ROUND)
    if not state.face_up[state.row[state.at]]:
        return Refusal("wait-or-reveal", Rule.REVEAL, player=name, position=state.at + 1)
    kind = Card(abilities.ability(state))
    if move.action != abilities.action_of(kind):
        return Refusal("must-act", Rule.MUST, player=name, ability=kind)
    if not 1 <= move.position <= state.length:
        return Refusal("no-position", Rule.ROW, position=move.position, length=state.length)
    if move.action is Action.MOVE and move.position != state.at + 1:
        key = "decree-stays" if move.to == move.position else "decree-off-row"
        return Refusal(key, kind.rule, position=move.position, to=move.to)
    return Refusal(f"target-{kind.rule}", kind.rule, position=move.position, at=state.at + 1)
