"""Many games between bots, in batches that any executor can run. A game depends only on the seed and its number."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import permutations
from numbers import Integral
from typing import TypeVar

import numpy as np

from .. import progress_bars
from ..bots import players
from ..bots.choice import MASTER, RANDOM
from ..bots.players import Bot, check_count, check_seed
from ..bots.starts import Start
from ..engine.chance import MASK
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS, Rule
from ..records import words
from ..records.rules import Rules, RulesLike
from ..text import OriflammeError, say
from . import game_loop
from .batches import Batch, Rows, deal, finish, seated, streams

T = TypeVar("T")

MOST_KEPT = 1_000_000  # Games in one collection. They take about 400 MB, and twice that while they are joined.
_BATCH = 20_000  # Random games in a batch: a tenth of a second, so that an interrupt is soon heard.
_IN_FLIGHT = 256  # Batches handed to an executor at a time. This keeps memory flat.


def _cost(bot: Bot | int) -> int:
    """About how many random games one seat's play takes. Nobody knows that of a function."""
    number = MASTER if callable(bot) else players.number_of(bot)
    return _BATCH if number == MASTER else 0 if number == RANDOM else max(0, number) * 20 + 5


@dataclass(frozen=True)
class Match:
    """Who plays, by which rules, from which seed. Games from a `start` are paired, and nobody changes seat."""

    bots: tuple[Bot | int, ...]  # A number is a built-in bot as `game_loop` knows it.
    seed: int
    rules: Rules = field(default_factory=Rules)
    start: Start | None = None

    @staticmethod
    def checked(bots: Sequence[Bot] | str, seed: int, rules: RulesLike, start: Start | None = None) -> "Match":
        listed = (bots,) if callable(bots) else tuple(words.items(bots) if isinstance(bots, str) else bots)
        if start and len(listed) == 1:
            listed *= start.seen.players
        if start and len(listed) != start.seen.players:
            raise OriflammeError("bot-count", count=len(listed), players=start.seen.players)
        if not MIN_PLAYERS <= len(listed) <= MAX_PLAYERS:
            raise OriflammeError("player-count", Rule.PLAYERS, count=len(listed))
        return Match(players.told_apart(listed), check_seed(seed), Rules(rules), start)

    @property
    def names(self) -> list[str]:
        return [players.name_of(bot) if callable(bot) else str(bot) for bot in self.bots]

    def caveats(self) -> list[str]:
        """What must be said of its results: that some of its bots weren't made for its rules."""
        unfit = sorted({"instinct", "master", "thumb"}.intersection(bot for bot in self.bots if isinstance(bot, str)))
        return [say("house.check", bots=unfit)] if unfit and self.rules.changes else []

    @property
    def batch_size(self) -> int:
        """How many games take about as long as _BATCH random ones."""
        return max(1, _BATCH // (1 + sum(map(_cost, self.bots))))

    @property
    def origin(self) -> Start:
        return self.start or Start.opening(len(self.bots), self.rules)


@dataclass(frozen=True)
class Totals:
    """Sums over games, in whole numbers so that their order can't matter. Wins are in `outcome.SHARES`."""

    seconds: float
    by_bot: Rows  # For each bot: wins, their squares, points, their squares.
    by_seat: Rows


@cache
def _seatings(players: int) -> Rows:
    """Every way to seat the bots, since it matters who sits next to whom. In game g the first has seat g % players.

    The others' orders are taken at a stride, so that a short run mixes the neighbours too.
    """
    orders = list(permutations(range(1, players)))
    stride = len(orders) // players + 1
    circles = (
        np.roll((0, *orders[(lap + seat * stride) % len(orders)]), seat)
        for lap in range(len(orders))
        for seat in range(players)
    )
    return np.array([(circle << game_loop.SEAT_BITS * np.arange(players)).sum() for circle in circles], np.int64)


def play(match: Match, first: int, count: int, keep: bool = True) -> Batch:
    """A match's games from the `first` on."""
    numbers, every = np.arange(first, first + count), _seatings(len(match.bots))
    seeds, seatings = streams(match.seed, numbers), every[numbers % (1 if match.start else len(every))]
    begun = deal(match.origin, seeds, plain=any(map(callable, match.bots)))
    return finish(match.bots, match.origin, begun, seeds, seatings, paired=bool(match.start), keep=keep)


def games(match: Match, first: int, count: int) -> Rows:
    """Only the results. Their axes are game, seat, and the fields that `game_loop` names."""
    return play(match, first, count, keep=False).results


def _summed(match: Match, first: int, count: int) -> Rows:
    """Games added up. The axes are (by bot, by seat), then bot or seat, then the four sums of `Totals`."""
    played, seats = play(match, first, count, keep=False), len(match.bots)
    wins, score = (played.results[:, :, part].ravel() for part in (game_loop.SHARE, game_loop.SCORE))
    owners = seated(played.seatings, seats).ravel(), np.tile(np.arange(seats), count)
    sums = [[np.bincount(owner, column, seats) for column in (wins, wins**2, score, score**2)] for owner in owners]
    return np.array(sums, np.int64).transpose(0, 2, 1)


def in_batches(
    work: Callable[[int, int], T], count: int, size: int, workers: int = 1, executor: Executor | None = None
) -> Iterator[T]:
    """Yield `work(first, count)` for each batch in order, with a progress bar. Stopping cancels those yet to begin."""
    size = max(1, min(size, -(-count // workers)))
    pending: deque[tuple[int, Future[T]]] = deque()
    with ExitStack() as stack:
        report = stack.enter_context(progress_bars.bar(count))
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
                yield _result(future)
                report(done)


def _result(future: Future[T]) -> T:
    try:
        return future.result()
    except BrokenExecutor:
        raise OriflammeError("executor-broken") from None


@cache
def _load() -> None:
    games(Match((RANDOM,) * MIN_PLAYERS, 0), 0, 0)


def _prepare(match: Match, count: int, workers: int, executor: Executor | None) -> None:
    """Check the arguments. Then compile or load, before any clock or thread starts."""
    check_count("games", count, MASK)
    check_count("workers", workers, 1024)
    if executor is not None and not isinstance(executor, Executor):
        raise OriflammeError("executor", kind=type(executor).__name__)
    if not any(map(callable, match.bots)):
        _load()


def play_all(match: Match, count: int, workers: int = 1, executor: Executor | None = None) -> Batch:
    if isinstance(count, Integral) and int(count) > MOST_KEPT:
        raise OriflammeError("many-games", games=count, most=MOST_KEPT)
    _prepare(match, count, workers, executor)
    return Batch.joined(list(in_batches(partial(play, match), count, match.batch_size, workers, executor)))


def totals(match: Match, count: int, workers: int = 1, executor: Executor | None = None) -> Totals:
    _prepare(match, count, workers, executor)
    began = time.perf_counter()
    total = np.zeros((2, len(match.bots), 4), np.int64)
    for part in in_batches(partial(_summed, match), count, match.batch_size, workers, executor):
        total += part
    return Totals(time.perf_counter() - began, total[0], total[1])
