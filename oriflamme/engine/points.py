"""Events, and the ways in which a point can move. Each of those is an event."""

from .names import NONE, EventKind, Rule
from .state import EVENT_SIZE, State


def emit(
    state: State, did: int, rule: int, player: int, card: int, other: int, amount: int, detail: int, ruling: bool
) -> None:
    """Log an event. `ruling` marks one that rests on a ruling of this project, not on the rulebook."""
    if state.logging:
        start = state.logged * EVENT_SIZE
        state.log[start] = did
        state.log[start + 1] = rule
        state.log[start + 2] = player
        state.log[start + 3] = card
        state.log[start + 4] = other
        state.log[start + 5] = amount
        state.log[start + 6] = detail
        state.log[start + 7] = 1 if ruling else 0
        state.logged += 1


def pay(state: State, card: int, amount: int, rule: int, detail: int) -> None:
    """The bank pays a card's owner."""
    state.score[state.owner[card]] += amount
    emit(state, EventKind.PAY, rule, state.owner[card], card, NONE, amount, detail, False)


def deposit(state: State, card: int) -> None:
    """The bank puts 1 point on a card."""
    state.points[card] += 1
    emit(state, EventKind.DEPOSIT, Rule.WAIT, state.owner[card], card, NONE, 1, 0, False)


def collect(state: State, card: int, rule: int) -> None:
    """The owner takes the points on a card."""
    if state.points[card]:
        state.score[state.owner[card]] += state.points[card]
        emit(state, EventKind.COLLECT, rule, state.owner[card], card, NONE, state.points[card], 0, False)
        state.points[card] = 0


def lose(state: State, card: int, rule: int) -> None:
    """The points on a card go to the bank."""
    if state.points[card]:
        emit(state, EventKind.LOSE, rule, state.owner[card], card, NONE, state.points[card], 0, False)
        state.points[card] = 0
