"""The bot that follows the card of rules of thumb, and nothing else. The card's words are in `text/*/coach.toml`.

Each rule is a function that says how much it likes a move. The rules are asked in the card's order, each keeps the
moves that it likes best, and a lot is drawn among those that are left.
"""

from enum import IntEnum, auto

from ..engine.chance import below
from ..engine.names import FAMILY, NONE, Action, Card, is_intrigue
from ..engine.state import State
from ..engine.table import owns, resolving
from ..engine.turns import decider, decode
from .workspace import Workspace


class Tip(IntEnum):
    """A rule of thumb, in the card's order."""

    TRAP = 0
    ORDER = auto()
    COMPANY = auto()
    CASH_IN = auto()
    NO_TARGET = auto()
    NO_GAIN = auto()
    EARN = auto()
    SAVE = auto()
    RIVAL = auto()
    AIM = auto()

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


TIPS = len(Tip)
ABOVE_ANY_SCORE = 1 << 16

# What the rules look at


def showing(seen: State, position: int) -> int:
    """The kind that lies face up at a position, or NONE."""
    if 0 <= position < seen.length and seen.face_up[seen.row[position]]:
        return seen.kind[seen.row[position]]
    return NONE


def is_own(seen: State, position: int) -> bool:
    return owns(seen, decider(seen), position)


def is_rivals(seen: State, position: int) -> bool:
    return 0 <= position < seen.length and not is_own(seen, position)


def is_rival_soldier(seen: State, position: int) -> bool:
    return is_rivals(seen, position) and showing(seen, position) == Card.SOLDIER


# Placing


def trap(seen: State, action: int, kind: int, position: int) -> bool:
    if kind != Card.AMBUSH or action != Action.STACK or showing(seen, position) == NONE:
        return False
    return is_rival_soldier(seen, position - 1) or is_rival_soldier(seen, position + 1)


def order(kind: int) -> int:
    liking = FAMILY
    for listed in (
        Card.ARCHER,
        Card.SOLDIER,
        Card.HEIR,
        Card.SPY,
        Card.CONSPIRACY,
        Card.LORD,
        Card.SHAPESHIFTER,
        Card.ASSASSINATION,
        Card.AMBUSH,
    ):
        if kind == listed:
            return liking
        liking -= 1
    return 0


def company(seen: State, action: int) -> int:
    if action == Action.STACK:
        return 0
    end = 0 if action == Action.FRONT else seen.length - 1
    return 1 + 2 * is_own(seen, end) + (action == Action.BACK)


# Waiting or revealing


def cash_in(seen: State, action: int) -> bool:
    return seen.round == seen.rounds and action == Action.REVEAL


def no_target(seen: State, action: int, kind: int) -> bool:
    if action != Action.WAIT or (kind != Card.SOLDIER and kind != Card.SPY):
        return False
    return not (is_rivals(seen, seen.at - 1) or is_rivals(seen, seen.at + 1))


def no_gain(seen: State, action: int, kind: int) -> bool:
    if action != Action.WAIT:
        return False
    if kind == Card.LORD:
        return not (is_own(seen, seen.at - 1) or is_own(seen, seen.at + 1))
    if kind == Card.SHAPESHIFTER:
        return showing(seen, seen.at - 1) == NONE and showing(seen, seen.at + 1) == NONE
    if kind == Card.HEIR:
        for position in range(seen.length):
            if showing(seen, position) == Card.HEIR:
                return True
    return False


def earn(action: int, kind: int) -> bool:
    return action == Action.REVEAL and not is_intrigue(kind)


def save(action: int, kind: int) -> bool:
    return action == Action.WAIT and is_intrigue(kind)


# Aiming


def rival(seen: State, position: int) -> bool:
    return is_rivals(seen, position)


def aim(seen: State, position: int) -> int:
    card = seen.row[position]
    return seen.face_up[card] * ABOVE_ANY_SCORE + seen.score[seen.owner[card]]


def liking_for(tip: int, seen: State, move: int) -> int:
    """How much a rule likes a move. It likes all moves alike where it has nothing to say."""
    action, first, second = decode(move)
    if action <= Action.STACK:
        if tip == Tip.TRAP:
            return int(trap(seen, action, first, second))
        if tip == Tip.ORDER:
            return order(first)
        if tip == Tip.COMPANY:
            return company(seen, action)
    elif action <= Action.REVEAL:
        kind = seen.kind[resolving(seen)]
        if tip == Tip.CASH_IN:
            return int(cash_in(seen, action))
        if tip == Tip.NO_TARGET:
            return int(no_target(seen, action, kind))
        if tip == Tip.NO_GAIN:
            return int(no_gain(seen, action, kind))
        if tip == Tip.EARN:
            return int(earn(action, kind))
        if tip == Tip.SAVE:
            return int(save(action, kind))
    elif action <= Action.STEAL:
        if tip == Tip.RIVAL:
            return int(rival(seen, first))
        if tip == Tip.AIM:
            return aim(seen, first)
    return 0


def follow_card(seen: State, work: Workspace, world: State, ignored: int) -> int:
    """The card's pick among `work.options`. `ignored` has a bit for each rule that is left out, to measure it."""
    count = work.option_count
    for index in range(count):
        work.moves[index] = work.options[index]
    for tip in range(TIPS):
        if ignored >> tip & 1:
            continue
        best = kept = 0
        for index in range(count):
            liking = liking_for(tip, seen, work.moves[index])
            if liking > best:
                best = liking
                kept = 0
            if liking == best:
                work.moves[kept] = work.moves[index]
                kept += 1
        count = kept
    return work.moves[below(world, count)]
