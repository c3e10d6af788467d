"""The cards, each under its own name. An ability acts for the card being resolved, so a Shapeshifter can use any.

The docstrings give the standard numbers, and `state` has those in force.
`action_of`, `may_pick` and `use` lead from a kind to its functions, and raise for a kind that they have no case for.
"""

# ruff: noqa: SIM109 - compiled, `in` would loop
from . import emit
from .names import CARDS, NONE, Action, Rule, is_intrigue
from .state import State
from .table import collect, height, insert, is_adjacent, lift, lose, owns, pay, resolving, steal, turn_up

# As for the phases, plain names are quicker to find.
ARCHER, SOLDIER, SPY, HEIR, SHAPESHIFTER, LORD, ASSASSINATION, ROYAL_DECREE, AMBUSH, CONSPIRACY = CARDS

# Characters


def archer_may_pick(state: State, position: int) -> bool:
    return position == 0 or position == state.length - 1


def archer(state: State, position: int) -> None:
    """Eliminates the card at the front or the one at the back. That may be the Archer itself."""
    eliminate(state, position, Rule.ARCHER)


def soldier_may_pick(state: State, position: int) -> bool:
    return is_adjacent(state, position)


def soldier(state: State, position: int) -> None:
    """Eliminates an adjacent card."""
    eliminate(state, position, Rule.SOLDIER)


def spy_may_pick(state: State, position: int) -> bool:
    return is_adjacent(state, position)


def spy(state: State, position: int) -> None:
    """Picks an adjacent card. The Spy's owner takes 1 point from the score of that card's owner."""
    steal(state, resolving(state), state.row[position], state.spy)


def heir(state: State) -> None:
    """Its owner gains 2, unless another face-up, uncovered card in the row has the same name."""
    card = resolving(state)
    for position in range(state.length):
        rival = state.row[position]
        if rival != card and state.face_up[rival] and state.kind[rival] == state.kind[card]:
            emit.blocked_by(state, card, rival)
            return
    pay(state, card, state.heir, Rule.HEIR)


def shapeshifter_may_pick(state: State, position: int) -> bool:
    return is_adjacent(state, position) and state.face_up[state.row[position]] == 1


def shapeshifter(state: State, position: int) -> None:
    """Picks an adjacent face-up card, and uses its ability in the next step. Copying a Shapeshifter does nothing."""
    model = state.row[position]
    futile = state.kind[model] == SHAPESHIFTER
    emit.copied(state, resolving(state), model, futile)
    if not futile:
        state.copied = state.kind[model]


def lord_counts(state: State, position: int) -> int:
    """The cards of its family in a position, covered ones included. The revised rules count only the top one."""
    if not owns(state, state.owner[resolving(state)], position):
        return 0
    return 1 if state.revised else height(state, position)


def lord(state: State) -> None:
    """Its owner gains 1, and 1 more for each card of its family in the two adjacent positions."""
    family = lord_counts(state, state.at - 1) + lord_counts(state, state.at + 1)
    pay(state, resolving(state), state.lord + family, Rule.LORD, counted=family)


# Intrigues


def assassination_may_pick(state: State, position: int) -> bool:
    return True


def assassination(state: State, position: int) -> None:
    """Eliminates any card in the row. That may be the Assassination itself."""
    eliminate(state, position, Rule.ASSASSINATION)


def royal_decree_may_pick(state: State, position: int) -> bool:
    return position != state.at


def royal_decree(state: State, position: int, to: int) -> None:
    """Moves another card to a position of its own. The card keeps its face and points."""
    card = state.row[position]
    emit.moved(state, resolving(state), position, to)
    lift(state, position, by_ruling=True)
    insert(state, card, to)


def ambush(state: State) -> None:
    """Revealed by its owner, it pays 1. Its points go to the bank."""
    lose(state, resolving(state), Rule.AMBUSH)
    pay(state, resolving(state), 1, Rule.AMBUSH)


def ambush_sprung(state: State, card: int, attacker: int) -> None:
    """Eliminated, it pays 4, or 1 if by its owner's card, and the attacking card is discarded.

    Under the revised rules, its owner's card doesn't spring it.
    """
    own = state.owner[attacker] == state.owner[card]
    if own and state.revised:
        emit.spared_own_family(state, card)
    else:
        pay(state, card, 1 if own else state.ambush, Rule.AMBUSH)
        discard(state, Rule.AMBUSH)


def conspiracy(state: State) -> None:
    """Pays twice the points on it, in all."""
    card = resolving(state)
    points = state.points[card]
    if state.conspiracy:
        collect(state, card, Rule.CONSPIRACY)
    else:
        lose(state, card, Rule.CONSPIRACY)
    pay(state, card, points * max(state.conspiracy - 1, 0), Rule.CONSPIRACY)


