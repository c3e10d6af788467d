"""The whole table as integers and fixed arrays. Compiled code uses a NumPy record with the same fields."""

from dataclasses import dataclass, field
from itertools import compress
from operator import attrgetter, eq

from .names import FAMILY, MAX_PLAYERS, NONE
from .rules import NUMBERS, STANDARD, Rules

MAX_CARDS = FAMILY * MAX_PLAYERS
MAX_MOVES = (MAX_CARDS - 1) ** 2  # A Royal Decree in a row of all the cards, each alone.
EVENT_SIZE = 8
MAX_EVENTS = 12  # In one step. Springing an Ambush takes the most: 8.
WHOLE_FAMILY = (1 << FAMILY) - 1


@dataclass(slots=True)
class State:
    """Everything about a game, hidden cards included.

    Players and positions count from 0 here. A card is its number in the order of placement.
    """

    # The rules. They are data, so that one compilation serves every set.
    revised: int = 0
    rounds: int = STANDARD.rounds
    start: int = STANDARD.start
    wait: int = STANDARD.wait
    eliminate: int = STANDARD.eliminate
    heir: int = STANDARD.heir
    lord: int = STANDARD.lord
    spy: int = STANDARD.spy
    ambush: int = STANDARD.ambush
    conspiracy: int = STANDARD.conspiracy
    # The table
    players: int = 0
    round: int = 1
    phase: int = 0
    at: int = 0  # In placement, how many have placed. In resolution, the position being resolved.
    copied: int = NONE  # The ability that the Shapeshifter being resolved has picked.
    turned: int = 0  # The card being resolved was revealed just now.
    length: int = 0  # Positions in the row.
    cards: int = 0  # Cards placed so far.
    winners: int = 0  # One bit a player.
    seed: int = 0  # The generator in `chance`. It needs 64 bits.
    logging: int = 0
    logged: int = 0  # Events in `log`. Whoever reads them resets it, after every step.
    score: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    hand: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # One bit a kind that may be placed.
    shown: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)  # One bit a kind that has shown its face.
    row: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # Each position's top card.
    kind: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)
    owner: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)
    face_up: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)
    points: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)
    under: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # The card below, or NONE.
    # No rule reads these three. They tell a playout's story without the cost of a log.
    earned: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # What a card has added to its owner's score.
    fell: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # The round in which it was eliminated, or 0.
    attacker: list[int] = field(default_factory=lambda: [0] * MAX_CARDS)  # The card that did that.
    log: list[int] = field(default_factory=lambda: [0] * (MAX_EVENTS * EVENT_SIZE))

    @staticmethod
    def empty(rules: Rules, players: int, round: int = 1) -> "State":
        numbers = {name: getattr(rules, name) for name in NUMBERS if name != "hand"}
        return State(revised=rules.revised, players=players, round=round, **numbers)

    def copy(self, logging: int | None = None) -> "State":
        """All that the rules read. Copies share the cards' stories, which are then of no use, and events stay behind.

        Every move takes a copy, and a loop over the fields would take twice as long.
        """
        logging = self.logging if logging is None else logging
        return State(
            self.revised,
            self.rounds,
            self.start,
            self.wait,
            self.eliminate,
            self.heir,
            self.lord,
            self.spy,
            self.ambush,
            self.conspiracy,
            self.players,
            self.round,
            self.phase,
            self.at,
            self.copied,
            self.turned,
            self.length,
            self.cards,
            self.winners,
            self.seed,
            logging,
            0,
            self.score.copy(),
            self.hand.copy(),
            self.shown.copy(),
            self.row.copy(),
            self.kind.copy(),
            self.owner.copy(),
            self.face_up.copy(),
            self.points.copy(),
            self.under.copy(),
            self.earned,
            self.fell,
            self.attacker,
            self.log.copy() if logging else self.log,
        )

    def share_with(self, earlier: "State") -> None:
        """Take the earlier state's arrays where they are equal, to save memory. Neither may change afterwards."""
        self.log = earlier.log  # It has been read.
        for name in compress(_ARRAYS, map(eq, _arrays_of(self), _arrays_of(earlier))):
            setattr(self, name, getattr(earlier, name))


_ARRAYS = ("score", "hand", "shown", "row", "kind", "owner", "face_up", "points", "under")
_arrays_of = attrgetter(*_ARRAYS)


def count_bits(bits: int) -> int:
    """How many kinds a hand holds, or how many players have won."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
