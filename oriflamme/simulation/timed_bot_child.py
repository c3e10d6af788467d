"""The process in which one bot of a league runs. It reads pickled requests, and answers each with a line of JSON."""

import io
import json
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import fields
from types import ModuleType
from typing import Any

import numpy as np
import psutil

from ..bots.players import legal_move
from ..engine.events import Event
from ..engine.moves import Move
from ..game import View
from ..records import files
from ..text import set_language

# The generators behind `random.choice` and `numpy.random.choice`. A bot that refers to one gets this process's own.
GENERATORS = (getattr(random.choice, "__self__", None), getattr(np.random.choice, "__self__", None))
_FIELDS = [field.name for field in fields(View) if field.name not in ("log", "legal_moves")]
_TICK = 0.05  # Seconds.
_LOADING = ("<frozen importlib._bootstrap>", f"{os.sep}numba{os.sep}core{os.sep}")

Send = Callable[..., None]


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, index: int) -> object:
        return GENERATORS[index]


def _seed_new_generators() -> None:
    """`random.Random()` and `numpy.random.default_rng()` would ask the system. They now ask the seeded `random`."""
    plain = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain(self, random.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seed)  # noqa: B010
    vars(random)["seed"] = seed.__get__(GENERATORS[0])
    vars(np.random.bit_generator)["randbits"] = random.getrandbits


def _watch(parent: psutil.Process, send: Send) -> None:
    """Tell of time that goes to importing or compiling, which is off the clock. End when the league does."""
    main = threading.main_thread().ident or 0
    while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
        began = time.monotonic()
        time.sleep(_TICK)
        frames = traceback.walk_stack(sys._current_frames()[main])
        if any(sign in frame.f_code.co_filename for frame, _ in frames for sign in _LOADING):
            send(loading=time.monotonic() - began)


def _watch_and_end(parent: psutil.Process, send: Send) -> None:
    try:
        _watch(parent, send)
    finally:
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


def _from_file(path: str) -> object:
    module = sys.modules["pupils_bot"] = ModuleType("pupils_bot")
    module.__file__ = path
    sys.path.append(os.path.dirname(path))  # noqa: PTH120 - Last, so that a pupil's `random.py` hides nothing.
    exec(compile(files.decode(files.read_bytes(path)), path, "exec"), vars(module))
    return vars(module).get("bot")


def _failure(error: BaseException) -> dict[str, str]:
    """With only the bot's own frames."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if frame.filename != __file__]
    problem = f"{type(error).__name__}: {error}"[:300]
    return {
        "failure": "exit" if isinstance(error, SystemExit) else "crash",
        "problem": problem,
        "trace": "".join(told.format())[-4000:],
    }


def news(view: View, last: View | None) -> tuple[dict[str, Any], list[int], int, Sequence[Event]]:
    """A view as `_Worker.move` takes it: only what has changed, since pickling it whole takes longer than the game."""
    changes = {name: getattr(view, name) for name in _FIELDS if not last or getattr(view, name) != getattr(last, name)}
    known = len(last.log) if last else 0
    return changes, [move.code for move in view.legal_moves], known, view.log[known:]


class _Worker:
    def __init__(self) -> None:
        self.bot: Any = None
        self.fields: dict[str, Any] = {"log": ()}  # Of its last view.

    def load(self, source: str | bytes) -> dict[str, Any]:
        self.bot = _from_file(source) if isinstance(source, str) else _Unpickler(io.BytesIO(source)).load()
        return {} if callable(self.bot) else {"failure": "no-function"}

    def move(self, changes: dict[str, Any], codes: list[int], known: int, events: tuple[Event, ...]) -> dict[str, Any]:
        self.fields |= changes | {"log": (*self.fields["log"][:known], *events)}
        answer = self.bot(view := View(**self.fields, legal_moves=tuple(map(Move.from_code, codes))))
        if (move := legal_move(answer, view)) is None:
            return {"failure": "illegal", "problem": repr(answer)[:80]}
        return {"move": view.legal_moves.index(move)}


def main() -> None:
    requests, replies, lock = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w"), threading.Lock()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # What the bot prints or asks for goes nowhere.
        os.dup2(nowhere, stream)

    def send(**reply: object) -> None:
        with lock:
            print(json.dumps(reply), file=replies, flush=True)

    parent, lang, sys.path[:] = pickle.load(requests)
    set_language(lang)
    threading.Thread(target=_watch_and_end, args=(psutil.Process(parent), send), daemon=True).start()
    _seed_new_generators()
    send()
    worker = _Worker()
    while True:
        work, seed, *arguments = pickle.load(requests)
        random.seed(seed)
        np.random.seed(seed)
        try:
            reply = getattr(worker, work)(*arguments)
        except BaseException as error:
            reply = _failure(error)
        send(**reply)
