"""The user's files in a browser."""

import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from datetime import date

from ...text import OriflammeError, RecordError


class Shelf:
    """A `Store`. A browser's storage can't be waited for from here, so the worker brings all the files with each
    message, and stores the `changes` after it. It holds a lock meanwhile, which keeps other tabs out.
    """

    def __init__(self) -> None:
        self.stock([], refused=False)

    def stock(self, files: Iterable[tuple[str, str, float]], *, refused: bool) -> None:
        """Each file's name, text and time of change in milliseconds, with the oldest first."""
        self._files = {name: (text, changed / 1000) for name, text, changed in files}
        self.refused = refused
        self.changes: dict[str, str | None] = {}  # None removes a file.

    def records(self) -> list[str]:
        return [name for name in reversed(self._files) if name.lower().endswith(".ori")]

    def exists(self, name: str) -> bool:
        return name in self._files

    def changed(self, name: str) -> date:
        return date.fromtimestamp(self._files[name][1])

    def locked(self, name: str) -> AbstractContextManager[object]:
        return nullcontext()

    def is_read_only(self, name: str) -> bool:
        return False

    def read(self, name: str) -> bytes:
        if name not in self._files:
            raise RecordError("no-file")
        return self._files[name][0].encode()

    def write(self, name: str, content: bytes, *, overwrite: bool) -> None:
        if self.exists(name) and not overwrite:
            raise OriflammeError("exists", path=name)
        self.remove(name)
        self.changes[name] = text = content.decode()
        self._files[name] = text, time.time()

    def remove(self, name: str) -> None:
        if self.refused:
            raise OriflammeError("not-stored")
        self._files.pop(name, None)
        self.changes[name] = None

    def rename(self, name: str, new: str) -> None:
        self.write(new, self.read(name), overwrite=False)
        self.remove(name)
