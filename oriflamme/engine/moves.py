"""Moves, and why one is refused."""

from dataclasses import dataclass
from functools import cache, cached_property

from . import abilities, turns
from .names import CARDS, ELIMINATE, NONE, OVER, PLACEMENT, REVEAL, Action, Card, Rule, kinds
from .rules import Rules
from .state import MAX_CARDS, State
from .table import owns


@dataclass(frozen=True, repr=False)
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
    is_listed = False  # Is it one of `from_code`'s own objects, which need no reading?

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

    def __reduce__(self) -> tuple[object, ...]:
        """Without the cached properties, which tell what the move has been used for."""
        return Move, (self.action, self.card, self.position, self.to)

    @cached_property
    def is_placement(self) -> bool:
        """Whether it puts a card from the hand into the row."""
        return self.action <= Action.STACK

    @cached_property
    def gives_name(self) -> bool:
        return not self.is_placement and self.card is not Card.UNKNOWN

    @cached_property
    def unnamed(self) -> "Move":
        """The move as other seats see it being chosen: without the card."""
        return Move(self.action, Card.UNKNOWN, self.position, self.to)

    @cached_property
    def code(self) -> int:
        """The integer that `turns` plays."""
        position = max(self.position - 1, 0)
        if self.is_placement:
            return turns.encode(self.action, self.card, position)
        return turns.encode(self.action, position, max(self.to - 1, 0))

    @cached_property
    def _option(self) -> int:
        """Its code without the card, or NONE where that is another move's, as for a position far off the row."""
        code = self.unnamed.code
        return code if max(self.position, self.to) <= MAX_CARDS and Move.from_code(code) == self.unnamed else NONE

    @staticmethod
    @cache
    def from_code(code: int) -> "Move":
        number, first, second = turns.decode(code)
        action = Action(number)
        if action <= Action.STACK:
            move = Move(action, Card(first), second + 1 if action is Action.STACK else 0)
        elif action in (Action.WAIT, Action.REVEAL):
            move = Move(action)
        else:
            move = Move(action, position=first + 1, to=second + 1 if action is Action.MOVE else 0)
        vars(move)["is_listed"] = True
        return move


def legal(state: State, *, named: bool = True) -> tuple[Move, ...]:
    """The legal moves. Unless `named`, a placement is listed once, as `place ?`."""
    return () if turns.to_move(state) == NONE else choices(state, options_in(state), named)


def options_in(state: State, position: int = NONE) -> list[int]:
    """The codes of a decision's legal moves as the table sees them, without a card.

    With a `position`, an ability's choices that pick any other are left out.
    """
    codes = [0] * (state.length + 2)  # A list of MAX_MOVES is slow to make.
    if state.phase == PLACEMENT:
        return codes[: turns.placements(state, Card.UNKNOWN, codes, 0)]
    if not state.face_up[state.row[state.at]]:
        return codes[: turns.legal_moves(state, codes)]
    if 0 <= position < state.length:
        kind = abilities.ability(state)
        return codes[: turns.picks(state, kind, abilities.action_of(kind), position, codes, 0)]
    codes *= state.length
    return codes[: turns.targets(state, codes)]


def choices(state: State, options: list[int], named: bool = True) -> tuple[Move, ...]:
    """`legal`, for a caller who has the options."""
    if named and state.phase == PLACEMENT and options:
        places = list(map(_placements_at, options))
        return tuple([place[kind] for kind in kinds(state.hand[turns.placer(state)]) for place in places])
    return tuple(map(Move.from_code, options))


@cache
def _placements_at(option: int) -> list[Move]:
    """For each kind, the move that puts it in this place."""
    action, _, position = turns.decode(option)
    return [Move.from_code(turns.encode(action, kind, position)) for kind in CARDS]


def exposed(state: State, move: Move) -> int:
    """The card that a legal move reveals or eliminates, or NONE."""
    if move.action is REVEAL:
        return state.row[state.at]
    return state.row[move.position - 1] if move.action is ELIMINATE else NONE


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


def check_move(
    state: State, move: Move, players: tuple[str, ...], by: int | None = None, options: list[int] | None = None
) -> None:
    """Raise a `Refusal` unless the move is legal and `by`'s to make. Its name is not checked."""
    if state.phase == OVER:
        raise Refusal("game-over", Rule.END)
    placing = state.phase == PLACEMENT
    if by is not None and by != (mover := turns.decider(state)):
        name = players[mover]
        if placing or not state.face_up[state.row[state.at]]:
            raise Refusal("out-of-turn", Rule.PLACE if placing else Rule.ROUND, player=name, other=players[by])
        raise Refusal("must-act", Rule.MUST, player=name, ability=Card(abilities.ability(state)))
    if move._option not in (options or options_in(state, move.position - 1)):
        raise (_placement if placing else _resolution)(state, move, players[turns.decider(state)])
    if placing and not state.hand[mover := turns.placer(state)] >> move.card & 1 and move.card is not Card.UNKNOWN:
        raise Refusal("not-in-hand", Rule.DEAL, player=players[mover], card=move.card)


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
