"""How well a player has done."""

from ..engine.state import State, count_bits

SHARES = 60  # A win in parts that any number of players can split evenly.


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
