"""What a learner's decisions have cost, game by game."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from ..text import say
from . import svg

_WIDTH, _HEIGHT = 330, 150  # It fits a phone at its own size.
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 8, 12, 24  # The plot's margins.


class Dot(NamedTuple):
    cost: float
    colour: str
    words: str  # Its tooltip.


class Mean(NamedTuple):
    """A level line from one dot's place to another's."""

    first: int
    last: int
    cost: float
    colour: str


def cost_chart(dots: Sequence[Dot], means: Sequence[Mean], ends: tuple[str, str], lang: str) -> str:
    """`ends` are the words under the first dot and the last."""
    most = max(1, ceil(10 * max(dot.cost for dot in dots))) / 10

    def x(index: float) -> float:
        return _LEFT + (_WIDTH - _LEFT - _RIGHT) * (index + 0.5) / len(dots)

    def y(cost: float) -> float:
        return _TOP + (1 - cost / most) * (_HEIGHT - _TOP - _BOTTOM)

    def parts() -> Iterator[str]:
        yield svg.rect(0, 0, _WIDTH, _HEIGHT, svg.TABLE, 8)
        for cost in (0.0, most / 2, most):
            yield svg.stroke(f"M{_LEFT} {y(cost):.1f}H{_WIDTH - _RIGHT}", svg.LINE, 1)
            yield svg.text(say("read.percent", lang, n=cost * 100), _LEFT - 4, y(cost) + 4, 12, svg.SOFT, anchor="end")
        yield svg.text(ends[0], _LEFT, _HEIGHT - 6, 12, svg.SOFT, anchor="start")
        yield svg.text(ends[1], _WIDTH - _RIGHT, _HEIGHT - 6, 12, svg.SOFT, anchor="end")
        for mean in means:
            path = f"M{x(mean.first - 0.4):.1f} {y(mean.cost):.1f}H{x(mean.last + 0.4):.1f}"
            yield svg.stroke(path, mean.colour, 2.5, class_="ori-mean")
        for index, dot in enumerate(dots):
            yield svg.tag("circle", svg.tooltip(dot.words), cx=x(index), cy=y(dot.cost), r=3.2, fill=dot.colour)

    return svg.document(_WIDTH, _HEIGHT, " ".join(dot.words for dot in dots), list(parts()))
