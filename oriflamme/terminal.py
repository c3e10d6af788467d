"""Printing for the commands: plain text only, and no traceback where the output takes no more."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class OutputError(OSError):
    """Standard output takes no more."""


def _put(stream: TextIO | None, lines: Sequence[object]) -> None:
    """Print lines at once, with whatever could steer a terminal spelt out as an escape."""
    if stream is None:  # It was closed before we started.
        return
    try:
        for line in lines:
            print(_CONTROLS.sub(lambda control: ascii(control[0])[1:-1], str(line)), file=stream, flush=True)
    except OSError:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # Or Python fails again, flushing at exit.
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def show(*lines: object) -> None:
    try:
        _put(sys.stdout, lines)
    except OSError as error:
        raise OutputError(*error.args) from None


def warn(*lines: object) -> None:
    with suppress(OSError):  # There is nowhere left to say so.
        _put(sys.stderr, lines)
