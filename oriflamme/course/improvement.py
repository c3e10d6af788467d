"""Whether a learner's games show an improvement. Only games against the same opponents are compared."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from ..coach.reviews import Judgement
from ..coach.themes import THEMES
from ..engine.rules import Rules
from ..records.header import BOTS

FEWEST = 10  # Games that can be compared, before anything is said.
_FEWEST_ALIKE = 4  # Games against the same opponents, for those to have an earlier and a later half.
_Z = 1.645  # One-sided: luck alone goes beyond it one time in twenty.
_Z_THEME = 1.96  # A theme's counts are mostly 0, where the normal approximation is too bold.


class Opponents(NamedTuple):
    bots: tuple[str, ...]  # Sorted, as are the people.
    people: tuple[str, ...]
    rules: Rules

    @property
    def level(self) -> str:
        """The strongest bot, or nothing."""
        return max((bot.partition(":")[0] for bot in self.bots), key=BOTS.index, default="")


class Played(NamedTuple):
    day: date
    opponents: Opponents
    won: float  # A shared win is a part of one.
    cost: float | None  # As `game_cost` gives it. None until the game is reviewed, too.
    themes: Counter[str]  # Of its mistakes.


class Wins(NamedTuple):
    level: str
    games: int
    won: float
    even: float  # What an even share of those games would be.


def game_cost(judged: Iterable[Judgement]) -> float | None:
    """The share of the winning chance held that the decisions gave up, or None if none could be judged.

    The plain sum of their costs would flatter a player who loses early, and so has nothing left to give up.
    """
    pairs = [(item.cost, item.best.win.mean) for item in judged if item.best]
    held = sum(chance for _, chance in pairs)
    return sum(cost for cost, _ in pairs) / held if held else None


def wins(games: Sequence[Played]) -> list[Wins]:
    """By the level of the strongest bot at the table. Games without one come last."""
    levels = {level: [game for game in games if game.opponents.level == level] for level in (*BOTS, "")}

    def even(game: Played) -> float:
        return 1 / (1 + len(game.opponents.bots) + len(game.opponents.people))

    return [
        Wins(level, len(own), sum(game.won for game in own), sum(map(even, own)))
        for level, own in levels.items()
        if own
    ]


def series(games: Sequence[Played]) -> list[list[Played]]:
    """The reviewed games against the same opponents, where there are enough to compare. The longest series first."""
    found: dict[Opponents, list[Played]] = {}
    for game in games:
        if game.cost is not None:
            found.setdefault(game.opponents, []).append(game)
    return sorted((alike for alike in found.values() if len(alike) >= _FEWEST_ALIKE), key=len, reverse=True)


def halves(alike: Sequence[Played]) -> tuple[Sequence[Played], Sequence[Played]]:
    return alike[: len(alike) // 2], alike[len(alike) // 2 :]


def mean_cost(games: Iterable[Played]) -> float:
    return fmean(game.cost or 0 for game in games)


def _has_fallen(games: Sequence[Played], measure: Callable[[Played], float], z: float) -> bool:
    """Is the later half of each series lower than the earlier? It is van Elteren's stratified rank-sum test."""
    shift = noise = 0.0
    for alike in series(games):
        values, (earlier, later) = list(map(measure, alike)), halves(alike)
        ranks = [sum((other < value) + (other == value) / 2 for other in values) / len(values) for value in values]
        shift += sum(ranks[len(earlier) :]) - len(later) * fmean(ranks)
        noise += variance(ranks) * len(earlier) * len(later) / len(ranks)
    return noise > 0 and shift < -z * sqrt(noise)


def compared(games: Sequence[Played]) -> int:
    return sum(map(len, series(games)))


def has_improved(games: Sequence[Played]) -> bool:
    """The games are in the order played."""
    return compared(games) >= FEWEST and _has_fallen(games, lambda game: game.cost or 0, _Z)


def faded(games: Sequence[Played]) -> list[str]:
    """The themes that have grown rarer. Of so many, one often does by luck, so the whole must have improved too."""

    def is_rarer(theme: str) -> bool:
        return _has_fallen(games, lambda game: game.themes[theme], _Z_THEME)

    return list(filter(is_rarer, THEMES)) if has_improved(games) else []
