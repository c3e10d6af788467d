"""Notices and progress: a line in a notebook, standard error in a terminal, or whatever a caller has set."""

import html
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import Any

from .text import say
from .text.errors import own_lines

Watcher = Callable[[int, int], None]
"""Is told how much is done, and of how much. It hears 0 of 0 when compiling starts. It may raise to stop the run."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_running = ContextVar("running", default=False)
_FORMAT = "{l_bar}{bar}| {n}/{total} {remaining}"
_REDRAW = 0.2  # Seconds.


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


def is_unattended() -> bool:
    """Is this a notebook that a program runs, such as nbval or nbconvert? Its outputs must be the same on every run.

    Only a person's front end offers to answer `input()`.
    """
    return request().get("content", {}).get("allow_stdin") is False


@contextmanager
def interruptible() -> Iterator[None]:
    """IPython answers an interrupt of the work inside with a word, in place of the package's frames."""
    try:
        yield
    except KeyboardInterrupt as stop:
        vars(stop)["_render_traceback_"] = partial(_stopped, stop)
        raise


def _stopped(stop: KeyboardInterrupt) -> list[str]:
    return [*own_lines(stop), f"KeyboardInterrupt: {say('app.stopped')}"]


@contextmanager
def _in_notebook(words: str, total: int) -> Iterator[Callable[[int], object]]:
    """Plain HTML, which is emptied at the end. A widget would stay in the saved page, and be dead on another day."""
    output = import_module("IPython.display").display({"text/html": ""}, raw=True, display_id=True)
    drawn = 0.0

    def draw(done: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > _REDRAW:
            amount = f'<progress value="{done}" max="{total}"></progress> {done}/{total}' if total else ""
            output.update({"text/html": html.escape(words) + amount}, raw=True)
            drawn = time.monotonic()

    try:
        yield draw
    finally:
        output.update({"text/html": ""}, raw=True)


@contextmanager
def _in_terminal(words: str, total: int, done: int) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    form = _FORMAT if total else "{desc}"
    with tqdm(
        desc=words, total=total, initial=done, leave=False, disable=None if total else False, bar_format=form
    ) as shown:
        yield lambda done: shown.update(done - shown.n)


def _show(stack: ExitStack, words: str, done: int, total: int) -> Callable[[int], object]:
    draw = stack.enter_context(_in_notebook(words, total) if request() else _in_terminal(words, total, done))
    draw(done)
    return draw


@contextmanager
def compiling() -> Iterator[None]:
    with interruptible(), ExitStack() as stack:
        if watcher := _watcher.get():
            watcher(0, 0)
        elif not is_unattended():
            _show(stack, say("bots.compiling"), 0, 0)
        yield


@contextmanager
def bar(total: int) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the amount done so far.

    A run of under a second shows no bar, and nor does a run inside another, such as a look-ahead bot's.
    """
    watcher, began, is_inner = _watcher.get(), time.monotonic(), _running.get()
    draw = None

    def report(done: int) -> None:
        nonlocal draw
        if is_inner:
            return
        if watcher:
            watcher(done, total)
        elif draw:
            draw(done)
        elif done < total and time.monotonic() - began > 1 and not is_unattended():
            draw = _show(stack, "", done, total)

    _running.set(True)
    with interruptible(), ExitStack() as stack:
        stack.callback(_running.set, is_inner)
        yield report
