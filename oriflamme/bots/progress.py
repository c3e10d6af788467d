"""Notices and progress: a widget in a notebook, standard error in a terminal, or whatever a caller has set."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..text import say

Watcher = Callable[[int, int], None]
"""Is told how much is done, and of how much. It hears 0 of 0 when compiling starts. It may raise to stop the run."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def compiling() -> Iterator[None]:
    if watcher := _watcher.get():
        watcher(0, 0)
        yield
        return
    from tqdm.auto import tqdm

    with tqdm(desc=say("bots.compiling"), bar_format="{desc}", leave=False):
        yield


@contextmanager
def bar(total: int) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the amount done so far. A run of under a second shows no bar."""
    if watcher := _watcher.get():
        yield lambda done: watcher(done, total)
        return
    from tqdm.auto import tqdm

    with tqdm(
        total=total, delay=1, leave=False, disable=None, bar_format="{l_bar}{bar}| {n}/{total} {remaining}"
    ) as shown:
        yield lambda done: shown.update(done - shown.n)
