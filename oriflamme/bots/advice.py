"""Each legal move's chance to win, from the mover's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from numbers import Integral
from statistics import stdev

from ..engine.chance import MASK, stream
from ..engine.moves import Move
from ..engine.names import ROUNDS, Card, Rule
from ..engine.view import View
from ..text import OriflammeError
from . import players, search
from .outcome import SHARES

Z = 1.96  # For 95% intervals.
MAX_PLAYOUTS = 10_000_000
SEARCHES, LAST_ROUND_SEARCHES = 8, 4  # The last round gets fewer and so deeper ones, to find forced wins.
_CHUNK = 5000  # Playouts in one compiled call. Python hears an interrupt only between calls.
_STUDENT = {2: 12.71, 3: 4.30, 4: 3.18, 5: 2.78, 6: 2.57, 7: 2.45, 8: 2.36}  # Z's place, for so few searches.


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over `n` games, from their sum and the sum of their squares."""

    n: int
    total: float
    squares: float
    spread: float = 0.0  # The standard error that separate searches show, where the games came from several.

    @staticmethod
    def of_wins(n: int, shares: int, squares: int) -> "Estimate":
        return Estimate(int(n), int(shares) / SHARES, int(squares) / SHARES**2)

    @property
    def mean(self) -> float:
        return self.total / self.n

    @property
    def error(self) -> float:
        """The mean's standard error."""
        return max(self.spread, sqrt(max(0.0, self.squares / self.n - self.mean**2) / max(1, self.n - 1)))

    @property
    def wilson(self) -> tuple[float, float]:
        """Wilson's 95% interval, for a mean of wins. Shared wins only make it cautious."""
        variance = max(0.0, self.mean * (1 - self.mean))
        n = min(self.n, variance / self.spread**2) if self.spread and variance else self.n
        centre = (self.mean * n + Z * Z / 2) / (n + Z * Z)
        half = Z * sqrt(n * variance + Z * Z / 4) / (n + Z * Z)
        return max(0.0, min(centre - half, self.mean)), min(1.0, max(centre + half, self.mean))


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    win: Estimate
    points: Estimate  # The mover's final score.


def check_count(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise OriflammeError("count", name=name, value=value, most=most)


def check_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise OriflammeError("number", word=seed)
    return int(seed) & MASK


def own_cards_unknown(view: View) -> bool:
    """Does the record leave open some of the seat's own cards?"""
    in_row = any(card.owner == view.seat and card.kind is Card.UNKNOWN for stack in view.row for card in stack)
    return in_row or not view.knows_hand(view.seat)


def _pooled(parts: Sequence[Estimate]) -> Estimate:
    count = len(parts)
    spread = stdev(part.mean for part in parts) / sqrt(count) * _STUDENT[count] / Z if count > 1 else 0.0
    return Estimate(sum(p.n for p in parts), sum(p.total for p in parts), sum(p.squares for p in parts), spread)


def advise(view: View, seed: int, playouts: int, moves: Sequence[Move] = ()) -> list[Advice]:
    """Weigh the legal moves, or only `moves`, best first. Half of the playouts search, and half measure.

    A search's own luck shifts all the games measured on it, by about as much as their sampling error. So the
    playouts are split among several searches, and the spread between those widens the intervals.
    """
    check_count("playouts", playouts, MAX_PLAYOUTS)
    seed = check_seed(seed)
    if view.to_move is None:
        raise OriflammeError("game-over", Rule.END)
    from . import compiled

    options = tuple(moves or view.legal_moves)
    each = max(1, int(playouts) // (2 * len(options)))
    searches = min(each, LAST_ROUND_SEARCHES if view.round == ROUNDS else SEARCHES)
    half = each // searches * len(options)
    tree = compiled.integers(search.tree_size(half))
    tallies = compiled.integers(searches * len(options) * search.TALLY).reshape(searches, -1)
    weigh = players.run_compiled(search.weigh, *players.knowledge(view, options), stream(seed, 0))
    for tally in tallies:
        for first in range(0, 2 * half, _CHUNK):
            weigh(tree, half, first, min(first + _CHUNK, 2 * half), tally)
    advice = [
        Advice(
            move,
            _pooled([Estimate.of_wins(n, wins, squares) for n, wins, squares, _, _ in counts]),
            _pooled([Estimate(n, points, squares) for n, _, _, points, squares in counts]),
        )
        for move, counts in zip(
            options, tallies.reshape(searches, len(options), -1).swapaxes(0, 1).tolist(), strict=True
        )
    ]
    return sorted(advice, key=lambda item: (-item.win.mean, -item.points.mean))
