"""Running a page's code cells, with an `oriflamme` whose widgets are this host's."""

import ast
import builtins
from collections.abc import Callable, Sequence
from functools import partial
from inspect import getmembers, isfunction
from typing import Any

import oriflamme

from ..analysis import figures, point_rows
from ..drawing.markup import Html
from ..game import Game
from ..ui import widgets
from ..ui.analyse.linked_chart import FollowerScreen, rows_html
from ..ui.screen import Controller
from ..ui.widgets import Widget
from . import screens


class CellWidget:
    """What `ori.Task(...)` and its like give. It gets a host when it is a cell's result."""

    controller: Controller

    def __init__(self, declared: Callable[..., Widget], *args: object, **named: object) -> None:
        self._first = declared(*args, **named).first

    def __call__(self, controller: Controller) -> Any:
        self.controller = controller
        return self._first(controller)

    def follow(self, draw: Callable[..., Any]) -> "CellWidget":
        def follower(controller: Controller) -> FollowerScreen:
            screen = FollowerScreen(controller, self.controller, draw)
            self.controller.followers.append(screen.follow)
            return screen

        return CellWidget(Widget, follower)


def _table(columns: Sequence[str], rows_of: Callable[..., Any], game: Game, seat: int, step: int) -> Html:
    return rows_html(columns, rows_of(game, seat, step))


_DECLARED = [
    function
    for module in (widgets, screens)
    for _, function in getmembers(module, isfunction)
    if function.__annotations__.get("return") is Widget
]
_OWN: dict[str, object] = {
    **{widgets.public_name(declared): partial(CellWidget, declared) for declared in _DECLARED},
    "Page": lambda lang: None,
    "points_chart": figures.points,
    "earnings_chart": figures.earnings,
    "race_chart": figures.race,
    "card_points": partial(_table, point_rows.CardRound._fields, point_rows.card_rounds),
    "ledger": partial(_table, point_rows.Change._fields, point_rows.changes),
}


class _Package:
    def __getattr__(self, name: str) -> object:
        return _OWN[name] if name in _OWN else getattr(oriflamme, name)


def _import(name: str, *rest: Any) -> object:
    return _Package() if name == oriflamme.__name__ else builtins.__import__(name, *rest)


def namespace() -> dict[str, Any]:
    return {"__builtins__": vars(builtins) | {"__import__": _import}}


def run(code: str, names: dict[str, Any]) -> CellWidget | None:
    """Run a cell, and return the widget that it ends in."""
    tree = ast.parse(code)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "cell", "exec"), names)
    result = eval(compile(ast.Expression(last.value), "cell", "eval"), names) if isinstance(last, ast.Expr) else None
    return result if isinstance(result, CellWidget) else None
