"""The ways in which a point can move. Each is an event."""

from . import emit
from .state import State


def earn(state: State, card: int, amount: int) -> None:
    state.score[state.owner[card]] += amount
    state.earned[card] += amount


def pay(state: State, card: int, amount: int, rule: int, counted: int = 0) -> None:
    """The bank pays a card's owner. `counted` is the number of cards that the amount depends on."""
    earn(state, card, amount)
    emit.paid(state, card, amount, rule, counted)


def deposit(state: State, card: int) -> None:
    """The bank puts 1 point on a card."""
    state.points[card] += 1
    emit.deposited(state, card)


def collect(state: State, card: int, rule: int) -> None:
    """The owner takes the points on a card."""
    if state.points[card]:
        emit.collected(state, card, rule)
        earn(state, card, state.points[card])
        state.points[card] = 0


def lose(state: State, card: int, rule: int) -> None:
    """The points on a card go to the bank."""
    if state.points[card]:
        emit.lost(state, card, rule)
        state.points[card] = 0


def steal(state: State, card: int, target: int) -> None:
    """A card's owner takes 1 point from the score of the target's owner, if that is another player and has one."""
    thief, victim = state.owner[card], state.owner[target]
    amount = 0 if victim == thief else min(1, state.score[victim])
    state.score[victim] -= amount
    earn(state, card, amount)
    emit.stole(state, card, target, amount)
