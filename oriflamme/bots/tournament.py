"""Many games between bots, in batches that any executor can run. A game depends only on the seed and its number."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from ..engine.chance import MASK
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS, Rule
from ..records import words
from ..text import OriflammeError
from . import loops, players, progress
from .advice import check_count, check_seed
from .finishing import Reel, Rows, deal, finish, streams
from .players import Bot
from .starts import Start

T = TypeVar("T")

_BATCH = 20_000  # Random games in a batch: a tenth of a second, so that an interrupt is soon heard.
_IN_FLIGHT = 256  # Batches handed to an executor at a time. This keeps memory flat.


def _cost(bot: Bot | int) -> int:
    """About how many random games one seat's play takes. Nobody knows that of a function."""
    number = loops.MASTER if callable(bot) else players.number_of(bot)
    return _BATCH if number == loops.MASTER else 0 if number == loops.RANDOM else max(0, number) * 20 + 5


@dataclass(frozen=True)
class Match:
    """Who plays, by which rules, from which seed. Games from a `start` are paired, and nobody changes seat."""

    bots: tuple[Bot | int, ...]  # A number is a built-in bot as `loops` knows it.
    seed: int
    revised: bool = False
    start: Start | None = None

    @staticmethod
    def checked(bots: Sequence[Bot] | str, seed: int, rules: str, start: Start | None = None) -> "Match":
        listed = (bots,) if callable(bots) else tuple(words.items(bots) if isinstance(bots, str) else bots)
        if start and len(listed) == 1:
            listed *= start.seen.players
        if start and len(listed) != start.seen.players:
            raise OriflammeError("bot-count", count=len(listed), players=start.seen.players)
        if not MIN_PLAYERS <= len(listed) <= MAX_PLAYERS:
            raise OriflammeError("player-count", Rule.PLAYERS, count=len(listed))
        listed = tuple(bot if callable(bot) else players.name_of(str(bot)) for bot in listed)
        return Match(listed, check_seed(seed), words.is_revised(rules), start)

    @property
    def names(self) -> list[str]:
        return [players.name_of(bot) if callable(bot) else str(bot) for bot in self.bots]

    @property
    def batch(self) -> int:
        """How many games take about as long as _BATCH random ones."""
        return max(1, _BATCH // (1 + sum(map(_cost, self.bots))))

    @property
    def origin(self) -> Start:
        return self.start or Start.opening(len(self.bots), self.revised)


@dataclass(frozen=True)
class Totals:
    """Sums over games, in whole numbers so that their order can't matter. Wins are in `outcome.SHARES`."""

    games: int
    seconds: float
    by_bot: Rows  # For each bot: wins, their squares, points, their squares.
    by_seat: Rows


def play(match: Match, first: int, count: int, keep: bool = True) -> Reel:
    """A match's games from the `first` on. Without a start, bot b has seat (b + g) % players in game g."""
    numbers = np.arange(first, first + count)
    seeds, shifts = streams(match.seed, numbers), numbers % (1 if match.start else len(match.bots))
    begun = deal(match.origin, seeds, plain=any(map(callable, match.bots)))
    return finish(match.bots, match.origin, begun, seeds, shifts, paired=bool(match.start), keep=keep)


def games(match: Match, first: int, count: int) -> Rows:
    """Only the results. Their axes are game, seat, and the fields that `loops` names."""
    return play(match, first, count, keep=False).results


def sums(rows: Rows, first: int = 0) -> Rows:
    """Add games up. The result's axes are (by bot, by seat), then bot or seat, then the four sums of `Totals`."""
    seats = rows.shape[1]
    total = np.zeros((2, seats, 4), np.int64)
    for turn in range(seats):
        wins, score = (rows[turn::seats, :, field].T.copy() for field in (loops.SHARE, loops.SCORE))
        by_seat = np.stack([column.sum(axis=1) for column in (wins, wins * wins, score, score * score)], axis=1)
        total[0] += np.roll(by_seat, -(first + turn), axis=0)
        total[1] += by_seat
    return total


def _summed(match: Match, first: int, count: int) -> Rows:
    return sums(games(match, first, count), first)


def batches(
    work: Callable[[int, int], T], count: int, size: int, workers: int = 1, executor: Executor | None = None
) -> Iterator[T]:
    """Yield `work(first, count)` for each batch in order, with a progress bar. Stopping cancels those yet to begin."""
    size = max(1, min(size, -(-count // workers)))
    pending: deque[tuple[int, Future[T]]] = deque()
    with ExitStack() as stack:
        report = stack.enter_context(progress.bar(count))
        if executor is None and workers > 1:
            executor = stack.enter_context(ThreadPoolExecutor(workers))
        stack.callback(lambda: [future.cancel() for _, future in pending])
        for first in range(0, count, size):
            last = min(first + size, count)
            if executor is None:
                yield work(first, last - first)
                report(last)
                continue
            pending.append((last, executor.submit(work, first, last - first)))
            while pending and (len(pending) >= _IN_FLIGHT or last == count):
                done, future = pending.popleft()
                yield future.result()
                report(done)


def _prepare(match: Match, count: int, workers: int, executor: Executor | None) -> None:
    """Check the arguments. Then compile or load, before any clock or thread starts."""
    check_count("games", count, MASK)
    check_count("workers", workers, 1024)
    if executor is not None and not isinstance(executor, Executor):
        raise OriflammeError("executor", kind=type(executor).__name__)
    games(match, 0, 0)


def reel(match: Match, count: int, workers: int = 1, executor: Executor | None = None) -> Reel:
    _prepare(match, count, workers, executor)
    return Reel.joined(list(batches(partial(play, match), count, match.batch, workers, executor)))


def totals(match: Match, count: int, workers: int = 1, executor: Executor | None = None) -> Totals:
    _prepare(match, count, workers, executor)
    began = time.perf_counter()
    total = np.zeros((2, len(match.bots), 4), np.int64)
    for part in batches(partial(_summed, match), count, match.batch, workers, executor):
        total += part
    return Totals(count, time.perf_counter() - began, total[0], total[1])
