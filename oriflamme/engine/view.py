"""What one seat knows at one step: the only way to the screen and to a bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, make_dataclass
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter, mul
from typing import NamedTuple, TypeVar

from . import abilities, turns
from .events import Event
from .history import ReplacedTable, Step
from .moves import Move, choices
from .names import CARDS, NONE, PLACEMENT, RESOLUTION, Card, Phase
from .position import Position, bits, kinds
from .rules import Rules
from .state import WHOLE_FAMILY, State

TABLE = -2  # A spectator's seat. Players' seats count from 0.
ALL = -3  # The seat that sees every card that the record names.
_PHASES = tuple(Phase)  # Quicker than `Phase(number)`.


class SeenCard(NamedTuple):
    """A card that has been placed. `kind` is `Card.UNKNOWN` unless the seat knows it."""

    number: int  # Its order of placement, from 0.
    owner: int
    kind: Card
    face_up: bool
    points: int
    possible: tuple[Card, ...] = ()  # What an unknown card in the row can still be, by all that the seat has seen.


class SeenTable(NamedTuple):
    """A table that a correction has replaced. Its cards hold no points any more."""

    cards: tuple[SeenCard, ...]
    log: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class View:
    """A step as a seat sees it. Players are indexes into `players`, and positions count from 1."""

    seat: int
    players: tuple[str, ...]
    spear: str
    rules: Rules
    round: int
    phase: Phase
    first_player: int
    to_move: int | None  # None before an automatic step, and at the end.
    placed: int  # Cards placed in this round's placement so far; 0 in the other phases.
    resolving: int | None  # The position that is resolved next.
    ability: Card | None  # What the face-up card there is about to do, a Shapeshifter's copy included.
    scores: tuple[int, ...]
    row: tuple[tuple[SeenCard, ...], ...]  # Top card first.
    hands: tuple[tuple[Card, ...], ...]  # Empty where hidden. Longer than its size where the record leaves it open.
    hand_sizes: tuple[int, ...]
    discards: tuple[tuple[Card, ...], ...]
    legal_moves: tuple[Move, ...]
    winners: tuple[int, ...]
    move: Move | None  # The move that this step made.
    events: tuple[Event, ...] = field(repr=False)  # This step's.
    table_cards: tuple[SeenCard, ...] = field(repr=False, hash=False)  # Those of `base`, and those placed since.
    table_log: tuple[Event, ...] = field(repr=False, hash=False)  # Every step's events since `base`.
    earlier: tuple[SeenTable, ...] = field(repr=False, hash=False)  # Oldest first. All later views share them.
    base: Position = field(repr=False)  # The start, or the latest correction, as a spectator saw it.
    bots: tuple[str, ...] = ()  # Each player's bot, or an empty text. It is empty itself where no bot is named.

    @property
    def cards(self) -> tuple[SeenCard, ...]:
        """Every card placed so far, by number."""
        return (
            (*chain(*map(attrgetter("cards"), self.earlier)), *self.table_cards) if self.earlier else self.table_cards
        )

    @property
    def log(self) -> tuple[Event, ...]:
        """Every step's events so far."""
        return (*chain(*map(attrgetter("log"), self.earlier)), *self.table_log) if self.earlier else self.table_log

    def sees(self, player: int) -> bool:
        """Does the seat see this player's hidden cards?"""
        return _sees(self.seat, player)

    def knows_hand(self, player: int) -> bool:
        """Does `hands` give exactly this player's cards: not hidden, and not left open by the record?"""
        return len(self.hands[player]) == self.hand_sizes[player]

    def unseen(self, player: int) -> tuple[Card, ...]:
        """The kinds of a family that are neither face up in the row nor discarded."""
        face_up = (card.kind for stack in self.row for card in stack if card.face_up and card.owner == player)
        return kinds(WHOLE_FAMILY & ~bits({*self.discards[player], *face_up}))

    def position_of(self, card: int) -> int | None:
        return next((at for at, stack in enumerate(self.row, 1) if any(c.number == card for c in stack)), None)


@cache
def _sight(seat: int, players: int) -> tuple[bool, ...]:
    return tuple(_sees(seat, player) for player in range(players))


