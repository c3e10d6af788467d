"""The game's vocabulary, as integers that compiled code can use."""

from enum import IntEnum, auto
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING

NONE = -1  # No card, player or position.
MIN_PLAYERS = 3
MAX_PLAYERS = 5


class _Numbered(IntEnum):
    if not TYPE_CHECKING:
        value = property(attrgetter("_value_"))  # Compiled code needs `.value`, and Enum's own is slow in Python.


class Card(_Numbered):
    """A kind of card: the characters, then the intrigues. `UNKNOWN` is a hidden or unnamed one.

    >>> print(ori.Card.ROYAL_DECREE)
    Royal Decree
    """

    ARCHER = 0
    SOLDIER = auto()
    SPY = auto()
    HEIR = auto()
    SHAPESHIFTER = auto()
    LORD = auto()
    ASSASSINATION = auto()
    ROYAL_DECREE = auto()
    AMBUSH = auto()
    CONSPIRACY = auto()
    UNKNOWN = auto()

    def __str__(self) -> str:
        return "?" if self is Card.UNKNOWN else self.name.replace("_", " ").title()

    @property
    def rule(self) -> "Rule":
        """The rule that has this card's name."""
        return Rule[self.name]


FAMILY = Card.UNKNOWN.value  # A family has one card of each kind.
_FIRST_INTRIGUE = Card.ASSASSINATION.value


def is_intrigue(kind: int) -> bool:
    """Is this a kind that is discarded once it has fired? The others are characters, which stay in the row."""
    return _FIRST_INTRIGUE <= kind < FAMILY


CARDS = tuple(Card)[:FAMILY]
INTRIGUES = tuple(filter(is_intrigue, CARDS))


@cache
def kinds(hand: int) -> tuple[Card, ...]:
    return tuple(card for card in CARDS if hand >> card & 1)


class Rule(IntEnum):
    """A rule that events, errors and lessons refer to. A card's rule has the card's name."""

    ARCHER = 0
    SOLDIER = auto()
    SPY = auto()
    HEIR = auto()
    SHAPESHIFTER = auto()
    LORD = auto()
    ASSASSINATION = auto()
    ROYAL_DECREE = auto()
    AMBUSH = auto()
    CONSPIRACY = auto()
    GOAL = auto()
    PLAYERS = auto()
    DEAL = auto()
    START_POINTS = auto()
    ROUND = auto()
    FIRST_PLAYER = auto()
    SPEAR = auto()
    ROW = auto()
    PLACE = auto()
    STACK = auto()
    COVERED = auto()
    WAIT = auto()
    REVEAL = auto()
    REPEAT = auto()
    MUST = auto()
    ELIMINATE = auto()
    DISCARDS = auto()
    UNCOVER = auto()
    END = auto()
    TIE = auto()
    REVISED = auto()

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


class Phase(IntEnum):
    PLACEMENT = 0
    RESOLUTION = 1
    OVER = 2

    def __str__(self) -> str:
        return self.name.lower()


PLACEMENT, RESOLUTION, OVER = Phase  # Python 3.11 takes four times as long to find `Phase.OVER`.


class Action(_Numbered):
    """What a move does. The first three place a card.

    >>> [action.name for action in ori.Action]
    ['FRONT', 'BACK', 'STACK', 'WAIT', 'REVEAL', 'ELIMINATE', 'STEAL', 'COPY', 'MOVE']
    """

    FRONT = 0
    BACK = 1
    STACK = 2
    WAIT = 3
    REVEAL = 4
    ELIMINATE = 5
    STEAL = 6
    COPY = 7
    MOVE = 8


FRONT, BACK, STACK, WAIT, REVEAL, ELIMINATE, STEAL, COPY, MOVE = Action


class EventKind(IntEnum):
    """What an event did. The comments say what `other`, `amount` and `detail` hold, where they are used."""

    START = 0
    NEW_ROUND = 1  # player: the first player
    RESOLVE = 2
    PLACE = 3  # other: the card covered; detail: the Action
    TURN = 4
    FIRE = 5  # a card that was face up already is reached
    NOTHING = 6  # other: the rival, where that is why
    ELIMINATE = 7  # other: the target; detail: where it lay
    DISCARD = 8  # detail: where it lay
    UNCOVER = 9  # detail: -1 nearer the front, 0 resolved at once, 1 further back
    COPY = 10  # other: the model
    MOVE = 11  # other: the card moved; amount: from where; detail: to where
    END = 12  # amount: the best score; detail: the winners' cards in the row
    CORRECT = 13  # a corrected position replaces the table
    # The rest move `amount` points.
    DEPOSIT = 14  # bank to card
    COLLECT = 15  # card to player
    LOSE = 16  # card to bank
    PAY = 17  # bank to player; detail: the Lord's family cards
    STEAL = 18  # player `detail` to player; other: the card picked
