"""A review's chart: the chance to win after each of a player's decisions, with the mistakes and the bad luck."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..text import say
from . import svg
from .layout import WIDE
from .svg import cut, length

_BADGE = 9  # Half the side of a badge.
_LANE = 31  # The middle of the line that the badges stand on.
_TOP, _LEFT, _RIGHT = 46, 48, 10  # The plot's margins.


class Point(NamedTuple):
    """A decision, or the game's end."""

    step: int
    round: int
    win: float | None  # After the move made. None if it can't be judged.
    words: str  # Its tooltip.
    better: float | None = None  # For a mistake, the chance after the better move.
    mistake: str = ""  # Its number in the review's list, if it is one.
    unlucky: str = ""  # Its letter there, if bad luck followed it.


class Graph(NamedTuple):
    points: tuple[Point, ...]
    step: int | None = None  # The step on show. The latest decision by then is pointed out.


class _Plot(NamedTuple):
    width: int
    places: int
    most: float  # The chance at the top.

    @property
    def height(self) -> int:
        return 150 if self.width == WIDE else 116

    def x(self, index: float) -> float:
        return _LEFT + (self.width - _LEFT - _RIGHT) * (index + 0.5) / self.places

    def y(self, chance: float) -> float:
        return _TOP + (1 - chance / self.most) * (self.height - _TOP - 21)


def chances_chart(graph: Graph, lang: str, width: int) -> str:
    highest = max(point.better or point.win or 0 for point in graph.points)
    plot = _Plot(width, len(graph.points), 1.0 if highest > 0.5 else 0.5)
    passed = [] if graph.step is None else [n for n, point in enumerate(graph.points) if point.step <= graph.step]
    now = ""
    if passed:
        left, right = plot.x(passed[-1] - 0.5), plot.x(passed[-1] + 0.5)
        tall = plot.y(0) - _TOP + 8
        now = svg.rect(left, _TOP - 4, right - left, tall, svg.GOLD, 3, fill_opacity=0.35, class_="ori-now")
    spoken, drawn = _drawn(graph.points, lang, plot)
    return svg.document(width, plot.height, spoken, [svg.rect(0, 0, width, plot.height, svg.TABLE, 12), now, drawn])


@lru_cache(maxsize=16)
def _drawn(points: tuple[Point, ...], lang: str, plot: _Plot) -> tuple[str, str]:
    """All that is the same at every step: in words, and drawn."""
    parts = [*_heading(plot, lang), *_axes(points, plot, lang), *_line(points, plot), *_badges(points, plot)]
    spoken = " ".join([f"{say('review.chart', lang)}.", *(point.words for point in points)])
    return spoken, svg.tag("g", *parts, class_="ori-chances")


def _heading(plot: _Plot, lang: str) -> Iterator[str]:
    title = say("review.chart" if plot.width == WIDE else "hint.chance", lang)
    x = plot.width - 4.0
    for key in ("review.key-luck", "review.key-mistake"):
        label = say(key, lang)
        x -= length(label, 12) + 24
        yield _badge(x + 6, 12, 5, lucky=key == "review.key-luck")
        yield svg.text(label, x + 15, 16, 12, svg.SOFT, anchor="start")
    yield svg.text(cut(title, 12, x - 12, True), 8, 16, 12, anchor="start", bold=True)


def _axes(points: Sequence[Point], plot: _Plot, lang: str) -> Iterator[str]:
    for chance in (0.0, plot.most / 2, plot.most):
        y = plot.y(chance)
        yield svg.stroke(f"M{_LEFT} {y:.1f}H{plot.width - _RIGHT}", svg.LINE, 1)
        yield svg.text(say("read.percent", lang, n=chance * 100), _LEFT - 4, y + 4, 12, svg.SOFT, anchor="end")
    yield svg.text(say("board.round", lang), _LEFT - 3, plot.height - 4, 12, svg.SOFT, anchor="end")
    for number in dict.fromkeys(point.round for point in points):
        own = [index for index, point in enumerate(points) if point.round == number]
        left, right = plot.x(own[0] - 0.5), plot.x(own[-1] + 0.5)
        yield svg.stroke(f"M{left:.1f} {_TOP}V{plot.height - 6}", svg.LINE, 1)
        yield svg.text(number, (left + right) / 2, plot.height - 4, 12, svg.SOFT)


