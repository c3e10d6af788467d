"""A function for each thing that can happen, which logs it as an event. None of them changes the table.

The common ones test `logging` themselves, which saves Python a call.
"""

from .names import NONE, Action, EventKind, Rule
from .state import EVENT_SIZE, State


def _log(
    state: State,
    kind: int,
    rule: int,
    card: int,
    other: int = NONE,
    amount: int = 0,
    detail: int = 0,
    ruling: bool = False,
    player: int = NONE,
) -> None:
    """An event's player is its card's owner, if it has a card. `ruling` marks one that rests on a ruling of ours."""
    if state.logging:
        start = state.logged * EVENT_SIZE
        state.log[start] = kind
        state.log[start + 1] = rule
        state.log[start + 2] = player if card == NONE else state.owner[card]
        state.log[start + 3] = card
        state.log[start + 4] = other
        state.log[start + 5] = amount
        state.log[start + 6] = detail
        state.log[start + 7] = 1 if ruling else 0
        state.logged += 1


def round_began(state: State, first_player: int) -> None:
    _log(state, EventKind.NEW_ROUND, Rule.FIRST_PLAYER, NONE, player=first_player)


def resolution_began(state: State) -> None:
    _log(state, EventKind.RESOLVE, Rule.SPEAR, NONE)


def game_ended(state: State, best: int, tied: int, cards: int) -> None:
    """`tied` players have the `best` score, and the winners among them have `cards` in the row."""
    shared = state.winners & (state.winners - 1) != 0
    _log(state, EventKind.END, Rule.TIE if tied > 1 else Rule.END, NONE, amount=best, detail=cards, ruling=shared)


def placed(state: State, card: int, action: int) -> None:
    if state.logging:
        rule = Rule.STACK if action == Action.STACK else Rule.PLACE
        _log(state, EventKind.PLACE, rule, card, other=state.under[card], detail=action)


def revealed(state: State, card: int) -> None:
    if state.logging:
        _log(state, EventKind.TURN, Rule.REVEAL, card)


def fired_again(state: State, card: int) -> None:
    if state.logging:
        _log(state, EventKind.FIRE, Rule.REPEAT, card)


def found_no_target(state: State, card: int) -> None:
    _log(state, EventKind.NOTHING, Rule.MUST, card, ruling=True)


def blocked_by(state: State, card: int, rival: int) -> None:
    _log(state, EventKind.NOTHING, Rule.HEIR, card, other=rival)


def spared_own_family(state: State, ambush: int) -> None:
    _log(state, EventKind.NOTHING, Rule.REVISED, ambush)


def eliminated(state: State, attacker: int, position: int, rule: int) -> None:
    if state.logging:
        target = state.row[position]
        _log(state, EventKind.ELIMINATE, rule, attacker, other=target, detail=position, ruling=target == attacker)


def discarded(state: State, position: int, rule: int) -> None:
    if state.logging:
        _log(state, EventKind.DISCARD, rule, state.row[position], detail=position)


def uncovered(state: State, position: int, by_ruling: bool) -> None:
    """`by_ruling` says whether resolving it at once would rest on a ruling."""
    side = 0 if position == state.at else 1 if position > state.at else -1
    ruling = side < 0 or (side == 0 and by_ruling)
    _log(state, EventKind.UNCOVER, Rule.UNCOVER, state.row[position], detail=side, ruling=ruling)


def copied(state: State, card: int, model: int, futile: bool) -> None:
    _log(state, EventKind.COPY, Rule.SHAPESHIFTER, card, other=model, ruling=futile)


def moved(state: State, decree: int, position: int, to: int) -> None:
    card = state.row[position]
    splits_stack = state.under[card] != NONE
    _log(state, EventKind.MOVE, Rule.ROYAL_DECREE, decree, other=card, amount=position, detail=to, ruling=splits_stack)


def deposited(state: State, card: int) -> None:
    if state.logging:
        _log(state, EventKind.DEPOSIT, Rule.WAIT, card, amount=state.wait)


def collected(state: State, card: int, rule: int) -> None:
    if state.logging:
        _log(state, EventKind.COLLECT, rule, card, amount=state.points[card])


def lost(state: State, card: int, rule: int) -> None:
    _log(state, EventKind.LOSE, rule, card, amount=state.points[card])


def paid(state: State, card: int, amount: int, rule: int, counted: int) -> None:
    if state.logging:
        _log(state, EventKind.PAY, rule, card, amount=amount, detail=counted)


def stole(state: State, card: int, target: int, amount: int) -> None:
    victim = state.owner[target]
    penniless = amount < state.spy and victim != state.owner[card]
    _log(state, EventKind.STEAL, Rule.SPY, card, other=target, amount=amount, detail=victim, ruling=penniless)
