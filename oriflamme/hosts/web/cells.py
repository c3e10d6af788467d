"""Running a page's code cells, with an `oriflamme` whose widgets are this host's."""

import ast
import builtins
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import oriflamme

from ...analysis import plots, rows
from ...drawing.layout import NARROW, WIDE
from ...drawing.markup import block
from ...game import Game
from ...screens import openers
from ...screens.openers import Opener
from ...screens.stage import Stage
from ...screens.study.charts import FollowerScreen, Html, rows_html
from . import screens


class Widget:
    """What `ori.Task(...)` and its like give. It gets a window when it is a cell's result."""

    stage: Stage

    def __init__(self, opener: Callable[..., Opener], *args: object, **named: object) -> None:
        self._first = opener(*args, **named)

    def __call__(self, stage: Stage) -> Any:
        self.stage = stage
        return self._first(stage)

    def follow(self, draw: Callable[..., Any]) -> "Widget":
        def follower(stage: Stage) -> FollowerScreen:
            screen = FollowerScreen(stage, self.stage, draw)
            self.stage.followers.append(screen.follow)
            return screen

        return Widget(lambda: follower)


def _plot(draw: Callable[..., str], game: Game, seat: int, step: int, lang: str) -> Html:
    wide, narrow = (draw(game, seat, step, lang, width) for width in (WIDE, NARROW))
    return Html(block("plot", block("long", wide), block("short", narrow)))


def _table(columns: Sequence[str], rows_of: Callable[..., Any], game: Game, seat: int, step: int) -> Html:
    return rows_html(columns, rows_of(game, seat, step))


_OWN: dict[str, object] = {
    **{name: partial(Widget, opener) for name, opener in (openers.BY_WIDGET | screens.BY_WIDGET).items()},
    "Page": lambda lang: None,
    "points_chart": partial(_plot, plots.points),
    "earnings_chart": partial(_plot, plots.earnings),
    "race_chart": partial(_plot, plots.race),
    "card_points": partial(_table, rows.CardRound._fields, rows.card_rounds),
    "ledger": partial(_table, rows.Change._fields, rows.changes),
}


class _Package:
    def __getattr__(self, name: str) -> object:
        return _OWN[name] if name in _OWN else getattr(oriflamme, name)


def _import(name: str, *rest: Any) -> object:
    return _Package() if name == oriflamme.__name__ else builtins.__import__(name, *rest)


def namespace() -> dict[str, Any]:
    return {"__builtins__": vars(builtins) | {"__import__": _import}}


def run(code: str, names: dict[str, Any]) -> Widget | None:
    """Run a cell, and return the widget that it ends in."""
    tree = ast.parse(code)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "cell", "exec"), names)
    result = eval(compile(ast.Expression(last.value), "cell", "eval"), names) if isinstance(last, ast.Expr) else None
    return result if isinstance(result, Widget) else None
