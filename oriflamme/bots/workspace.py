"""What a bot needs beside its tables. Compiled code allocates nothing, so every list is made here."""

from dataclasses import dataclass, field

from ..engine.names import MAX_PLAYERS
from ..engine.state import MAX_CARDS, MAX_MOVES

MAX_DEPTH = 64


@dataclass(slots=True)
class Workspace:
    # What the bot is told
    option_count: int = 0
    options: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)  # The moves to choose among.
    hand_size: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    possible: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # For an unknown card, a bit a kind.
    # Scratch space
    dealt: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # The kinds that a redeal has put in the row.
    moves: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)
    depth: int = 0  # How many nodes of the tree a playout has entered.
    path: list[int] = field(default_factory=lambda: [0] * (MAX_DEPTH + 2))  # Those nodes.
    movers: list[int] = field(default_factory=lambda: [0] * (MAX_DEPTH + 2))  # Whose move led to each.
