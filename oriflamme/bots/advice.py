"""Each legal move's chance to win, from the mover's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from numbers import Integral

from ..engine.chance import MASK, stream
from ..engine.moves import Move
from ..engine.names import Card, Rule
from ..engine.view import View
from ..text import OriflammeError
from . import players, search
from .mind import SHARES

Z = 1.96  # For 95% intervals.
MAX_PLAYOUTS = 10_000_000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over `n` independent games, from their sum and the sum of their squares."""

    n: int
    total: float
    squares: float

    @staticmethod
    def of_wins(n: int, shares: int, squares: int) -> "Estimate":
        return Estimate(int(n), int(shares) / SHARES, int(squares) / SHARES**2)

    @property
    def mean(self) -> float:
        return self.total / self.n

    @property
    def error(self) -> float:
        """The mean's standard error."""
        return sqrt(max(0.0, self.squares / self.n - self.mean**2) / max(1, self.n - 1))

    @property
    def wilson(self) -> tuple[float, float]:
        """Wilson's 95% interval, for a mean of wins. Shared wins only make it cautious."""
        centre = (self.total + Z * Z / 2) / (self.n + Z * Z)
        half = Z * sqrt(max(0.0, self.total * (1 - self.mean)) + Z * Z / 4) / (self.n + Z * Z)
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
    return in_row or len(view.hands[view.seat]) > view.hand_sizes[view.seat]


def advise(view: View, seed: int, playouts: int, moves: Sequence[Move] = ()) -> list[Advice]:
    """Weigh the legal moves, or only `moves`, best first. Half of the playouts search, and half measure."""
    check_count("playouts", playouts, MAX_PLAYOUTS)
    start = stream(check_seed(seed), 0)
    if view.to_move is None:
        raise OriflammeError("game-over", Rule.END)
    from . import compiled

    options = tuple(moves or view.legal_moves)
    rounds = max(1, int(playouts) // (2 * len(options)))
    tree = compiled.integers(search.tree_size(rounds * len(options)))
    tally = compiled.integers(len(options) * search.TALLY)
    players.run_compiled(search.weigh, *players.knowledge(view, options), start)(tree, rounds, tally)
    advice = [
        Advice(move, Estimate.of_wins(n, wins, squares), Estimate(n, points, point_squares))
        for move, (n, wins, squares, points, point_squares) in zip(
            options, tally.reshape(-1, search.TALLY).tolist(), strict=True
        )
    ]
    return sorted(advice, key=lambda item: (-item.win.mean, -item.points.mean))
