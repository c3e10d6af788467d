"""What the rules can do to the table: to the row, and to the points."""

from . import emit
from .names import NONE, RESOLUTION
from .state import State


def add_card(state: State, owner: int, kind: int) -> int:
    """Number a new face-down card that lies nowhere yet."""
    card = state.cards
    state.cards += 1
    state.kind[card] = kind
    state.owner[card] = owner
    state.face_up[card] = 0
    state.points[card] = 0
    state.under[card] = NONE
    state.earned[card] = 0
    state.fell[card] = 0
    return card


def turn_up(state: State, card: int) -> None:
    state.face_up[card] = 1
    state.shown[state.owner[card]] |= 1 << state.kind[card]


def insert(state: State, card: int, position: int) -> None:
    """Give a card a position of its own. Resolution stays with the card that it was at."""
    for later in range(state.length, position, -1):
        state.row[later] = state.row[later - 1]
    state.row[position] = card
    state.under[card] = NONE
    state.length += 1
    if state.phase == RESOLUTION and position <= state.at:
        state.at += 1


def cover(state: State, card: int, position: int) -> None:
    state.under[card] = state.row[position]
    state.row[position] = card


def lift(state: State, position: int, by_ruling: bool) -> None:
    """Take off a position's top card, uncovering the next or closing the gap.

    `by_ruling` says whether resolving an uncovered card at once would rest on a ruling.
    """
    below = state.under[state.row[position]]
    if below == NONE:
        state.length -= 1
        for later in range(position, state.length):
            state.row[later] = state.row[later + 1]
        if position < state.at:
            state.at -= 1
    else:
        state.row[position] = below
        emit.uncovered(state, position, by_ruling)


def resolving(state: State) -> int:
    """The card being resolved."""
    return state.row[state.at]


def is_adjacent(state: State, position: int) -> bool:
    """Is this position beside the one being resolved? The row is no ring."""
    return abs(position - state.at) == 1


def height(state: State, position: int) -> int:
    count = 0
    card = state.row[position]
    while card != NONE:
        count += 1
        card = state.under[card]
    return count


def owns(state: State, player: int, position: int) -> bool:
    """Is there such a position, and is it this player's?"""
    return 0 <= position < state.length and state.owner[state.row[position]] == player


def cards_in_row(state: State, player: int) -> int:
    """Count a player's cards, covered ones included."""
    count = 0
    for position in range(state.length):
        if owns(state, player, position):
            count += height(state, position)
    return count


# The ways in which a point can move. Each is an event.


def earn(state: State, card: int, amount: int) -> None:
    state.score[state.owner[card]] += amount
    state.earned[card] += amount


def pay(state: State, card: int, amount: int, rule: int, counted: int = 0) -> None:
    """The bank pays a card's owner. `counted` is the number of cards that the amount depends on."""
    earn(state, card, amount)
    emit.paid(state, card, amount, rule, counted)


def deposit(state: State, card: int) -> None:
    """The bank puts points on a card that waits."""
    state.points[card] += state.wait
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


def steal(state: State, card: int, target: int, most: int) -> None:
    """A card's owner takes points from the score of the target's owner, if that is another player and has any."""
    thief, victim = state.owner[card], state.owner[target]
    amount = 0 if victim == thief else min(most, state.score[victim])
    state.score[victim] -= amount
    earn(state, card, amount)
    emit.stole(state, card, target, amount)
