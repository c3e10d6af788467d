"""A decision as facts, each a row of a named table. They hold only what the deciding player can see.

Call `survey` first. Then each `describe_` function adds one move's rows to `work.facts`.
"""

from ..engine.names import FAMILY, MAX_PLAYERS, MIN_PLAYERS, NONE, Action, Card
from ..engine.state import State
from ..engine.table import height, owns
from .weights import (
    ARCHERS,
    CODES,
    FEW,
    HIDDEN,
    LEADS,
    MINE,
    PLACES,
    POINTS,
    RIVAL,
    ROLES,
    ROUNDS,
    SIZES,
    STAGES,
    THREATS,
    TWINS,
    Fact,
)
from .workspace import Workspace


def note(work: Workspace, row: int) -> None:
    work.facts[work.fact_count] = row * FAMILY
    work.fact_count += 1


def total(work: Workspace, column: int) -> int:
    """The sum of the noted rows in one column: a table's start and a kind."""
    score = 0
    for index in range(work.fact_count):
        score += work.weights[work.facts[index] + column]
    return score


def has_shown(state: State, player: int, kind: int) -> int:
    return state.shown[player] >> kind & 1


def code(state: State, work: Workspace, card: int) -> int:
    """A card as the player sees it. A rival's face-down one shows its points, and whether it can be an Ambush."""
    if card == NONE:
        return 0
    owner, kind = state.owner[card], state.kind[card]
    hidden = HIDDEN + 2 * min(state.points[card], FEW - 1) + has_shown(state, owner, Card.AMBUSH.value)
    own = MINE + FAMILY + (FAMILY if work.public else kind)
    face_up, face_down = (MINE, own) if owner == work.player else (RIVAL, hidden)
    return face_up + kind if state.face_up[card] else face_down


def code_at(state: State, work: Workspace, position: int) -> int:
    return code(state, work, state.row[position]) if 0 <= position < state.length else 0


def role(seen_as: int) -> int:
    """A code, told apart only by what that card does to its neighbours."""
    if seen_as == 0 or seen_as >= HIDDEN:
        return min(seen_as, 1)
    rival = 1 if seen_as >= RIVAL else 0
    kind = seen_as - (RIVAL if rival else MINE)
    if kind == Card.SOLDIER:
        return 2 + rival
    if kind == Card.SPY:
        return 4 + rival
    if kind == Card.LORD:
        return 6 + rival
    return 10 if kind == Card.SHAPESHIFTER and not rival else 8 + rival


_ROLES = tuple(map(role, range(CODES)))  # A Royal Decree asks for hundreds.


def count_in(counts: int, kind: int) -> int:
    return counts >> 4 * kind & 15


def survey(state: State, work: Workspace, player: int, public: int) -> None:
    """Note what holds for the whole table: the Archers and Heirs showing, and the best that there is to attack."""
    work.player = player
    work.public = public
    own = everyones = richest = 0  # The first two count the face-up cards of each kind, in four bits a kind.
    for position in range(state.length):  # With no branch, which the processor would misguess.
        card = state.row[position]
        rival = 1 if state.owner[card] != player else 0
        counted = state.face_up[card] << 4 * state.kind[card]
        everyones += counted
        own += counted * (1 - rival)
        richest = max(richest, rival * (1 - state.face_up[card]) * state.points[card])
    archers, heirs = count_in(everyones - own, Card.ARCHER.value), count_in(everyones - own, Card.HEIR.value)
    own_archer, own_heir = count_in(own, Card.ARCHER.value), count_in(own, Card.HEIR.value)
    shapeshifter = min(count_in(everyones, Card.SHAPESHIFTER.value), 1)
    earners = min(count_in(everyones - own, Card.LORD.value), 1)
    work.archers = min(archers, 2) * 2 + own_archer
    work.twins = (min(heirs, 2) * 2 + own_heir) * 2 + shapeshifter
    work.prize = (min(richest, FEW - 1) * 2 + earners) * 2 + (1 if heirs == 1 else 0)
    work.top_rival = 0
    for other in range(state.players):
        if other != player:
            work.top_rival = max(work.top_rival, state.score[other])


