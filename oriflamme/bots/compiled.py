"""The engine's own source and the bots' loops, compiled by Numba. Importing this module loads Numba."""

import hashlib
from array import array
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import fields
from enum import EnumType
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from ..engine import abilities, chance, emit, names, points, row, state, turns
from ..engine.state import State
from . import (
    beginner,
    caching,
    endgame,
    features,
    indexing,
    instinct,
    loops,
    master,
    outcome,
    playout,
    progress,
    reading,
    redealing,
    search,
    tables,
    tabulating,
    tapes,
    thumb,
    weighing,
)
from .workspace import Workspace

CORES = min(4, numba.config.NUMBA_NUM_THREADS)  # For one hint. Its parts are too short for more.
_RULES = (names, state, chance, emit, points, row, abilities, turns)
_BOTS = (outcome, redealing, playout, search, beginner, thumb)
_MODULES = (*_RULES, *_BOTS, features, instinct, reading, endgame, master, weighing, tapes, loops, tabulating)


def _functions(*modules: ModuleType) -> list[FunctionType]:
    found = ((value, module.__name__) for module in modules for value in vars(module).values())
    return [value for value, name in found if isinstance(value, FunctionType) and value.__module__ == name]


_FUNCTIONS = _functions(*_MODULES)
# Calls cost the rules half of their speed, so the small functions are inlined. `play` is too large to repeat.
_SMALL = {module.__name__ for module in (*_RULES, features, outcome)}
_INLINED = {f for f in _FUNCTIONS if f.__module__ in _SMALL} - {turns.play} | {loops.decide, loops.luck_for}
# Nothing allocates, so reference counting is off. Nothing divides by zero, so that check is too.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
for _function in _FUNCTIONS:
    register_jitable(forceinline=_function in _INLINED, **OPTIONS)(_function)


def _field(name: str, value: object) -> tuple[Any, ...]:
    if isinstance(value, array):
        return name, value.typecode, (len(value),)
    return (name, np.int64, (len(value),)) if isinstance(value, list) else (name, np.int64)


@cache
def _dtype(kind: type) -> np.dtype[np.void]:
    blank = Workspace(weights=array("h", bytes(2 * tables.SIZE))) if kind is Workspace else kind()
    return np.dtype([_field(field.name, getattr(blank, field.name)) for field in fields(blank)], align=True)


def records(kind: type, count: int) -> Any:
    """Blank records with the fields of a dataclass, such as `State`."""
    return np.zeros(count, _dtype(kind))


def record_of(value: State | Workspace) -> Any:
    record = records(type(value), 1)[0]
    for field in fields(value):
        record[field.name] = getattr(value, field.name)
    return record


def integers(count: int) -> Any:
    return np.zeros(count, np.int64)


def _describe(code: CodeType) -> Iterator[object]:
    yield code.co_name, code.co_code, code.co_names
    for constant in code.co_consts:
        yield list(_describe(constant)) if isinstance(constant, CodeType) else constant


@cache
def fingerprint() -> str:
    """A digest of all that gets compiled: code, constants and records.

    It reads the loaded code, since the files may have been edited after they were imported.
    """
    parts: list[object] = [OPTIONS, sorted(f.__name__ for f in _INLINED), _dtype(State), _dtype(Workspace)]
    parts += [(list(_describe(f.__code__)), f.__defaults__) for f in (*_FUNCTIONS, *_functions(indexing))]
    for module in _MODULES:
        for name, value in vars(module).items():
            if isinstance(value, int | float):
                parts.append((name, value))
            elif isinstance(value, EnumType):
                parts.append(list(value))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class _Notice(event.Listener):  # type: ignore[misc]
    """Shows the notice when Numba starts to compile, which it doesn't where the cache has the code."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack: ExitStack | None = stack

    def on_start(self, _: object) -> None:
        if self.stack is not None:
            self.stack.enter_context(progress.compiling())
            self.stack = None

    def on_end(self, _: object) -> None:
        pass


@cache
def entry(function: Callable[..., Any]) -> Callable[..., Any]:
    """The compiled form of a function. It releases the GIL, so threads run it side by side.

    Numba's cache watches only this function's own file, so the fingerprint goes into the name that it is kept under.
    """
    twin = FunctionType(function.__code__, function.__globals__, function.__name__)
    twin.__qualname__ = f"{function.__name__}_{fingerprint()}"
    dispatcher = numba.njit(nogil=True, **OPTIONS)(twin)
    caching.keep_on_disk(dispatcher)

    def call(*args: object) -> Any:
        if dispatcher.signatures:
            return dispatcher(*args)
        with ExitStack() as stack, event.install_listener("numba:compile", _Notice(stack)):
            return dispatcher(*args)

    return call