def _sees(seat: int, player: int) -> bool:
    """Only the owner may see a hand or a face-down card."""
    return seat in (ALL, player)


@lru_cache(maxsize=1 << 14)
def _seen_card(number: int, owner: int, kind: int, face_up: int, points: int, is_seen: bool) -> SeenCard:
    """Views share their cards. None has a number twice, so the sharing leaves no trace in a view's pickle."""
    return SeenCard(number, int(owner), Card(kind) if face_up or is_seen else Card.UNKNOWN, bool(face_up), int(points))


def _seen_cards(state: State, first: int, sees: Sequence[bool]) -> tuple[SeenCard, ...]:
    """One table's cards, numbered from `first`."""
    numbers, are_seen = range(first, first + state.cards), map(sees.__getitem__, state.owner)
    return tuple(map(_seen_card, numbers, state.owner, state.kind, state.face_up, state.points, are_seen))


def _row(step: Step, cards: tuple[SeenCard, ...], sees: Sequence[bool]) -> tuple[tuple[SeenCard, ...], ...]:
    """All that another seat can tell of a hidden card is that it is none of those that have shown their face."""
    state, unknown, make, row = step.state, Card.UNKNOWN, tuple.__new__, []
    for card in state.row[: state.length]:
        stack: tuple[SeenCard, ...] = ()
        while card != NONE:
            seen = cards[card]
            if seen.kind is unknown:
                owner = state.owner[card]
                possible = bits(step.possible(card)) if sees[owner] else WHOLE_FAMILY & ~state.shown[owner]
                seen = make(SeenCard, (seen.number, owner, unknown, False, seen.points, kinds(possible)))
            stack += (seen,)
            card = state.under[card]
        row.append(stack)
    return tuple(row)


def _seen_tables(tables: Sequence[ReplacedTable], seat: int) -> tuple[SeenTable, ...]:
    if not tables:
        return ()
    last = tables[-1]
    if seat not in last.seen:
        cards = _seen_cards(last.state, last.first_card, _sight(seat, last.state.players))
        cleared = tuple(card._replace(points=0) for card in cards)
        last.seen[seat] = (*_seen_tables(tables[:-1], seat), SeenTable(cleared, last.log))
    seen: tuple[SeenTable, ...] = last.seen[seat]
    return seen


V = TypeVar("V", bound=View)
_Draft = make_dataclass("_Draft", View.__slots__, slots=True)  # A frozen class takes four times as long to fill in.


def view_of(step: Step, seat: int, bots: tuple[str, ...] = ()) -> View:
    return view_as(View, step, seat, bots)


def view_as(kind: type[V], step: Step, seat: int, bots: tuple[str, ...] = ()) -> V:
    state, base, mover, move = step.state, step.base, step.to_move, step.move
    phase, sees = _PHASES[state.phase], _sight(seat, state.players)
    cards = _seen_cards(state, step.first_card, sees)
    resolving = phase is RESOLUTION and state.at < state.length
    if move:  # One object a move, whatever the record said of it: a pickle tells which objects are the same.
        move = Move.from_code((move if sees[step.mover] else move.unnamed).code)
    view: V = _Draft(  # In the fields' order, since keywords are slow.
        seat,
        base.players,
        base.spear,
        base.rules,
        state.round,
        phase,
        turns.first_player(state),
        None if mover == NONE else mover,
        state.at if phase is PLACEMENT else 0,
        state.at + 1 if resolving else None,
        CARDS[abilities.ability(state)] if resolving and state.face_up[state.row[state.at]] else None,
        tuple(state.score[: state.players]),
        _row(step, cards, sees),
        tuple(map(kinds, map(mul, state.hand, sees))),
        step.hand_sizes,
        step.discards,
        choices(state, step.options, sees[mover]),
        tuple(p for p in range(state.players) if state.winners >> p & 1) if state.winners else (),
        move,
        step.events,
        cards,
        step.table_log,
        _seen_tables(step.replaced, seat),
        step.public_base,
        bots,
    )
    view.__class__ = kind
    return view
