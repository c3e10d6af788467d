"""What one seat knows at one step: the only way to the screen and to a bot."""

from dataclasses import dataclass, field
from typing import NamedTuple

from . import abilities, turns
from .events import Event
from .history import Step
from .moves import Move, legal
from .names import CARDS, NONE, Card, EventKind, Phase
from .position import kinds

TABLE = -2  # A spectator's seat. Players' seats count from 0.
ALL = -3  # The seat that sees every card that the record names.


class SeenCard(NamedTuple):
    """A card that has been placed. `kind` is `Card.UNKNOWN` unless the seat knows it."""

    number: int  # Its order of placement, from 0.
    owner: int
    kind: Card
    face_up: bool
    points: int
    possible: tuple[Card, ...] = ()  # What an unknown card in the row can still be, by all that the seat has seen.


@dataclass(frozen=True, slots=True)
class View:
    """A step as a seat sees it. Players are indexes into `players`, and positions count from 1."""

    seat: int
    players: tuple[str, ...]
    spear: str
    revised: bool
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
    cards: tuple[SeenCard, ...] = field(repr=False)  # Every card placed so far, by number.
    events: tuple[Event, ...] = field(repr=False)  # This step's.
    log: tuple[Event, ...] = field(repr=False)  # Every step's so far.

    def sees(self, player: int) -> bool:
        """Does the seat see this player's hidden cards?"""
        return self.seat in (ALL, player)

    def knows_hand(self, player: int) -> bool:
        """Does `hands` give exactly this player's cards: not hidden, and not left open by the record?"""
        return len(self.hands[player]) == self.hand_sizes[player]

    def unseen(self, player: int) -> tuple[Card, ...]:
        """The kinds of a family that are neither face up in the row nor discarded."""
        shown = {card.kind for stack in self.row for card in stack if card.owner == player and card.face_up}
        return tuple(kind for kind in CARDS if kind not in shown and kind not in self.discards[player])

    def position_of(self, card: int) -> int | None:
        return next((at for at, stack in enumerate(self.row, 1) if any(c.number == card for c in stack)), None)


def view_of(step: Step, seat: int) -> View:
    state, base, first = step.state, step.base, step.first_card
    players = range(state.players)
    cards: list[SeenCard] = []
    for table in (*step.replaced, state):
        for card in range(table.cards):
            owner, face_up = table.owner[card], bool(table.face_up[card])
            kind = Card(table.kind[card]) if face_up or seat in (ALL, owner) else Card.UNKNOWN
            cards.append(SeenCard(len(cards), owner, kind, face_up, table.points[card] if table is state else 0))

    shown = {(card.owner, card.kind) for card in cards[first:] if card.face_up}
    unseen = [tuple(k for k in CARDS if (p, k) not in shown and k not in base.discards[p]) for p in players]

    def stack(card: int) -> tuple[SeenCard, ...]:
        if card == NONE:
            return ()
        seen = cards[first + card]
        if seen.kind is Card.UNKNOWN:
            seen = seen._replace(possible=step.possible(card) if seat in (ALL, seen.owner) else unseen[seen.owner])
        return (seen, *stack(state.under[card]))

    gone = [
        e.other if e.kind is EventKind.ELIMINATE else e.card
        for e in step.log
        if e.kind in (EventKind.ELIMINATE, EventKind.DISCARD)
    ]
    from_hand = state.owner[sum(len(s.cards) for s in base.row) : state.cards]
    mover = turns.to_move(state)
    resolving = state.phase == Phase.RESOLUTION and state.at < state.length
    move = step.move
    if move and not (move.is_placement and seat in (ALL, step.mover)):
        move = move.unnamed
    return View(
        seat=seat,
        players=base.players,
        spear=base.spear,
        revised=base.revised,
        round=state.round,
        phase=Phase(state.phase),
        first_player=turns.first_player(state),
        to_move=None if mover == NONE else mover,
        placed=state.at if state.phase == Phase.PLACEMENT else 0,
        resolving=state.at + 1 if resolving else None,
        ability=Card(abilities.ability(state)) if resolving and state.face_up[state.row[state.at]] else None,
        scores=tuple(state.score[: state.players]),
        row=tuple(stack(top) for top in state.row[: state.length]),
        hands=tuple(kinds(state.hand[p]) if seat in (ALL, p) else () for p in players),
        hand_sizes=tuple(base.hand_size(p) - from_hand.count(p) for p in players),
        discards=tuple(
            base.discards[p] + tuple(cards[c].kind for c in gone if c >= first and cards[c].owner == p) for p in players
        ),
        legal_moves=legal(state, named=seat in (ALL, mover)),
        winners=tuple(p for p in players if state.winners >> p & 1),
        move=move,
        cards=tuple(cards),
        events=step.events,
        log=step.log,
    )
