"""Many games between bots, in batches that any executor can run. A game depends only on the seed and its number."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..engine import turns
from ..engine.chance import MASK, stream
from ..engine.history import History
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS, Phase, Rule
from ..engine.position import Position
from ..engine.state import State
from ..engine.view import view_of
from ..records import shipped, words
from ..text import OriflammeError
from . import compiled, loops, outcome, players, progress
from .advice import check_count, check_seed
from .players import Bot
from .workspace import Workspace

T = TypeVar("T")
Rows = NDArray[np.int64]

_BATCH = 20_000  # Random games in a batch: a tenth of a second, so that an interrupt is soon heard.
_IN_FLIGHT = 256  # Batches handed to an executor at a time. This keeps memory flat.


def _cost(bot: int) -> int:
    """About how many random games one seat's play takes."""
    return _BATCH if bot == loops.MASTER else 0 if bot == loops.RANDOM else max(0, bot) * 20 + 5


@dataclass(frozen=True)
class Match:
    """Who plays, by which rules, from which seed."""

    bots: tuple[Bot | int, ...]  # A number is a built-in bot as `loops` knows it.
    seed: int
    revised: bool = False

    @staticmethod
    def checked(bots: Sequence[Bot] | str, seed: int, rules: str) -> "Match":
        listed = tuple(words.items(bots) if isinstance(bots, str) else bots)
        if not MIN_PLAYERS <= len(listed) <= MAX_PLAYERS:
            raise OriflammeError("player-count", Rule.PLAYERS, count=len(listed))
        listed = tuple(bot if callable(bot) else players.name_of(str(bot)) for bot in listed)
        return Match(listed, check_seed(seed), words.is_revised(rules))

    @property
    def names(self) -> list[str]:
        return [players.name_of(bot) if callable(bot) else str(bot) for bot in self.bots]

    @property
    def batch(self) -> int:
        """How many games take about as long as _BATCH random ones."""
        costs = [1000 if callable(bot) else _cost(players.number_of(bot)) for bot in self.bots]
        return max(1, _BATCH // (1 + sum(costs)))


@dataclass(frozen=True)
class Totals:
    """Sums over games, in whole numbers so that their order can't matter. Wins are in `outcome.SHARES`."""

    games: int
    seconds: float
    by_bot: Rows  # For each bot: wins, their squares, points, their squares.
    by_seat: Rows


def _run(loop: Callable[..., None], size: int, match: Match, first: int, count: int) -> Rows:
    bots = [players.number_of(bot) for bot in match.bots if not callable(bot)]
    out: Rows = compiled.integers(count * size)
    tree = compiled.integers(max(map(loops.tree_for, bots)))
    scratch = compiled.records(State, 4), compiled.record_of(Workspace()), tree
    compiled.entry(loop)(*scratch, np.array(bots, np.int64), int(match.revised), match.seed, first, out)
    return out.reshape(count, size)


def games(match: Match, first: int, count: int) -> Rows:
    """Play games. The result's axes are game, seat, and the fields that `loops` names."""
    if not any(map(callable, match.bots)):
        rows = _run(loops.play_games, loops.RESULT_SIZE, match, first, count)
        return rows.reshape(count, MAX_PLAYERS, loops.SEAT_SIZE)[:, : len(match.bots)]
    rows = np.array([_with_views(match, game) for game in range(first, first + count)], np.int64)
    return rows.reshape(count, len(match.bots), loops.SEAT_SIZE)


def forks(match: Match, first: int, count: int) -> Rows:
    return _run(loops.play_forks, loops.FORK_SIZE, match, first, count)


def _with_views(match: Match, game: int) -> list[list[int]]:
    """The same game as `loops.play_games` plays, stepped in Python so that a function can take a seat."""
    seats = len(match.bots)
    start = Position.opening(shipped.colour_names(seats, "en"), match.seed, game)
    history = History.begin(replace(start, revised=match.revised))
    dealt = history.state.hand
    while history.state.phase != Phase.OVER:
        seat = turns.to_move(history.state)
        seed = stream(stream(match.seed, game), len(history.entries))
        history = history.play(
            players.choose(match.bots[(seat - game) % seats], view_of(history.steps[-1], seat), seed)
        )
    end = history.state
    return [[outcome.share(end, seat), end.score[seat], dealt[seat], end.hand[seat]] for seat in range(seats)]


def sums(rows: Rows, first: int = 0) -> Rows:
    """Add games up. The result's axes are (by bot, by seat), then bot or seat, then the four sums of `Totals`."""
    seats = rows.shape[1]
    total = np.zeros((2, seats, 4), np.int64)
    for turn in range(seats):
        wins, score = rows[turn::seats, :, loops.SHARE], rows[turn::seats, :, loops.SCORE]
        by_seat = np.stack([column.sum(axis=0) for column in (wins, wins * wins, score, score * score)], axis=1)
        total[0] += np.roll(by_seat, -(first + turn), axis=0)
        total[1] += by_seat
    return total


def _summed(match: Match, first: int, count: int) -> Rows:
    return sums(games(match, first, count), first)


def batches(
    work: Callable[[Match, int, int], T], match: Match, count: int, workers: int = 1, executor: Executor | None = None
) -> Iterator[T]:
    """Yield the batches' results in order, with a progress bar. Stopping cancels those that haven't begun."""
    size = min(match.batch, -(-count // workers))
    pending: deque[tuple[int, Future[T]]] = deque()
    with ExitStack() as stack:
        report = stack.enter_context(progress.bar(count))
        if executor is None and workers > 1:
            executor = stack.enter_context(ThreadPoolExecutor(workers))
        stack.callback(lambda: [future.cancel() for _, future in pending])
        for first in range(0, count, size):
            last = min(first + size, count)
            if executor is None:
                yield work(match, first, last - first)
                report(last)
                continue
            pending.append((last, executor.submit(work, match, first, last - first)))
            while pending and (len(pending) >= _IN_FLIGHT or last == count):
                done, future = pending.popleft()
                yield future.result()
                report(done)


def totals(match: Match, count: int, workers: int = 1, executor: Executor | None = None) -> Totals:
    check_count("games", count, MASK)
    check_count("workers", workers, 1024)
    if executor is not None and not isinstance(executor, Executor):
        raise OriflammeError("executor", kind=type(executor).__name__)
    games(match, 0, 0)  # Compile or load now, before the clock starts.
    began = time.perf_counter()
    total = np.zeros((2, len(match.bots), 4), np.int64)
    for part in batches(_summed, match, count, workers, executor):
        total += part
    return Totals(count, time.perf_counter() - began, total[0], total[1])
