"""What a bot needs beside its tables. Compiled code allocates nothing, so every list is made here."""

from array import array
from dataclasses import dataclass, field

from ..engine.names import FAMILY, MAX_PLAYERS
from ..engine.state import MAX_CARDS, MAX_MOVES
from .weights import stored

MAX_DEPTH = 64
MAX_FACTS = 24
CANDIDATES = 12  # The moves that `master` tries, of those that `instinct` likes best.


@dataclass(slots=True)
class Workspace:
    # What the bot is told
    option_count: int = 0
    options: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)  # The moves to choose among.
    hand_size: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    possible: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # For an unknown card, a bit a kind.
    evidence: list[int] = field(default_factory=lambda: [0] * (MAX_CARDS * FAMILY))  # By card, then kind.
    weights: "array[int]" = field(default_factory=lambda: stored()[0])
    # What `features.survey` has noted of the table
    player: int = 0
    public: int = 0  # Even the player's own hidden cards are out of sight.
    archers: int = 0
    twins: int = 0
    prize: int = 0
    top_rival: int = 0  # The best score among the others.
    fact_count: int = 0
    facts: list[int] = field(default_factory=lambda: [0] * MAX_FACTS)  # A move's rows in the tables.
    # Scratch space
    unknown: int = 0  # How many cards `reading.read_cards` has read.
    seated: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # The bot in each seat.
    dealt: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # The kinds that a redeal has put in the row.
    odds: list[int] = field(default_factory=lambda: [0] * (MAX_CARDS * FAMILY))  # `evidence`, as odds.
    moves: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)
    places: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)
    scores: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)  # The policy's, for `moves`.
    shares: list[int] = field(default_factory=lambda: [0] * MAX_MOVES)  # The odds of `moves`.
    candidates: list[int] = field(default_factory=lambda: [0] * CANDIDATES)
    totals: list[int] = field(default_factory=lambda: [0] * CANDIDATES)
    depth: int = 0  # How many nodes of the tree a playout has entered.
    path: list[int] = field(default_factory=lambda: [0] * (MAX_DEPTH + 2))  # Those nodes.
    movers: list[int] = field(default_factory=lambda: [0] * (MAX_DEPTH + 2))  # Whose move led to each.
