"""What a bot knows, and how it deals the rest.

A bot never holds the true state. It holds `seen`, a `State` in which every card hidden from its seat is unknown and
each hand is the set of kinds that it may hold, and it plays in `world`, a redeal of that.
"""

from dataclasses import dataclass, field

from ..engine.chance import draw_kind
from ..engine.names import HAND, MAX_PLAYERS, Card
from ..engine.state import MAX_CARDS, MAX_MOVES, WHOLE_FAMILY, State

MAX_DEPTH = 64
SHARES = 60  # A win in parts that any number of players can split evenly.


@dataclass(slots=True)
class Mind:
    """The rest of a bot's knowledge, and its scratch space."""

    choices: int = 0  # How many of `options` there are.
    depth: int = 0
    held: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # Hand sizes.
    maybe: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # For an unknown card, a bit a possible kind.
    used: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    options: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)  # The moves to choose among.
    moves: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)
    path: list[int] = field(default_factory=lambda: [0] * (MAX_DEPTH + 2))
    movers: list[int] = field(default_factory=lambda: [0] * (MAX_DEPTH + 2))


def copy_table(source: State, target: State) -> None:
    """Copy all but the generator and the log."""
    target.players = source.players
    target.revised = source.revised
    target.round = source.round
    target.phase = source.phase
    target.at = source.at
    target.copied = source.copied
    target.turned = source.turned
    target.length = source.length
    target.cards = source.cards
    target.winners = source.winners
    for player in range(source.players):
        target.score[player] = source.score[player]
        target.hand[player] = source.hand[player]
    for position in range(source.length):
        target.row[position] = source.row[position]
    for card in range(source.cards):
        target.kind[card] = source.kind[card]
        target.owner[card] = source.owner[card]
        target.face_up[card] = source.face_up[card]
        target.points[card] = source.points[card]
        target.under[card] = source.under[card]


def conceal(state: State, seat: int, seen: State, mind: Mind) -> None:
    """Fill in what a seat knows of a game that began with a deal: the compiled form of its view."""
    copy_table(state, seen)
    for player in range(state.players):
        mind.held[player] = HAND
        if player != seat:
            seen.hand[player] = WHOLE_FAMILY
    for card in range(state.cards):
        mind.held[state.owner[card]] -= 1
        if state.face_up[card]:
            seen.hand[state.owner[card]] &= ~(1 << state.kind[card])
    for card in range(state.cards):
        if not state.face_up[card] and state.owner[card] != seat:
            seen.kind[card] = Card.UNKNOWN
            mind.maybe[card] = seen.hand[state.owner[card]]


def redeal(seen: State, mind: Mind, world: State) -> None:
    """Deal every unknown card and hand at random, consistently with what is known."""
    copy_table(seen, world)
    for player in range(seen.players):
        mind.used[player] = 0
    for card in range(seen.cards):
        if seen.kind[card] == Card.UNKNOWN:
            owner = seen.owner[card]
            world.kind[card] = draw_kind(world, mind.maybe[card] & ~mind.used[owner])
            mind.used[owner] |= 1 << world.kind[card]
    for player in range(seen.players):
        pool = seen.hand[player] & ~mind.used[player]
        for _ in range(count_bits(pool) - mind.held[player]):
            pool &= ~(1 << draw_kind(world, pool))
        world.hand[player] = pool


def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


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
