"""Notices and progress: a widget in a notebook, standard error in a terminal, or whatever a caller has set."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..text import say

Watcher = Callable[[int, int], None]
"""Is told how much is done, and of how much. It hears 0 of 0 when compiling starts. It may raise to stop the run."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_running = ContextVar("running", default=False)
_FORMAT = "{l_bar}{bar}| {n}/{total} {remaining}"


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def request() -> dict[str, Any]:
    """The Jupyter message that this code runs for. It is empty outside a kernel."""
    kernel = getattr("IPython" in sys.modules and sys.modules["IPython"].get_ipython(), "kernel", None)
    return dict(kernel.get_parent()) if hasattr(kernel, "get_parent") and kernel else {}


def _is_unattended() -> bool:
    """Is this a notebook that a program runs, such as nbval or nbconvert? Its outputs must be the same on every run.

    Only a person's front end offers to answer `input()`.
    """
    return request().get("content", {}).get("allow_stdin") is False


@contextmanager
def compiling() -> Iterator[None]:
    if watcher := _watcher.get():
        watcher(0, 0)
    if watcher or _is_unattended():
        yield
        return
    from tqdm.auto import tqdm

    with tqdm(desc=say("bots.compiling"), bar_format="{desc}", leave=False):
        yield


@contextmanager
def bar(total: int) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the amount done so far.

    A run of under a second shows no bar, and nor does a run inside another, such as a look-ahead bot's.
    """
    watcher, began, is_inner = _watcher.get(), time.monotonic(), _running.get()
    shown: list[Any] = []

    def report(done: int) -> None:
        if is_inner:
            return
        if watcher:
            watcher(done, total)
        elif shown:
            shown[0].update(done - shown[0].n)
        elif done < total and time.monotonic() - began > 1 and not _is_unattended():
            from tqdm.auto import tqdm

            shown.append(tqdm(total=total, initial=done, leave=False, disable=None, bar_format=_FORMAT))

    _running.set(True)
    try:
        yield report
    finally:
        _running.set(is_inner)
        for each in shown:
            each.close()
