"""A game as a tape of integers: each player's hand, the kinds of its position's cards, then its moves."""

from ..engine.names import MAX_PLAYERS, ROUNDS, Action
from ..engine.state import MAX_CARDS, State
from ..engine.turns import decode, encode
from .redealing import copy_table, redeal
from .workspace import Workspace

# A card's turn takes at most three moves, and each Royal Decree may give one card a second turn.
LONGEST = MAX_PLAYERS + MAX_CARDS + ROUNDS * (MAX_PLAYERS + 3 * MAX_CARDS) + 3 * MAX_PLAYERS


def deal_tapes(
    seen: State, work: Workspace, world: State, laid: int, moves: list[int], seeds: list[int], out: list[int]
) -> None:
    """For each seed, deal what is unknown in `seen`, and write the tape that leads there.

    `moves` were made since a position of `laid` cards. `seen` numbers every card since then, also those that have gone.
    """
    at = 0
    for seed in seeds:
        world.seed = seed
        redeal(seen, work, world)
        hands = at
        for player in range(seen.players):
            out[at] = world.hand[player]
            at += 1
        for card in range(laid):
            out[at] = world.kind[card]
            at += 1
        card = laid
        for move in moves:
            action, first, second = decode(move)
            if action <= Action.STACK:
                first = world.kind[card]
                out[hands + world.owner[card]] |= 1 << first
                card += 1
            out[at] = encode(action, first, second)
            at += 1


def lay_out(position: State, state: State, tape: list[int], at: int) -> int:
    """Set a position up with the deal of the tape that begins `at`. Returns where its moves begin."""
    copy_table(position, state)
    for player in range(state.players):
        state.hand[player] = tape[at + player]
    for card in range(state.cards):
        state.kind[card] = tape[at + state.players + card]
    return at + state.players + state.cards
