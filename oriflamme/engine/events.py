"""Events as Python reads them. They give a card by its number and never its name, so every seat may see them all."""

from typing import NamedTuple

from .names import NONE, EventKind, Rule
from .state import EVENT_SIZE, State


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
    events = []
    for start in range(0, state.logged * EVENT_SIZE, EVENT_SIZE):
        kind, rule, player, card, other, amount, detail, ruling = map(int, state.log[start : start + EVENT_SIZE])
        card, other = (NONE if number == NONE else number + first_card for number in (card, other))
        events.append(
            Event(EventKind(kind), Rule(rule), int(state.round), player, card, other, amount, detail, bool(ruling))
        )
    state.logged = 0
    return tuple(events)
