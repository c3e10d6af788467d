"""Events, and the log of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar, overload

from .names import NONE, EventKind, Rule
from .state import EVENT_SIZE, State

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
    starts, now = range(0, state.logged * EVENT_SIZE, EVENT_SIZE), int(state.round)
    state.logged = 0
    return tuple([_event(now, first_card, *state.log[start : start + EVENT_SIZE]) for start in starts])


@lru_cache(maxsize=1 << 14)
def _event(now: int, first_card: int, *numbers: int) -> Event:
    """Games have most of their events in common."""
    kind, rule, player, card, other, amount, detail, ruling = map(int, numbers)
    card, other = (NONE if number == NONE else number + first_card for number in (card, other))
    return Event(EventKind(kind), Rule(rule), now, player, card, other, amount, detail, bool(ruling))


# A sequence in one part for each table of a corrected game, so that steps and views can share the earlier parts.


T = TypeVar("T")


class Chain(Sequence[T]):
    """Reads and compares like the tuple `(*earlier, *latest)`, but copies nothing.

    >>> numbers = Chain(Chain((1, 2), (3,)), (4, 5))
    >>> numbers[2], numbers[-1], numbers[1:3], last_parts(numbers, 2)
    (3, 5, (2, 3), (3, 4, 5))
    """

    __slots__ = ("_start", "earlier", "latest")

    def __init__(self, earlier: Sequence[T], latest: tuple[T, ...]) -> None:
        self.earlier = earlier
        self.latest = latest
        self._start = len(earlier)

    def __len__(self) -> int:
        return self._start + len(self.latest)

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(_parts(self, None))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        at = range(len(self))[index]
        return self.latest[at - self._start] if at >= self._start else self.earlier[at]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Chain) and self.earlier is other.earlier:
            return self.latest == other.latest
        return isinstance(other, Chain | tuple) and len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


def last_parts(items: Sequence[T], count: int) -> tuple[T, ...]:
    """The items of the last `count` parts. Any other sequence than a chain is one part."""
    return tuple(chain.from_iterable(_parts(items, count)))


def _parts(items: Sequence[T], most: int | None) -> Iterator[Sequence[T]]:
    parts: list[Sequence[T]] = []
    while isinstance(items, Chain) and len(parts) + 1 != most:
        parts.append(items.latest)
        items = items.earlier
    return reversed([*parts, items.latest if isinstance(items, Chain) else items])