# From a kind to its functions


def settles_own_points(kind: int) -> bool:
    """Does its ability say what becomes of the points on it? Otherwise the owner takes them on revealing it."""
    return kind == AMBUSH or kind == CONSPIRACY


def action_of(kind: int) -> int:
    """The move that picks this ability's target, or NONE where there is nothing to pick."""
    if kind == ARCHER or kind == SOLDIER or kind == ASSASSINATION:
        return Action.ELIMINATE.value
    if kind == SPY:
        return Action.STEAL.value
    if kind == SHAPESHIFTER:
        return Action.COPY.value
    if kind == ROYAL_DECREE:
        return Action.MOVE.value
    if kind == HEIR or kind == LORD or kind == AMBUSH or kind == CONSPIRACY:
        return NONE
    raise NotImplementedError("action_of has no case for this card")


def may_pick(state: State, kind: int, position: int) -> bool:
    """May this ability, used from the position being resolved, pick the top card of `position`?"""
    if kind == ARCHER:
        return archer_may_pick(state, position)
    if kind == SOLDIER:
        return soldier_may_pick(state, position)
    if kind == SPY:
        return spy_may_pick(state, position)
    if kind == SHAPESHIFTER:
        return shapeshifter_may_pick(state, position)
    if kind == ASSASSINATION:
        return assassination_may_pick(state, position)
    if kind == ROYAL_DECREE:
        return royal_decree_may_pick(state, position)
    raise NotImplementedError("may_pick has no case for this card")


def use(state: State, position: int, to: int) -> None:
    """Use the ability of the card being resolved, with the move's target and destination if it has those."""
    card = resolving(state)
    kind = ability(state)
    if kind == ARCHER:
        archer(state, position)
    elif kind == SOLDIER:
        soldier(state, position)
    elif kind == SPY:
        spy(state, position)
    elif kind == HEIR:
        heir(state)
    elif kind == SHAPESHIFTER:
        shapeshifter(state, position)
    elif kind == LORD:
        lord(state)
    elif kind == ASSASSINATION:
        assassination(state, position)
    elif kind == ROYAL_DECREE:
        royal_decree(state, position, to)
    elif kind == AMBUSH:
        ambush(state)
    elif kind == CONSPIRACY:
        conspiracy(state)
    else:
        raise NotImplementedError("use has no case for this card")
    if kind != SHAPESHIFTER or state.copied == NONE:  # A copy has still to be used.
        finish(state, card)


# What the cards share


def ability(state: State) -> int:
    """The kind whose ability the face-up card being resolved uses."""
    return state.kind[resolving(state)] if state.copied == NONE else state.copied


def has_target(state: State, kind: int) -> bool:
    if action_of(kind) == NONE:
        return False
    if state.length > 1 and may_pick(state, kind, abs(state.at - 1)):  # Mostly a neighbour will do.
        return True
    for position in range(state.length):  # noqa: SIM110 - Numba compiles no generator
        if may_pick(state, kind, position):
            return True
    return False


def fire(state: State) -> None:
    """Use an ability that leaves nothing to decide. If it needs a target, it has none, and nothing happens."""
    if action_of(ability(state)) == NONE:
        use(state, NONE, NONE)
    else:
        emit.found_no_target(state, resolving(state))
        finish(state, resolving(state))


def eliminate(state: State, position: int, rule: int) -> None:
    """The target leaves the row and its points go to the bank. The attacker's owner gains 1, whoever owned it."""
    attacker = resolving(state)
    target = state.row[position]
    is_ambush = state.kind[target] == AMBUSH
    emit.eliminated(state, attacker, position, rule)
    turn_up(state, target)
    state.fell[target] = state.round
    state.attacker[target] = attacker
    lose(state, target, Rule.AMBUSH if is_ambush else Rule.ELIMINATE)
    pay(state, attacker, state.eliminate, Rule.ELIMINATE)
    lift(state, position, by_ruling=True)
    if is_ambush:
        ambush_sprung(state, target, attacker)


def discard(state: State, rule: int) -> None:
    """The card being resolved leaves the row, which pays nobody. The rulebook covers only an intrigue's going."""
    emit.discarded(state, state.at, rule)
    lift(state, state.at, by_ruling=not is_intrigue(state.kind[resolving(state)]))


def finish(state: State, card: int) -> None:
    """End a card's turn. A character stays and is passed; an intrigue is discarded."""
    state.copied = NONE
    state.turned = 0
    if state.at < state.length and resolving(state) == card:
        if is_intrigue(state.kind[card]):
            discard(state, Rule.DISCARDS)
        else:
            state.at += 1
