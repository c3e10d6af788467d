"""Events, and the log of them."""

from functools import lru_cache
from typing import NamedTuple

from .names import NONE, EventKind, Rule
from .state import EVENT_SIZE, State

_KINDS, _RULES = tuple(EventKind), tuple(Rule)  # Quicker than `Rule(number)`.

# Events as Python reads them. They give a card by its number and never its name, so every seat may see them all.


class Event(NamedTuple):
    """Something that happened, and the rule that made it so. `EventKind` says what the numbers mean."""

    kind: EventKind
    rule: Rule
    round: int
    player: int = NONE
    card: int = NONE
    other: int = NONE
    amount: int = 0
    detail: int = 0
    ruling: bool = False

    @property
    def moves_points(self) -> bool:
        return self.kind >= EventKind.DEPOSIT and self.amount != 0


def drain(state: State, first_card: int = 0) -> tuple[Event, ...]:
    """Take the events out of a state's log, numbering its cards from `first_card`."""
    events: tuple[Event, ...] = ()
    for start in range(0, state.logged * EVENT_SIZE, EVENT_SIZE):
        events += (_event(state.round, first_card, *state.log[start : start + EVENT_SIZE]),)
    state.logged = 0
    return events


@lru_cache(maxsize=1 << 14)
def _event(now: int, first_card: int, *numbers: int) -> Event:
    """Games have most of their events in common."""
    kind, rule, player, card, other, amount, detail, ruling = map(int, numbers)
    card, other = (NONE if number == NONE else number + first_card for number in (card, other))
    return Event(_KINDS[kind], _RULES[rule], int(now), player, card, other, amount, detail, bool(ruling))
