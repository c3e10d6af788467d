"""Games that bots have played, kept as tapes. Records and tables are made from those when they are asked for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..bots import progress
from ..bots.finishing import Begun, Reel, Rows, finish, seated, streams, tabulated
from ..bots.tabulating import CardLine, MoveLine
from ..bots.tournament import Match, batches
from ..engine import turns
from ..engine.names import Action, Card
from ..game import Game
from ..records import Record, words
from ..text import OriflammeError
from . import tidy

_CHUNK = 100  # Games tabulated at a time. Their lines stay in the processor's cache while they are made into columns.


def player_names(bots: Sequence[str]) -> tuple[str, ...]:
    """The bots' names as a record can hold them. Those that would clash are numbered.

    >>> player_names(["search:100", "thumb", "thumb"])
    ('search-100', 'thumb 1', 'thumb 2')
    """
    names = [re.sub("[:,;#]", "-", name) for name in bots]
    counts, so_far = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} {so_far[name]}" if counts[name] > 1 else name)
    try:
        return words.player_names(numbered)
    except OriflammeError:  # A function may be named like one of a record's keys.
        return words.player_names(f"{number}. {name}" for number, name in enumerate(names, 1))


def _blank(kind: type, games: Any) -> tidy.Columns:
    return {"game": games} | {field.name: np.empty(len(games), np.int16) for field in fields(kind)}


@dataclass(frozen=True)
class Simulated:
    match: Match
    reel: Reel
    workers: int = 1

    def __len__(self) -> int:
        return len(self.reel.lengths)

    @cached_property
    def _bounds(self) -> Rows:
        return np.concatenate([[0], self.reel.lengths.cumsum()])

    @cached_property
    def seating(self) -> tidy.Seating:
        names = self.match.start.position.players if self.match.start else player_names(self.match.names)
        codes = np.array([sorted(names).index(name) for name in names])
        return tidy.Seating(sorted(names), codes[seated(self.reel.seatings, len(names))])

    def game(self, index: int) -> Game:
        tape = self.reel.tapes[self._bounds[index] : self._bounds[index + 1]].tolist()
        players = [self.seating.names[code] for code in self.seating.codes[index]]
        return Game(Record(self.match.origin.history(tape, players)))

    def results(self) -> pd.DataFrame:
        return tidy.results(self.seating, self.reel.results, np.full(len(self), self.match.revised))

    def _lines(self) -> Iterator[tuple[slice, Any, Any]]:
        """Some games at a time, with their `CardLine` and `MoveLine` records."""
        with progress.bar(len(self)) as report:
            for first in range(0, len(self), _CHUNK):
                part = slice(first, min(first + _CHUNK, len(self)))
                tapes = self.reel.tapes[self._bounds[part.start] : self._bounds[part.stop]]
                yield part, *tabulated(self.match.origin, tapes, self.reel.lengths[part])
                report(part.stop)

    def columns(self) -> tuple[tidy.Columns, tidy.Columns]:
        """The cards' and the moves'."""
        games = np.arange(len(self), dtype=np.int32)
        cards = _blank(CardLine, games.repeat(self.match.origin.cards))
        moves = _blank(MoveLine, games.repeat(self.reel.lengths - self.match.origin.head))
        for part, *lines in self._lines():
            firsts = part.start * self.match.origin.cards, self.moves_before(part.start)
            for columns, first, records in zip((cards, moves), firsts, lines, strict=True):
                for name in records.dtype.names:
                    columns[name][first : first + len(records)] = records[name]
        return cards, moves

    def lines_of(self, numbers: Rows) -> Any:
        """The `CardLine` of one card in each game, by its number."""
        each = self.match.origin.cards
        return np.concatenate(
            [cards[np.arange(0, len(cards), each) + numbers[part] - 1] for part, cards, _ in self._lines()]
        )

    def moves_before(self, games: Rows) -> Rows:
        """How many moves the earlier games hold."""
        return self._bounds[games] - games * self.match.origin.head

    def at_an_end(self, games: Rows, turns_made: Rows, action: Action) -> Rows:
        """These decisions' placements, made at one end. A decision that placed nothing gets an illegal move."""
        made = self.reel.tapes[self._bounds[games] + self.match.origin.head + turns_made].tolist()
        kinds = (kind if did <= Action.STACK else Card.UNKNOWN for did, kind, _ in map(turns.decode, made))
        return np.array([turns.encode(action, kind, 0) for kind in kinds], np.int64)

    def branched(self, games: Rows, turns_made: Rows, moves: Rows, seed: int) -> Reel:
        """Each game up to so many moves, then the given move, and on to its end with the same bots."""
        start, seeds = self.match.origin, streams(streams(seed, games), turns_made)

        def work(first: int, count: int) -> Reel:
            part = slice(first, first + count)
            lengths = start.head + turns_made[part] + 1
            ends = lengths.cumsum()
            sources = np.arange(lengths.sum()) + (self._bounds[games[part]] - ends + lengths).repeat(lengths)
            tapes = self.reel.tapes[sources].astype(np.int64)
            tapes[ends - 1] = moves[part]
            seatings = self.reel.seatings[games[part]]
            return finish(self.match.bots, start, Begun(tapes, lengths), seeds[part], seatings, paired=True)

        return Reel.joined([work(0, 0), *batches(work, len(games), self.match.batch, self.workers)])
