"""The ten cards. Each ability acts for the card being resolved, so a Shapeshifter's copy needs no code of its own."""

from .names import NONE, Action, Card, EventKind, Rule
from .points import collect, emit, lose, pay
from .row import height, insert, lift, owns
from .state import State


def ability(state: State) -> int:
    """The kind whose ability the face-up card being resolved uses."""
    return state.kind[state.row[state.at]] if state.copied == NONE else state.copied


def action_of(kind: int) -> int:
    """The move that picks this ability's target, or NONE where there is nothing to pick."""
    if kind == Card.ARCHER or kind == Card.SOLDIER or kind == Card.ASSASSINATION:
        return Action.ELIMINATE.value
    if kind == Card.SPY:
        return Action.STEAL.value
    if kind == Card.SHAPESHIFTER:
        return Action.COPY.value
    if kind == Card.ROYAL_DECREE:
        return Action.MOVE.value
    return NONE


def can_target(state: State, kind: int, position: int) -> bool:
    """May this ability, used from the position being resolved, pick the top card of `position`?"""
    adjacent = abs(position - state.at) == 1
    if kind == Card.ARCHER:
        return position == 0 or position == state.length - 1
    if kind == Card.SOLDIER or kind == Card.SPY:
        return adjacent
    if kind == Card.SHAPESHIFTER:
        return adjacent and state.face_up[state.row[position]] == 1
    if kind == Card.ROYAL_DECREE:
        return position != state.at
    return kind == Card.ASSASSINATION


def has_target(state: State, kind: int) -> bool:
    if action_of(kind) == NONE:
        return False
    for position in range(state.length):  # noqa: SIM110 - Numba compiles no generator
        if can_target(state, kind, position):
            return True
    return False


def discard(state: State, rule: int) -> None:
    """The card being resolved leaves the row, which pays nobody."""
    card = state.row[state.at]
    emit(state, EventKind.DISCARD, rule, state.owner[card], card, NONE, 0, state.at, False)
    lift(state, state.at, state.kind[card] < Card.ASSASSINATION)


def finish(state: State, card: int) -> None:
    """End a card's turn. A character stays and is passed; an intrigue is discarded."""
    state.copied = NONE
    state.turned = 0
    if state.at < state.length and state.row[state.at] == card:
        if state.kind[card] < Card.ASSASSINATION:
            state.at += 1
        else:
            discard(state, Rule.DISCARDS)


def eliminate(state: State, position: int) -> None:
    """Archer, Soldier, Assassination: the target leaves the row, and the attacker's owner gains 1."""
    attacker = state.row[state.at]
    target = state.row[position]
    own = state.owner[target] == state.owner[attacker]
    is_ambush = state.kind[target] == Card.AMBUSH
    rule = ability(state)
    emit(state, EventKind.ELIMINATE, rule, state.owner[attacker], attacker, target, 0, position, target == attacker)
    state.face_up[target] = 1
    lose(state, target, Rule.AMBUSH if is_ambush else Rule.ELIMINATE)
    pay(state, attacker, 1, Rule.ELIMINATE, 0)
    lift(state, position, True)
    if is_ambush and own and state.revised:
        emit(state, EventKind.NOTHING, Rule.REVISED, state.owner[target], target, NONE, 0, 0, False)
    elif is_ambush:
        pay(state, target, 1 if own else 4, Rule.AMBUSH, 0)
        discard(state, Rule.AMBUSH)


def spy(state: State, position: int) -> None:
    """Take 1 point from the owner of an adjacent card."""
    card = state.row[state.at]
    thief = state.owner[card]
    victim = state.owner[state.row[position]]
    amount = 0 if victim == thief else min(1, state.score[victim])
    state.score[victim] -= amount
    state.score[thief] += amount
    emit(
        state,
        EventKind.STEAL,
        Rule.SPY,
        thief,
        card,
        state.row[position],
        amount,
        victim,
        victim != thief and amount == 0,
    )


def heir(state: State) -> None:
    """Gain 2, unless another face-up, uncovered card has the same name."""
    card = state.row[state.at]
    for position in range(state.length):
        rival = state.row[position]
        if rival != card and state.face_up[rival] and state.kind[rival] == state.kind[card]:
            emit(state, EventKind.NOTHING, Rule.HEIR, state.owner[card], card, rival, 0, 0, False)
            return
    pay(state, card, 2, Rule.HEIR, 0)


def shapeshifter(state: State, position: int) -> None:
    """Pick up the ability of an adjacent face-up card. Another Shapeshifter's does nothing."""
    card = state.row[state.at]
    model = state.row[position]
    futile = state.kind[model] == Card.SHAPESHIFTER
    emit(state, EventKind.COPY, Rule.SHAPESHIFTER, state.owner[card], card, model, 0, 0, futile)
    if futile:
        finish(state, card)
    else:
        state.copied = state.kind[model]


def family_cards(state: State, position: int, owner: int) -> int:
    """The cards that a Lord counts in one position. The revised rules count only the top one."""
    if not owns(state, owner, position):
        return 0
    return 1 if state.revised else height(state, position)


def lord(state: State) -> None:
    """Gain 1, and 1 more for each family card next door."""
    card = state.row[state.at]
    owner = state.owner[card]
    family = family_cards(state, state.at - 1, owner) + family_cards(state, state.at + 1, owner)
    pay(state, card, 1 + family, Rule.LORD, family)


def royal_decree(state: State, position: int, to: int) -> None:
    """Move another card, with its face and points, to a position of its own."""
    card = state.row[state.at]
    moved = state.row[position]
    split = state.under[moved] != NONE
    emit(state, EventKind.MOVE, Rule.ROYAL_DECREE, state.owner[card], card, moved, position, to, split)
    lift(state, position, True)
    insert(state, moved, to)


def ambush(state: State) -> None:
    """Revealed by its owner: its points go to the bank, and it pays 1."""
    card = state.row[state.at]
    lose(state, card, Rule.AMBUSH)
    pay(state, card, 1, Rule.AMBUSH, 0)


def conspiracy(state: State) -> None:
    """Pay twice the points on it."""
    card = state.row[state.at]
    points = state.points[card]
    collect(state, card, Rule.CONSPIRACY)
    pay(state, card, points, Rule.CONSPIRACY, 0)


def fire(state: State) -> None:
    """Use an ability that leaves nothing to decide."""
    card = state.row[state.at]
    kind = ability(state)
    if kind == Card.HEIR:
        heir(state)
    elif kind == Card.LORD:
        lord(state)
    elif kind == Card.AMBUSH:
        ambush(state)
    elif kind == Card.CONSPIRACY:
        conspiracy(state)
    else:
        emit(state, EventKind.NOTHING, Rule.MUST, state.owner[card], card, NONE, 0, 0, True)
    finish(state, card)
