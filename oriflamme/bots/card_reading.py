"""The reader: what a face-down card's placing and waiting say about its kind. It goes by public facts alone."""

from ..engine.chance import below
from ..engine.names import FAMILY, NONE, Action, Card
from ..engine.state import State
from ..engine.turns import decider, decode
from .dealing import copy_table, deal_hands
from .features import describe_covered, describe_found, describe_place, describe_turn, survey, total
from .instinct import odds
from .weights import READER
from .workspace import Workspace

DOUBT = 512  # Added to the odds of each possible kind, against `instinct.CERTAIN`: people play anything now and then.
TRIES = 64


def add_evidence(work: Workspace, card: int, fresh: bool) -> None:
    """Count the noted facts towards each kind."""
    for kind in range(FAMILY):
        before = 0 if fresh else work.evidence[card * FAMILY + kind]
        work.evidence[card * FAMILY + kind] = before + total(work, READER + kind)
    work.fact_count = 0


def describe_move(state: State, work: Workspace, move: int) -> int:
    """Note what a move that is about to be made shows. Returns the card that it tells of, or NONE."""
    action, _kind, position = decode(move)
    work.fact_count = 0
    if action > Action.WAIT:
        return NONE
    survey(state, work, decider(state), 1)
    if action == Action.WAIT:
        describe_turn(state, work)
        return state.row[state.at]
    describe_place(state, work, action, position)
    return state.cards


def describe_covering(state: State, work: Workspace, move: int) -> int:
    """The same for a face-down card that the move covers."""
    action, _kind, position = decode(move)
    work.fact_count = 0
    if action != Action.STACK or state.face_up[state.row[position]]:
        return NONE
    describe_covered(state, work, state.row[position])
    return state.row[position]


def observe(state: State, work: Workspace, move: int) -> None:
    """Read a move that is about to be made."""
    card = describe_move(state, work, move)
    if card != NONE:
        add_evidence(work, card, card == state.cards)
    card = describe_covering(state, work, move)
    if card != NONE:
        add_evidence(work, card, False)


def observe_layout(state: State, work: Workspace) -> None:
    """Read the cards of a position that was set up."""
    for position in range(state.length):
        card = state.row[position]
        survey(state, work, state.owner[card], 1)
        while card != NONE:
            work.fact_count = 0
            describe_found(state, work, position, card)
            add_evidence(work, card, True)
            card = state.under[card]


def set_odds(work: Workspace, card: int) -> None:
    """Turn a card's evidence into odds for the kinds that it can be."""
    best = -(1 << 40)
    for kind in range(FAMILY):
        if work.possible[card] >> kind & 1:
            best = max(best, work.evidence[card * FAMILY + kind])
    for kind in range(FAMILY):
        can_be = work.possible[card] >> kind & 1
        work.odds[card * FAMILY + kind] = odds(best - work.evidence[card * FAMILY + kind]) + DOUBT if can_be else 0


def read_cards(seen: State, work: Workspace) -> None:
    work.unknown = 0
    for card in range(seen.cards):
        if seen.kind[card] == Card.UNKNOWN:
            work.unknown += 1
            set_odds(work, card)


def draw_by_odds(world: State, work: Workspace, card: int, taken: int) -> int:
    """One of the kinds that aren't `taken`, or NONE if the card can be no other."""
    whole = 0
    for kind in range(FAMILY):
        whole += work.odds[card * FAMILY + kind] * (1 - (taken >> kind & 1))
    left = below(world, whole)
    for kind in range(FAMILY):
        left -= work.odds[card * FAMILY + kind] * (1 - (taken >> kind & 1))
        if left < 0:
            return kind
    return NONE


def deal_family(seen: State, work: Workspace, world: State, player: int, exact: bool) -> bool:
    """Draw one family's unknown cards. Returns whether they all differ, which they must.

    Trying again after a clash keeps the chances exact. Drawing each among the kinds that are left seldom fails.
    """
    work.dealt[player] = 0
    for card in range(seen.cards):
        if seen.kind[card] == Card.UNKNOWN and seen.owner[card] == player:
            kind = draw_by_odds(world, work, card, 0 if exact else work.dealt[player])
            if kind == NONE or work.dealt[player] >> kind & 1:
                return False
            world.kind[card] = kind
            work.dealt[player] |= 1 << kind
    return True


def redeal_as_read(seen: State, work: Workspace, world: State) -> None:
    """Deal the unknown cards by the odds of `read_cards`, and the hands at random."""
    copy_table(seen, world)
    for player in range(seen.players):
        tries = 0
        while not deal_family(seen, work, world, player, tries < TRIES):
            tries += 1
    deal_hands(seen, work, world)
