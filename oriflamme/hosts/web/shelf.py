"""The user's files in a browser."""

from collections.abc import Mapping

from ...text import OriflammeError, RecordError


class Shelf:
    """A `Store`. A browser's storage can't be waited for from here, so the worker brings all the files with each
    message, and stores the `changes` after it. It holds a lock meanwhile, which keeps other tabs out.
    """

    def __init__(self) -> None:
        self.stock({}, refused=False)

    def stock(self, files: Mapping[str, str], *, refused: bool) -> None:
        """`files` have the oldest first."""
        self._files = dict(files)
        self.refused = refused
        self.changes: dict[str, str | None] = {}  # None removes a file.

    def records(self) -> list[str]:
        return [name for name in reversed(self._files) if name.lower().endswith(".ori")]

    def exists(self, name: str) -> bool:
        return name in self._files

    def is_read_only(self, name: str) -> bool:
        return False

    def read(self, name: str) -> bytes:
        if name not in self._files:
            raise RecordError("no-file")
        return self._files[name].encode()

    def write(self, name: str, content: bytes, *, overwrite: bool) -> None:
        if self.exists(name) and not overwrite:
            raise OriflammeError("exists", path=name)
        self.remove(name)
        self._files[name] = self.changes[name] = content.decode()

    def remove(self, name: str) -> None:
        if self.refused:
            raise OriflammeError("not-stored")
        self._files.pop(name, None)
        self.changes[name] = None

    def rename(self, name: str, new: str) -> None:
        self.write(new, self.read(name), overwrite=False)
        self.remove(name)
