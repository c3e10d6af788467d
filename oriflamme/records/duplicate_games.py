"""Which records are of one game."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..engine.history import Entry
from ..engine.moves import Move
from ..engine.names import Card
from ..engine.view import TABLE
from .record import Record
from .sharing import entries_for

ALIKE = 20  # Entries. Two games of the same people don't begin with so many alike by chance.


class _Told(NamedTuple):
    """What a record says of its game."""

    public: list[Entry]  # The start and each entry, as the table saw them, with numbers for names.
    players: tuple[str, ...]
    cards: list[Card]
    hands: tuple[tuple[Card, ...] | None, ...]
    notes: int
    day: date | None

    @staticmethod
    def of(record: Record, names: Mapping[str, str]) -> "_Told":
        history = record.history
        start, entries = entries_for(history, TABLE)
        players = tuple(names[name] for name in start.players)
        seats = tuple(map(str, range(len(players))))
        parts = (p if isinstance(p, Move) else replace(p, players=seats, spear="right") for p in (start, *entries))
        return _Told(list(parts), players, history.names, history.start.hands, len(record.notes), record.day)

    @property
    def fullness(self) -> tuple[int, int, int, bool]:
        known = sum(card is not Card.UNKNOWN for card in self.cards) + sum(hand is not None for hand in self.hands)
        return len(self.public), known, self.notes, self.day is not None

    def fits(self, other: "_Told") -> bool:
        """Is no card that both name a different one? Under other names or another day, it takes more moves alike."""
        is_same_table = self.players == other.players and not (self.day and other.day and self.day != other.day)
        length = max(ALIKE + 1, min(len(self.public), 2 * ALIKE))
        if not is_same_table and (len(self.public) < length or self.public[:length] != other.public[:length]):
            return False
        cards, hands = zip(self.cards, other.cards, strict=False), zip(self.hands, other.hands, strict=True)
        return all(a is b or Card.UNKNOWN in (a, b) for a, b in cards) and all(
            a == b or None in (a, b) for a, b in hands
        )


class Kinship(NamedTuple):
    copies: dict[Path, Path]  # Each with the fuller record of its game.
    branches: dict[Path, Path]  # Each with one that begins alike and then differs, or has its scores and no date.


def kinship(records: Mapping[Path, Record], names: Mapping[str, str]) -> Kinship:
    """A copy has a fuller record's moves, or only the first of them, and may lack its hidden cards or have other
    names or another day. Of equals, the first counts. `names` are those of `same_person.people`.
    """
    told = {key: _Told.of(record, names) for key, record in records.items() if not record.is_result}
    found = Kinship({}, {})
    by_beginning: dict[int, list[Path]] = defaultdict(list)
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


def _match_results(records: Mapping[Path, Record], names: Mapping[str, str], found: Kinship) -> None:
    """Equal scores on one day are one game, unless two titles part them. Without the day, nothing tells."""
    by_scores: dict[object, list[Path]] = defaultdict(list)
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
