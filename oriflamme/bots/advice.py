"""Each legal move's chance to win, from the mover's view alone, with play as `master` imagines it."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import sqrt
from numbers import Integral
from typing import NamedTuple

from ..engine.chance import stream
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import ROUNDS, Card, Rule
from ..engine.position import Position, short_seed
from ..engine.state import State
from ..engine.view import View, view_of
from ..text import OriflammeError
from . import players, search, weighing
from .outcome import SHARES
from .workspace import Workspace

Z = 1.96  # For 95% intervals.
PARTS = 10**6  # Of a win or a point. What is decided from an estimate is decided in these.
PLAYOUTS = 10_000
MAX_PLAYOUTS = 10_000_000
SEARCHES, OPEN_SEARCHES = 8, 4  # In the last round. With no card hidden they are fewer and deeper, to find forced wins.
LAPS = (8, 5, 3, 2, 2, 2)  # Before it, so many of the best moves in turn share a tenth of the playouts.
_CHUNK = 5000  # Playouts in one compiled call. Python hears an interrupt only between calls.
_STUDENT = {2: 1271, 3: 430, 4: 318, 5: 278, 6: 257, 7: 245, 8: 236}  # Z's place, in 100ths, for so few searches.
_SURE = 200  # A game is decided if every move has the same outcome in all but one of so many playouts.


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over `n` games, from the sum of their results and of those results' squares."""

    n: int
    total: int
    squares: int
    unit: int = 1  # The result that stands for 1.
    spread: int = 0  # The `noise` that separate searches show, where the games came from several.

    @staticmethod
    def of_wins(n: int, shares: int, squares: int) -> "Estimate":
        return Estimate(int(n), int(shares), int(squares), SHARES)

    @property
    def parts(self) -> int:
        """The mean, in PARTS."""
        return self.total * PARTS // (self.n * self.unit)

    @property
    def noise(self) -> int:
        """The square of the mean's standard error, in PARTS."""
        variance = (self.n * self.squares - self.total**2) * PARTS**2 // (self.n * self.unit) ** 2
        return max(self.spread, variance // max(1, self.n - 1))

    @property
    def mean(self) -> float:
        return self.total / (self.n * self.unit)

    @property
    def error(self) -> float:
        """The mean's standard error."""
        return sqrt(self.noise) / PARTS

    @property
    def wilson(self) -> tuple[float, float]:
        """Wilson's 95% interval, for a mean of wins. Shared wins only make it cautious."""
        variance = max(0.0, self.mean * (1 - self.mean))
        n = min(self.n, variance * PARTS**2 / self.spread) if self.spread and variance else self.n
        centre = (self.mean * n + Z * Z / 2) / (n + Z * Z)
        half = Z * sqrt(n * variance + Z * Z / 4) / (n + Z * Z)
        return max(0.0, min(centre - half, self.mean)), min(1.0, max(centre + half, self.mean))


class Story(NamedTuple):
    """What became of a card, summed over a move's playouts. `weighing` says what each count is."""

    earned: int
    ambush: int
    fell: int
    fell_to: dict[int, int]  # By the attacker's number, for attackers that are in the row now.


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    win: Estimate
    points: Estimate  # The mover's final score.
    # By card number. The card that the move places has the next one.
    stories: dict[int, Story] = field(default_factory=dict, repr=False, hash=False)
    later: int = 0  # The points from the cards that the mover places after it, summed likewise.
    rivals: int = 0  # The best of the others' final scores, summed likewise.


def check_count(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise OriflammeError("count", name=name, value=value, most=most)


def check_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise OriflammeError("number", word=seed)
    return short_seed(int(seed))


def own_cards_unknown(view: View) -> bool:
    """Does the record leave open some of the seat's own cards?"""
    in_row = any(card.owner == view.seat and card.kind is Card.UNKNOWN for stack in view.row for card in stack)
    return in_row or not view.knows_hand(view.seat)


def gap_noise(first: Advice, second: Advice) -> int:
    """The `noise` of the difference in two moves' wins. A few playouts that all agree still leave a doubt of one."""
    return sum(advice.win.noise + (PARTS // advice.win.n) ** 2 for advice in (first, second))


def is_equal(first: Advice, second: Advice) -> bool:
    """Does the 95% interval of the difference in their wins hold 0?"""
    return (100 * (first.win.parts - second.win.parts)) ** 2 <= 196**2 * gap_noise(first, second)


def decided(ranked: Sequence[Advice]) -> str:
    """Says "won" or "lost" where no move changes that, or else nothing."""
    wins = [advice.win.parts for advice in ranked]
    if sum(advice.win.n for advice in ranked) < _SURE:
        return ""
    return "lost" if max(wins) * _SURE <= PARTS else "won" if (PARTS - min(wins)) * _SURE <= PARTS else ""


def _pooled(parts: Sequence[Estimate]) -> Estimate:
    count, means = len(parts), [part.parts for part in parts]
    spread = 0
    if count > 1:
        variance = (count * sum(mean**2 for mean in means) - sum(means) ** 2) // (count * (count - 1))
        spread = variance * _STUDENT[count] ** 2 // (count * 196**2)
    sums = sum(p.n for p in parts), sum(p.total for p in parts), sum(p.squares for p in parts)
    return Estimate(*sums, parts[0].unit, spread)


def _advice(view: View, move: Move, tallies: Sequence[Sequence[int]]) -> Advice:
    """A move's tallies, one for each search."""
    win = _pooled([Estimate.of_wins(t[weighing.PLAYOUTS], t[weighing.WINS], t[weighing.SQUARES]) for t in tallies])
    points = _pooled([Estimate(t[weighing.PLAYOUTS], t[weighing.POINTS], t[weighing.POINT_SQUARES]) for t in tallies])
    in_row = [card.number for card in players.row_cards(view)]
    stories = {}
    for index, number in enumerate([*in_row, len(view.cards)] if move.is_placement else in_row):
        start = weighing.CARDS + index * weighing.CARD_SIZE
        sums = list(map(sum, zip(*(t[start : start + weighing.FELL_TO + len(in_row)] for t in tallies), strict=True)))
        attackers = {attacker: n for attacker, n in zip(in_row, sums[weighing.FELL_TO :], strict=True) if n}
        stories[number] = Story(sums[weighing.EARNED], sums[weighing.AMBUSH], sums[weighing.FELL], attackers)
    later, rivals = (sum(t[index] for t in tallies) for index in (weighing.LATER, weighing.RIVALS))
    return Advice(move, win, points, stories, later, rivals)


class _Scales:
    """A view's playouts. Those of one number have the same deal and luck for every move."""

    def __init__(self, seen: State, work: Workspace, options: Sequence[Move], growth: int) -> None:
        compiled = players.machine()
        self.options, self.growth = options, growth
        self.records = [compiled.record_of(value) for value in (seen, work, seen)]
        self.tree = compiled.integers(search.tree_size(growth))
        self.weigh = compiled.entry(weighing.weigh)
        self.tallies = [compiled.integers(weighing.TALLY) for _ in options]
        # No playout, so that any compiling happens in this thread, where it can be shown and interrupted.
        self.weigh(*self.records, self.tree, 0, growth, 0, 0, self.tallies[0])

    def play(self, first_option: int, seed: int, first: int, last: int) -> None:
        self.records[1]["options"][0] = self.options[first_option].code
        for start in range(first, last, _CHUNK):
            span = start, min(start + _CHUNK, last)
            self.weigh(*self.records, self.tree, seed, self.growth, *span, self.tallies[first_option])


def _race(view: View, options: Sequence[Move], seed: int, playouts: int) -> list[list[list[int]]]:
    """Measure every move, and the best ones again. Each core takes a part of the playouts, which changes no sum."""
    known, cores = players.with_evidence(view, options), players.machine().CORES
    lanes = [_Scales(*known, options, 0) for _ in range(cores)]

    def tally(option: int, size: int = weighing.TALLY) -> list[int]:
        return list(map(sum, zip(*(lane.tallies[option][:size].tolist() for lane in lanes), strict=True)))

    def standing(option: int) -> tuple[int, int]:
        n, wins, _, points = tally(option, weighing.POINT_SQUARES)
        return -wins * PARTS // n, -points * PARTS // n

    def play(lane: int, firsts: Mapping[int, int], count: int) -> None:
        for option, first in firsts.items():
            lanes[lane].play(option, seed, first + count * lane // cores, first + count * (lane + 1) // cores)

    def measure(chosen: Sequence[int], count: int) -> None:
        chunk = max(1, _CHUNK // len(chosen))
        for start in range(0, count, chunk):
            task = {option: tally(option, 1)[0] for option in chosen}, min(chunk, count - start)
            others = [pool.submit(play, lane, *task) for lane in range(1, cores)]
            play(0, *task)
            for other in others:
                other.result()

    with ThreadPoolExecutor(cores) as pool:
        measure(range(len(options)), max(1, playouts * (10 - len(LAPS)) // (10 * len(options))))
        for most in LAPS:
            leaders = sorted(range(len(options)), key=standing)[:most]
            measure(leaders, playouts // (10 * len(leaders)))
    return [[tally(option)] for option in range(len(options))]


def _search(view: View, options: Sequence[Move], seed: int, playouts: int) -> list[list[list[int]]]:
    """Half of the playouts grow a tree, and half measure it.

    A tree's own luck shifts all the games measured on it, by about as much as their sampling error. So the playouts
    are split among several, and the spread between those widens the intervals.
    """
    each = max(1, playouts // (2 * len(options)))
    searches = min(each, SEARCHES if any(card.possible for card in players.row_cards(view)) else OPEN_SEARCHES)
    tallies: list[list[list[int]]] = [[] for _ in options]
    known = players.with_evidence(view, options)
    for index in range(searches):
        scales = _Scales(*known, options, each // searches * len(options))
        scales.play(0, stream(seed, index), -scales.growth, 0)
        for option, kept in enumerate(tallies):
            scales.play(option, stream(seed, index), 0, each // searches)
            kept.append(scales.tallies[option].tolist())
    return tallies


def advise(view: View, seed: int, playouts: int, moves: Sequence[Move] = ()) -> list[Advice]:
    """Weigh the legal moves, or only `moves`, best first."""
    check_count("playouts", playouts, MAX_PLAYOUTS)
    seed = check_seed(seed)
    if view.to_move is None:
        raise OriflammeError("game-over", Rule.END)
    options = tuple(moves or view.legal_moves)
    tallies = (_search if view.round == ROUNDS else _race)(view, options, stream(seed, 0), int(playouts))
    advice = [_advice(view, move, counts) for move, counts in zip(options, tallies, strict=True)]
    return sorted(advice, key=lambda item: (-item.win.total * PARTS**2 // item.win.n, -item.points.parts))


def warm_up() -> None:
    """Compile, or load from the cache, all that hints, reviews and a game against `master` need."""
    view = view_of(History.begin(Position.opening(("A", "B", "C"), 0)).steps[0], 0)
    advise(view, 0, 1)
    players.choose("master", view, 0)
