"""The one source of chance: a 32-bit PCG generator whose products fit in 63 bits, so both forms agree."""

from .names import FAMILY
from .state import WHOLE_FAMILY, State

MASK = 0xFFFFFFFF


def scramble(number: int) -> int:
    """Map 32 bits to 32 others, one to one."""
    word = (((number >> ((number >> 28) + 4)) ^ number) * 277803737) & MASK
    return (word >> 22) ^ word


def stream(seed: int, index: int) -> int:
    """Return the generator state for a seed's `index`th game or decision. The seed has 32 bits."""
    return scramble((scramble((seed ^ 0x9E3779B9) & MASK) + scramble(index & MASK)) & MASK)


def below(state: State, limit: int) -> int:
    """Draw a number from 0 to `limit` - 1."""
    state.seed = (state.seed * 747796405 + 2891336453) & MASK
    return (scramble(state.seed) * limit) >> 32


def draw_kind(state: State, kinds: int) -> int:
    """Draw one of the kinds whose bits are set. There must be one."""
    while True:
        kind = below(state, FAMILY)
        if kinds >> kind & 1:
            return kind


def deal(state: State, hand: int) -> None:
    """Give each player the starting points, and so many random cards of their family."""
    for player in range(state.players):
        state.score[player] = state.start
        state.hand[player] = WHOLE_FAMILY
        for _ in range(FAMILY - hand):
            state.hand[player] &= ~(1 << draw_kind(state, state.hand[player]))