def band(lead: int) -> int:
    """A lead in points, in bands of three, from 0 to LEADS - 1."""
    return min(max(lead + 10, 0) // 3, LEADS - 1)


def round_of(state: State) -> int:
    """From 0: the round of the standard game that has as many left after it."""
    return max(0, state.round - state.rounds + ROUNDS - 1)


def stage(state: State) -> int:
    return max(0, state.round - state.rounds + STAGES - 1)


def end_of(position: int, length: int) -> int:
    return 0 if position <= 0 else 1 if position >= length - 1 else 2


def family_in(state: State, work: Workspace, position: int) -> int:
    if not owns(state, work.player, position):
        return 0
    return 1 if state.revised else height(state, position)


def threat(work: Workspace, before: int, behind: int) -> int:
    """What could strike between these codes: Soldiers on either side, and cards that may be Soldiers or Archers."""
    soldiers = (2 if before == RIVAL + Card.SOLDIER else 0) + (1 if behind == RIVAL + Card.SOLDIER else 0)
    in_range = work.archers > 1 and (before == 0 or behind == 0)
    return soldiers * 3 + (2 if in_range else 1 if max(before, behind) >= HIDDEN else 0)


def bluffs_left(state: State, player: int) -> int:
    return has_shown(state, player, Card.AMBUSH.value) * 2 + has_shown(state, player, Card.CONSPIRACY.value)


def describe_place(state: State, work: Workspace, action: int, position: int) -> None:
    """Placing a card. The column is its kind."""
    now = round_of(state)
    stacked = 1 if action == Action.STACK else 0
    at = position if stacked else -1 if action == Action.FRONT else state.length
    before, behind = code_at(state, work, at - 1), code_at(state, work, at + 1)
    later = state.players - 1 - state.at
    family = min(family_in(state, work, at - 1) + family_in(state, work, at + 1), FEW - 1)
    note(work, Fact.PLACE_ROUND + (action * ROUNDS + now) * SIZES + state.players - MIN_PLAYERS)
    note(work, Fact.PLACE_TURN + (action * ROUNDS + now) * MAX_PLAYERS + later)
    end = action * PLACES + end_of(at, state.length)
    note(work, Fact.PLACE_ARCHERS + (end * ARCHERS + work.archers) * FEW + min(later, FEW - 1))
    note(work, Fact.PLACE_TWINS + work.twins * ROUNDS + now)
    note(work, Fact.PLACE_BEFORE + (stacked * CODES + before) * ROUNDS + now)
    note(work, Fact.PLACE_BEHIND + (stacked * CODES + behind) * ROUNDS + now)
    note(work, Fact.PLACE_FAMILY + family * ROUNDS + now)
    note(work, Fact.PLACE_LEAD + band(state.score[work.player] - work.top_rival) * ROUNDS + now)
    note(work, Fact.PLACE_PRIZE + work.prize * ROUNDS + now)
    note(work, Fact.PLACE_SHOWN + (action * 4 + bluffs_left(state, work.player)) * ROUNDS + now)
    if stacked:
        covered = code_at(state, work, at)
        note(work, Fact.PLACE_COVERED + covered * ROUNDS + now)
        note(work, Fact.PLACE_SHELTER + covered * THREATS + threat(work, before, behind))
        note(work, Fact.PLACE_BURIED + min(state.points[state.row[at]], POINTS - 1) * ROUNDS + now)
    else:
        front = action == Action.FRONT
        note(work, Fact.PLACE_SECOND + action * CODES + code_at(state, work, 1 if front else at - 2))
        note(work, Fact.PLACE_FAR_END + action * CODES + code_at(state, work, state.length - 1 if front else 0))
    if not work.public:
        hand = state.hand[work.player]
        held = (hand >> Card.LORD.value & 1) * 2 + (hand >> Card.SHAPESHIFTER.value & 1)
        held = (held * 2 + (hand >> Card.AMBUSH.value & 1)) * 2 + (hand >> Card.HEIR.value & 1)
        note(work, Fact.PLACE_HAND + held * ROUNDS + now)


def describe_turn(state: State, work: Workspace) -> None:
    """Revealing the card being resolved. The column is its kind."""
    now, late, at = round_of(state), stage(state), state.at
    card = state.row[at]
    points, few = min(state.points[card], POINTS - 1), min(state.points[card], FEW - 1)
    before, behind = code_at(state, work, at - 1), code_at(state, work, at + 1)
    family = min(family_in(state, work, at - 1) + family_in(state, work, at + 1), FEW - 1)
    note(work, Fact.TURN_ROUND + (points * ROUNDS + now) * SIZES + state.players - MIN_PLAYERS)
    note(work, Fact.TURN_BEFORE + before * STAGES + late)
    note(work, Fact.TURN_BEHIND + behind * STAGES + late)
    note(work, Fact.TURN_UNDER + code(state, work, state.under[card]) * STAGES + late)
    note(work, Fact.TURN_FRONT + code_at(state, work, 0) * STAGES + late)
    note(work, Fact.TURN_BACK + code_at(state, work, state.length - 1) * STAGES + late)
    note(work, Fact.TURN_ARCHERS + (end_of(at, state.length) * ARCHERS + work.archers) * FEW + few)
    note(work, Fact.TURN_TWINS + work.twins * ROUNDS + now)
    note(work, Fact.TURN_THREAT + (threat(work, before, behind) * FEW + few) * STAGES + late)
    note(work, Fact.TURN_FAMILY + family * ROUNDS + now)
    note(work, Fact.TURN_LEAD + (band(state.score[work.player] - work.top_rival) * ROUNDS + now) * POINTS + points)
    note(work, Fact.TURN_PRIZE + work.prize * ROUNDS + now)
    note(work, Fact.TURN_SHOWN + bluffs_left(state, work.player) * ROUNDS + now)


def describe_aim(state: State, work: Workspace, position: int) -> None:
    """Picking a card. The column is the ability."""
    now, late, at = round_of(state), stage(state), state.at
    card = state.row[position]
    owner, target = state.owner[card], code(state, work, card)
    rival = 1 if owner != work.player else 0
    acted = 0 if position < at else 1 if position > at else 2
    side = -1 if position < at else 1
    attacker = (2 if state.copied != NONE else 0) + (1 if state.under[state.row[at]] != NONE else 0)
    note(work, Fact.AIM_ROUND + target * ROUNDS + now)
    note(work, Fact.AIM_ACTED + (target * 3 + acted) * STAGES + late)
    note(work, Fact.AIM_UNDER + (rival * CODES + code(state, work, state.under[card])) * STAGES + late)
    note(work, Fact.AIM_TWINS + target * TWINS + work.twins)
    note(work, Fact.AIM_ATTACKER + target * 4 + attacker)
    note(work, Fact.AIM_PLACE + (target * PLACES + end_of(position, state.length)) * ARCHERS + work.archers)
    note(work, Fact.AIM_BEYOND + rival * CODES + code_at(state, work, position + side))
    if rival:
        leads = 1 if state.score[owner] == work.top_rival else 0
        note(
            work, Fact.AIM_RIVAL + (leads * LEADS + band(state.score[work.player] - state.score[owner])) * ROUNDS + now
        )
        note(work, Fact.AIM_PURSE + min(state.score[owner], FEW - 1) * SIZES + state.players - MIN_PLAYERS)
        note(
            work,
            Fact.AIM_SHOWN + target * 8 + bluffs_left(state, owner) * 2 + has_shown(state, owner, Card.HEIR.value),
        )
    if state.face_up[card]:
        note(work, Fact.AIM_OTHER + state.kind[card] * CODES + code_at(state, work, at - side))
    else:
        points = min(state.points[card], POINTS - 1)
        note(work, Fact.AIM_POINTS + ((points * ROUNDS + now) * 2 + rival) * 2 + acted % 2)


def describe_landing(state: State, work: Workspace, position: int, to: int) -> None:
    """Where a Royal Decree puts the card that it has picked."""
    target = code_at(state, work, position)
    lone = state.under[state.row[position]] == NONE
    gap = to + 1 if lone and to >= position else to  # The position that it will lie before, as the row is now.
    turns = (2 if position < state.at else 0) + (1 if gap > state.at else 0)
    before = gap - 2 if gap - 1 == state.at and state.under[state.row[state.at]] == NONE else gap - 1
    behind = gap + 1 if gap == state.at and state.under[state.row[state.at]] == NONE else gap
    end = 0 if before < 0 else 1 if behind >= state.length else 2
    note(work, Fact.LAND_TURN + (target * 4 + turns) * STAGES + stage(state))
    note(work, Fact.LAND_PLACE + (target * PLACES + end) * ARCHERS + work.archers)
    note(work, Fact.LAND_BEFORE + target * ROLES + _ROLES[code_at(state, work, before)])
    note(work, Fact.LAND_BEHIND + target * ROLES + _ROLES[code_at(state, work, behind)])


def describe_found(state: State, work: Workspace, position: int, card: int) -> None:
    """For a reader: a face-down card whose past nobody saw, as in a position that was set up."""
    points, few = min(state.points[card], POINTS - 1), min(state.points[card], FEW - 1)
    note(work, Fact.FOUND_ROUND + (points * ROUNDS + round_of(state)) * 2 + (1 if card == state.row[position] else 0))
    note(work, Fact.FOUND_BEFORE + few * CODES + code_at(state, work, position - 1))
    note(work, Fact.FOUND_BEHIND + few * CODES + code_at(state, work, position + 1))
    note(work, Fact.FOUND_ARCHERS + (few * PLACES + end_of(position, state.length)) * ARCHERS + work.archers)
    note(work, Fact.FOUND_TWINS + few * TWINS + work.twins)
