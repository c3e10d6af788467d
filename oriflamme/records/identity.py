"""Which records are of one game, and which names are one person's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from difflib import SequenceMatcher
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from ..engine.history import Entry
from ..engine.moves import Move
from ..engine.names import Card
from ..engine.view import TABLE
from ..text import OriflammeError
from . import words
from .record import Record
from .sharing import entries_for
from .spelling import fold, is_unseen, loose, matches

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


def merged(tables: Sequence[Sequence[str]], same: Mapping[str, str]) -> dict[str, str]:
    """`people`, where each name of `same` stands for another, which may be new."""
    names = people(tables)
    for old, new in same.items():
        gone, (new,) = words.pick(old, names, "player"), words.player_names([new])
        kept = next((names[name] for name in matches(new, names) if names[name] != gone), new)
        names = {name: kept if person == gone else person for name, person in names.items()}
    for table in tables:
        for pair in (pair for pair in combinations(table, 2) if names[pair[0]] == names[pair[1]]):
            raise OriflammeError("same-table", names=pair)
    return names


def _are_alike(one: str, other: str) -> bool:
    """Is one a slip for the other, or that with a part added? Names that are numbered apart are meant so."""
    bare = (unicodedata.normalize("NFKD", loose(name)) for name in (one, other))
    short, long = sorted(
        (re.findall(r"\w+", "".join(c for c in n if not unicodedata.combining(c))) for n in bare), key=len
    )
    if re.findall(r"\d+", one) != re.findall(r"\d+", other) or not short:
        return False
    a, b = "".join(short), "".join(long)
    is_slip = SequenceMatcher(None, a, b).ratio() >= 0.75 or (len(a) > 3 and sorted(a) == sorted(b))
    return is_slip or (short[0] == long[0] and all(x[0] == y[0] for x, y in zip(short, long, strict=False)))


def lookalikes(tables: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    """Pairs of names that may be one person's, the rarer first. Those that have shared a table aren't.

    >>> lookalikes([["Anna", "Bo", "Väinö"], ["Anna K", "Vaino", "Bo"], ["Anna", "Anne", "Väinö"]])
    [('Anna K', 'Anna'), ('Vaino', 'Väinö')]
    """
    uses, met = Counter[str](), set[frozenset[str]]()
    for table in tables:
        uses.update(table)
        met.update(map(frozenset, combinations(table, 2)))
    pairs = combinations([name for name, _ in uses.most_common()], 2)
    return [(rare, usual) for usual, rare in pairs if frozenset((usual, rare)) not in met and _are_alike(usual, rare)]


class _Told(NamedTuple):
    """What a record says of its game."""

    public: list[Entry]  # The start and each entry, as the table saw them.
    cards: list[Card]
    hands: tuple[tuple[Card, ...] | None, ...]
    notes: int
    day: date | None

    @staticmethod
    def of(record: Record, names: Mapping[str, str]) -> "_Told":
        history = record.history
        start, entries = entries_for(history, TABLE)
        players = tuple(names[name] for name in start.players)
        parts = (p if isinstance(p, Move) else replace(p, players=players, spear="right") for p in (start, *entries))
        return _Told(
            list(parts),
            history.names,
            history.start.hands,
            len(record.notes),
            record.day,
        )

    @property
    def fullness(self) -> tuple[int, int, int, bool]:
        known = sum(card is not Card.UNKNOWN for card in self.cards) + sum(hand is not None for hand in self.hands)
        return len(self.public), known, self.notes, self.day is not None

    def fits(self, other: "_Told") -> bool:
        """Is no card that both name a different one, and nor is the day?"""
        if self.day and other.day and self.day != other.day:
            return False
        cards, hands = zip(self.cards, other.cards, strict=False), zip(self.hands, other.hands, strict=True)
        return all(a is b or Card.UNKNOWN in (a, b) for a, b in cards) and all(
            a == b or None in (a, b) for a, b in hands
        )


class Kinship(NamedTuple, Generic[T]):
    copies: dict[T, T]  # Each with the fuller record of its game.
    branches: dict[T, T]  # Each with one that begins alike and then differs, or has its scores and no date.


def kinship(records: Mapping[T, Record], names: Mapping[str, str]) -> Kinship[T]:
    """A copy has a fuller record's moves, or only the first of them, and may lack its hidden cards. Of equals, the
    first counts. `names` are those of `people`.
    """
    told = {key: _Told.of(record, names) for key, record in records.items() if not record.is_result}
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
    _match_results({key: record for key, record in records.items() if key not in found.copies}, names, found)
    return found


def _match_results(records: Mapping[T, Record], names: Mapping[str, str], found: Kinship[T]) -> None:
    """Equal scores on one day are one game, unless two titles part them. Without the day, nothing tells."""
    by_scores: dict[object, list[T]] = defaultdict(list)
    for key in sorted(records, key=lambda key: (records[key].is_result, len(records[key].history.start.winners))):
        own, start, end = records[key], records[key].history.start, records[key].history.state
        equal = by_scores[start.rules, frozenset(zip(map(names.get, start.players), end.score, strict=False))]
        for other in (other for other in equal if own.is_result):
            theirs = records[other]
            if not (own.day and theirs.day):
                found.branches[key] = other
            elif own.day == theirs.day and (own.title == theirs.title or not theirs.is_result):
                found.copies[key] = other
        if key in found.copies:
            found.branches.pop(key, None)
        elif end.winners:
            equal.append(key)
