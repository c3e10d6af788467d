"""Which records are of one game, and which names are one person's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from ..engine.history import Entry
from ..engine.moves import Move
from ..engine.names import Card
from ..engine.view import TABLE
from .record import Record
from .sharing import entries_for
from .spelling import fold, is_unseen, loose

T = TypeVar("T")

ALIKE = 20  # Entries. Two games of the same people don't begin with so many alike by chance.


def people(tables: Iterable[Sequence[str]]) -> dict[str, str]:
    """Each name's usual spelling. Names that look alike are one person's, unless they have shared a table.

    >>> people([["Ann", "Bo"], ["ann", "O'Brien"], ["Ann", "O’Brien"]])
    {'Ann': 'Ann', 'ann': 'Ann', 'Bo': 'Bo', "O'Brien": "O'Brien", 'O’Brien': "O'Brien"}
    """
    uses, twins = Counter[str](), set[str]()
    for table in tables:
        uses.update(table)
        twins |= {look for look, count in Counter(map(loose, table)).items() if count > 1}
    spellings = defaultdict(list)
    for name in uses:
        spellings[fold(name) if loose(name) in twins else loose(name)].append(name)

    def merit(name: str) -> tuple[bool, bool, int]:
        return not any(map(is_unseen, name)), not name.islower(), uses[name]

    return {name: max(names, key=merit) for names in spellings.values() for name in names}


class _Told(NamedTuple):
    """What a record says of its game."""

    public: list[Entry]  # The start and each entry, as the table saw them.
    cards: list[Card]
    hands: tuple[tuple[Card, ...] | None, ...]
    notes: int

    @staticmethod
    def of(record: Record, names: Mapping[str, str]) -> "_Told":
        history = record.history
        start, entries = entries_for(history, TABLE)
        players = tuple(names[name] for name in start.players)
        parts = (p if isinstance(p, Move) else replace(p, players=players, spear="right") for p in (start, *entries))
        return _Told(list(parts), history.names, history.start.hands, len(record.notes))

    @property
    def fullness(self) -> tuple[int, int, int]:
        known = sum(card is not Card.UNKNOWN for card in self.cards) + sum(hand is not None for hand in self.hands)
        return len(self.public), known, self.notes

    def fits(self, other: "_Told") -> bool:
        """Is no card that both name a different one?"""
        cards, hands = zip(self.cards, other.cards, strict=False), zip(self.hands, other.hands, strict=True)
        return all(a is b or Card.UNKNOWN in (a, b) for a, b in cards) and all(
            a == b or None in (a, b) for a, b in hands
        )


class Kinship(NamedTuple, Generic[T]):
    copies: dict[T, T]  # Each with the fuller record of its game.
    branches: dict[T, T]  # Each with one that begins alike and then differs. Nothing tells which is right.


def kinship(records: Mapping[T, Record], names: Mapping[str, str]) -> Kinship[T]:
    """A copy has a fuller record's moves, or only the first of them, and may lack its hidden cards. Of equals, the
    first counts. `names` are those of `people`.
    """
    told = {key: _Told.of(record, names) for key, record in records.items()}
    found: Kinship[T] = Kinship({}, {})
    by_beginning: dict[int, list[T]] = defaultdict(list)
    for key in sorted(told, key=lambda key: told[key].fullness, reverse=True):
        own = told[key]
        beginnings = [hash(tuple(own.public[: size + 1])) for size in range(min(len(own.public), ALIKE + 1))]
        alike = [other for other in by_beginning[beginnings[-1]] if own.fits(told[other])]
        if fuller := [other for other in alike if told[other].public[: len(own.public)] == own.public]:
            found.copies[key] = fuller[0]
            continue
        if alike:
            found.branches[key] = alike[0]
        for beginning in beginnings:
            by_beginning[beginning].append(key)
    return found
