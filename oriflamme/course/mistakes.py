"""The mistakes in a learner's saved games: what they have cost, and when each is due to be practised."""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, cached_property, lru_cache
from itertools import islice
from math import inf
from typing import NamedTuple

from ..bots.workspace import shipped_weights
from ..coach import reviews, themes
from ..engine.names import MAX_PLAYERS
from ..game import Game, loads
from ..records.shipped import colour_names
from ..records.spelling import loose
from ..session.saving import FOLDER, Store, date_in
from ..text import LANGUAGES, OriflammeError
from .improvement import Opponents, Played, game_cost
from .progress import Achieved, Mistake, Practised

LATEST = 50  # Games. Older ones say little of how the learner plays now.
WAITS = (1, 3, 7)  # Days until a position comes back, by its right answers in a row. One more, and it is learned.
_METHOD = 2  # Add one whenever a change to the coach changes its chances, verdicts or themes.
_LOOKED_AT = 200  # Files, so that a folder of other people's games is not read through.
_WHOLE = "whole-game"  # In place of a theme, it marks the entry of a kept review that holds `game_cost`.


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def _coach() -> int:
    """A coach with other weights or another method may judge otherwise, so it reviews the games anew."""
    return zlib.crc32(shipped_weights(), _METHOD)


@lru_cache(maxsize=2 * _LOOKED_AT)
def _finished(content: bytes) -> Game | None:
    """An unfinished game may have cards that are still a secret."""
    with suppress(OriflammeError):
        game = loads(content)
        return game if game.to_move is None and not game.record.is_result else None
    return None


def _text_of(game: Game) -> str:
    """All that a verdict can depend on."""
    return Game(replace(game.record, title="", hint="", notes=(), seed=None)).dumps()


@lru_cache(maxsize=2 * LATEST)
def _review_key(game: Game, seat: int) -> str:
    return _digest(_coach(), _text_of(game), seat)


def _number_in(name: str) -> float:
    """Which of its day's games a file's name says it is. That outlasts copying and editing, unlike the file's time."""
    found = re.search(r"\d{4}-\d\d-\d\d(?:-(\d+))?\.ori$", name)
    return int(found[1] or 1) if found else inf


def _is_unnamed(name: str) -> bool:
    """A person who types no name is called by a colour."""
    return any(name in colour_names(MAX_PLAYERS, lang) for lang in LANGUAGES)


@dataclass(frozen=True)
class OwnGame:
    game: Game
    seat: int
    day: date

    @property
    def key(self) -> str:
        return _review_key(self.game, self.seat)

    def review(self) -> list[Mistake]:
        judged = reviews.judge(self.game.record, self.seat)
        found = [
            Mistake(_digest(_text_of(self.game.at(item.step + 1))), item.step, theme, round(1000 * item.cost))
            for item in judged
            if (theme := themes.theme(item))
        ]
        cost = game_cost(judged)
        return found if cost is None else [*found, Mistake("", 0, _WHOLE, round(1000 * cost))]

    def played(self, review: Sequence[Mistake]) -> Played:
        record, winners = self.game.record, self.game.view().winners
        opponents = Opponents(
            bots=tuple(sorted(bot for _, bot in record.bots)),
            people=tuple(sorted(name for seat, name in record.people.items() if seat != self.seat)),
            rules=self.game.rules,
        )
        cost = next((entry.cost / 1000 for entry in review if entry.theme == _WHOLE), None)
        won = 1 / len(winners) if self.seat in winners else 0
        return Played(self.day, opponents, won, cost, Counter(entry.theme for entry in review))


class Theme(NamedTuple):
    name: str
    times: int
    share: float  # Of all the winning chance that the learner's mistakes have given up.


def due_day(practised: Practised | None) -> date | None:
    """None once the position is learned."""
    if practised is None:
        return date.min
    return practised.day + timedelta(WAITS[practised.streak]) if practised.streak < len(WAITS) else None


class Logbook:
    """The latest finished games in `my-games/` in which the learner is named, or has the one seat without a bot."""

    def __init__(self, store: Store, achieved: Achieved) -> None:
        self.store, self.achieved = store, achieved

    def _read(self) -> Iterator[tuple[Game, date, float]]:
        for name in islice((name for name in self.store.records() if name.startswith(f"{FOLDER}/")), _LOOKED_AT):
            with suppress(OriflammeError):
                if game := _finished(self.store.read(name)):
                    yield game, game.date or date_in(name) or self.store.changed(name), _number_in(name)

    @cached_property
    def _saved(self) -> list[tuple[Game, date]]:
        """The latest first."""
        return [(game, day) for game, day, _ in sorted(self._read(), key=lambda saved: saved[1:], reverse=True)]

    @property
    def names(self) -> list[str]:
        """Those of the people who have shared a table, or typed a name."""
        tables = (game.record.people.values() for game, _ in self._saved)
        names = (name for table in tables for name in table if len(table) > 1 or not _is_unnamed(name))
        return sorted({loose(name): name for name in names}.values())

    @cached_property
    def chosen(self) -> str:
        """One of the `names`, or nothing."""
        return next((name for name in self.names if loose(name) == loose(self.achieved.name)), "")

    def _seat(self, game: Game) -> int | None:
        """A game that somebody else played alone under their own name is not the chosen person's."""
        people, alone = game.record.people, reviews.learner_in(game.record)
        if alone is not None and (not self.chosen or _is_unnamed(people[alone])):
            return alone
        return next((seat for seat, name in people.items() if loose(name) == loose(self.chosen)), None)

    @cached_property
    def games(self) -> dict[str, OwnGame]:
        """By their keys, so that a copy counts once, and in the order played."""
        own = (OwnGame(game, seat, day) for game, day in self._saved if (seat := self._seat(game)) is not None)
        found: dict[str, OwnGame] = {}
        for game in reversed(list(islice(own, LATEST))):
            found.setdefault(game.key, game)
        return found

    @property
    def played(self) -> list[Played]:
        return [game.played(self.achieved.reviews.get(key, ())) for key, game in self.games.items()]

    @property
    def waiting(self) -> list[OwnGame]:
        """Those that have yet to be reviewed, the latest first."""
        return [game for key, game in reversed(self.games.items()) if key not in self.achieved.reviews]

    @property
    def reviewed(self) -> int:
        return len(self.games) - len(self.waiting)

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, OwnGame]]:
        """The costliest first. One that two branches of a game share counts once."""
        found = {
            mistake.key: (mistake, game)
            for key, game in self.games.items()
            for mistake in self.achieved.reviews.get(key, ())
            if mistake.theme in themes.THEMES
        }
        return sorted(found.values(), key=lambda pair: -pair[0].cost)

    @property
    def themes(self) -> list[Theme]:
        """The costliest first."""
        costs = {name: [m.cost for m, _ in self.mistakes if m.theme == name] for name in themes.THEMES}
        whole = sum(map(sum, costs.values()))
        found = (Theme(name, len(each), sum(each) / whole) for name, each in costs.items() if sum(each))
        return sorted(found, key=lambda theme: -theme.share)

    @property
    def days(self) -> list[date | None]:
        """When each of the `mistakes` is due."""
        return [due_day(self.achieved.practice.get(mistake.key)) for mistake, _ in self.mistakes]

    def due(self, today: date) -> list[tuple[Mistake, OwnGame]]:
        return [pair for pair, day in zip(self.mistakes, self.days, strict=True) if day and day <= today]
