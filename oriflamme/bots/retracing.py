"""The play that led to a view, gone through again as the table saw it."""

from collections.abc import Iterator

from ..engine import turns
from ..engine.chain import last_parts
from ..engine.events import Event
from ..engine.names import FAMILY, NONE, Action, EventKind, Rule
from ..engine.state import State
from ..engine.view import View
from . import reading
from .workspace import Workspace

_AIMED = {EventKind.ELIMINATE: Action.ELIMINATE, EventKind.STEAL: Action.STEAL, EventKind.COPY: Action.COPY}


def first_card(view: View) -> int:
    """The number of the first card of the table on show. Those of the tables that corrections replaced come before."""
    placed = sum(event.kind is EventKind.PLACE for event in last_parts(view.log, 1))
    return len(view.cards) - placed - sum(len(stack.cards) for stack in view.base.row)


def _move_of(event: Event, view: View, state: State, first: int) -> int | None:
    def position() -> int:
        return 0 if event.other == NONE else state.row.index(event.other - first)

    if event.kind is EventKind.PLACE:
        return turns.encode(event.detail, view.cards[event.card].kind, position())
    if event.kind in _AIMED:
        return turns.encode(_AIMED[event.kind], position(), 0)
    if event.kind is EventKind.MOVE:
        return turns.encode(Action.MOVE, event.amount, event.detail)
    if event.kind is EventKind.TURN:
        return turns.encode(Action.REVEAL, 0, 0)
    return turns.encode(Action.WAIT, 0, 0) if (event.kind, event.rule) == (EventKind.DEPOSIT, Rule.WAIT) else None


def moves(view: View) -> Iterator[tuple[State, int]]:
    """Each move since `view.base`, with the table before it. That is one `State`, whose cards count from 0."""
    first, state = first_card(view), view.base.state()
    for card in range(state.cards):
        state.kind[card] = view.cards[first + card].kind
    for event in last_parts(view.log, 1):
        turns.settle(state)
        if (move := _move_of(event, view, state, first)) is not None:
            yield state, move
            turns.apply(state, move)


def evidence(view: View) -> dict[int, list[int]]:
    """The reader's score for each kind, by the numbers of the cards in the row."""
    work = Workspace()
    reading.observe_layout(view.base.state(), work)
    for state, move in moves(view):
        reading.observe(state, work, move)
    first = first_card(view)
    starts = {card.number: (card.number - first) * FAMILY for stack in view.row for card in stack}
    return {number: work.evidence[start : start + FAMILY] for number, start in starts.items()}
