"""How well a player has done."""

from ..engine.state import State, count_bits
from ..intervals import SHARES as SHARES

LEAD_CAP = 15
TOP_REWARD = SHARES + 4 * LEAD_CAP


def share(state: State, player: int) -> int:
    """A player's part of the win in a finished game, out of SHARES."""
    return SHARES // count_bits(state.winners) if state.winners >> player & 1 else 0


def lead(state: State, player: int) -> int:
    """A player's score less the best of the others'."""
    best = 0
    for other in range(state.players):
        if other != player:
            best = max(best, state.score[other])
    return state.score[player] - best


def reward(state: State, player: int) -> int:
    """What bots play for, up to TOP_REWARD: half the win, and half the lead, which tells more in few playouts."""
    return share(state, player) + 2 * (max(-LEAD_CAP, min(LEAD_CAP, lead(state, player))) + LEAD_CAP)
