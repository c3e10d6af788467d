"""Compiling the bots ahead of need, in a process of its own. It fills the cache on disk that kernels read."""

import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from threading import Thread

SWITCH = "ORIFLAMME_WARM_UP"  # 0 in this environment variable turns it off.


def start() -> "subprocess.Popen[bytes] | None":
    """Start compiling, silently and at the lowest priority. A failure only leaves the work to the first hint."""
    if os.environ.get(SWITCH) == "0":
        return None
    with suppress(OSError, RuntimeError):
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        Thread(target=child.wait, daemon=True).start()  # It keeps the pipe open, and leaves no zombie.
        return child
    return None


def _end_with_parent() -> None:
    """Nothing is written to the pipe, and it closes however the parent ends. Numba saves whole files or none."""
    os.read(0, 1)
    os._exit(0)


def compile_all() -> None:
    """Hints and `master` first, since learners wait for those, and then what the analysis notebooks need."""
    from ..coach.hints import warm_up
    from ..simulation import batches, matches

    warm_up()
    match = matches.Match(("random",) * 3, 0)
    batch = matches.play(match, 0, 1)
    batches.tabulated(match.origin, batch.encoded_games, batch.lengths)


def _compile() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    import_module("numba")  # On Windows, NumPy's first import hangs while a thread reads the pipe.
    Thread(target=_end_with_parent, daemon=True).start()
    compile_all()


if __name__ == "__main__":
    _compile()
