"""What `compiled` offers, in a browser. The functions are WebAssembly there, and the page's `python.js` calls them."""

from array import array
from collections.abc import Callable
from dataclasses import fields
from importlib import import_module
from typing import Any

from ...engine.state import State
from ..workspace import Workspace

CORES = 1  # A browser's Python starts no thread.


class Struct:
    """A dataclass's fields as bytes, laid out as `compiled.records` has them."""

    def __init__(self, value: State | Workspace) -> None:
        self.content = bytearray()
        self._spans = {}
        for field in fields(value):
            part = getattr(value, field.name)
            start = len(self.content)
            self.content += part if isinstance(part, array) else array("q", part if isinstance(part, list) else [part])
            self._spans[field.name] = slice(start, len(self.content))
            self.content += bytes(-len(self.content) % 8)

    def __getitem__(self, name: str) -> memoryview:
        return memoryview(self.content)[self._spans[name]].cast("q")


def record_of(value: State | Workspace) -> Any:
    return Struct(value)


def integers(count: int) -> Any:
    return array("q", bytes(8 * count))


def entry(function: Callable[..., Any]) -> Callable[..., Any]:
    run = import_module("oriflamme_bots").run
    return lambda *args: run(function.__name__, *(arg.content if isinstance(arg, Struct) else arg for arg in args))