def _line(points: Sequence[Point], plot: _Plot) -> Iterator[str]:
    """What the others and the cards did runs from one decision to the next. What a mistake cost drops straight."""
    for index, (point, following) in enumerate(pairwise(points)):
        reached = following.win if following.better is None else following.better
        if point.win is not None and reached is not None:
            path = f"M{plot.x(index):.1f} {plot.y(point.win):.1f}L{plot.x(index + 1):.1f} {plot.y(reached):.1f}"
            yield svg.stroke(path, svg.INK, 1.8, stroke_dasharray="2 4" if point.unlucky else None)
    for index, point in enumerate(points):
        x, y = plot.x(index), plot.y(point.win or 0)
        if point.win is None:
            mark = svg.stroke(f"M{x - 3:.1f} {y - 3:.1f}l6 6m0-6l-6 6", svg.SOFT, 1.5)
        elif point.better is None:
            mark = svg.tag("circle", cx=x, cy=y, r=2.6, fill=svg.INK)
        else:
            mark = svg.stroke(f"M{x:.1f} {plot.y(point.better):.1f}V{y:.1f}", svg.ACCENT, 3.5)
            mark += svg.tag("circle", cx=x, cy=y, r=3.4, fill=svg.ACCENT)
        left = plot.x(index - 0.5)
        column = svg.rect(left, _TOP - 4, plot.x(index + 0.5) - left, plot.y(0) - _TOP + 8, "transparent")
        yield svg.tag("g", svg.tooltip(point.words), column, mark)


def _badge(x: float, y: float, half: float, *, lucky: bool) -> str:
    """A mistake's is a full disc, and bad luck's an empty square, so they differ by more than colour."""
    if lucky:
        return svg.rect(x - half + 0.5, y - half + 0.5, 2 * half - 1, 2 * half - 1, svg.PANEL, 2, stroke=svg.INK)
    return svg.tag("circle", cx=x, cy=y, r=half, fill=svg.ACCENT)


def _apart(wanted: Sequence[float], least: float, most: float) -> list[float]:
    """Places in order, moved just so far that their badges don't overlap, if there is room for that."""
    pitch = min(2.0 * _BADGE + 1, (most - least) / max(1, len(wanted) - 1))
    places: list[float] = []
    for index, x in enumerate(wanted):
        places.append(min(max(x, places[-1] + pitch if places else least), most - (len(wanted) - 1 - index) * pitch))
    return places


def _badges(points: Sequence[Point], plot: _Plot) -> Iterator[str]:
    marked = []
    for index, point in enumerate(points):
        if point.mistake and point.better is not None:
            marked.append((plot.x(index), plot.y(point.better), point.mistake, False, point.words))
        if point.unlucky and point.win is not None:
            marked.append((plot.x(index), plot.y(point.win), point.unlucky, True, point.words))
    places = _apart([x for x, *_ in marked], _BADGE + 2, plot.width - _BADGE - 2)
    for at, (x, y, label, lucky, words) in zip(places, marked, strict=True):
        leader = svg.stroke(f"M{at:.1f} {_LANE + _BADGE}L{x:.1f} {_TOP}V{y:.1f}", svg.SOFT, 0.8)
        name = svg.text(label, at, _LANE + 4.2, 12, svg.INK if lucky else svg.TABLE, bold=True)
        badge = _badge(at, _LANE, _BADGE, lucky=lucky)
        yield svg.tag("g", svg.tooltip(words), leader, badge, name, data_finding=label)
