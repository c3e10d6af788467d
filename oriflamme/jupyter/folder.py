"""The user's records, in the notebook's folder."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock

from ..course.worksheet import SUFFIX
from ..records import files
from ..session.saving import FOLDER
from ..text import LANGUAGES, OriflammeError

_MOST_FILES, _MOST_FOLDERS = 2000, 300
_LOCK_SECONDS = 10


def _root() -> Path:
    here = Path.cwd()
    return here.parent if here.name in LANGUAGES and here.parent.name == "notebooks" else here


@dataclass(frozen=True)
class Folder:
    """A `Store`. The course's languages share one: that of the English notebooks."""

    root: Path = field(default_factory=_root)

    def _path(self, name: str) -> Path:
        return self.root / files.path_of(name)

    def records(self) -> list[str]:
        """Those in our own folder, and in the folders nearest to the notebook, which may be a whole home."""
        found = {}
        for paths in chain(files.walk(self.root / FOLDER), islice(files.walk(self.root), _MOST_FOLDERS)):
            for path in paths:
                with suppress(OSError, UnicodeError):
                    name, about = path.relative_to(self.root).as_posix(), path.stat()
                    if stat.S_ISREG(about.st_mode) and name.encode():
                        found[name] = about.st_mtime_ns
        return sorted(found, key=lambda name: (-found[name], name))[:_MOST_FILES]

    def worksheets(self) -> list[str]:
        """Those in our own folder, and those that were dropped beside the notebooks."""
        found = {}
        for path in chain(*(self.root.glob(f"{place}*{SUFFIX}") for place in (f"{FOLDER}/", "", "??/"))):
            with suppress(OSError):
                if not path.name.startswith("."):
                    found[path.relative_to(self.root).as_posix()] = path.stat().st_mtime_ns
        return sorted(found, key=lambda name: (-found[name], name))

    def changed(self, name: str) -> date:
        try:
            return date.fromtimestamp(self._path(name).stat().st_mtime)
        except (OSError, OverflowError, ValueError) as error:
            raise OriflammeError("unreadable", reason=error) from None

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """The lock lies among the temporary files, so that the user's folder holds only their own."""
        key = hashlib.sha256(os.fsencode(f"{Path.home()} {os.path.realpath(self._path(name))}")).hexdigest()[:16]
        try:
            with FileLock(Path(gettempdir(), f"oriflamme-{key}.lock")).acquire(_LOCK_SECONDS, poll_interval=0.005):
                yield
        except OSError as error:
            raise OriflammeError("unwritable", path=name, reason=error) from None

    def exists(self, name: str) -> bool:
        return os.path.lexists(self._path(name))

    def is_read_only(self, name: str) -> bool:
        return files.is_read_only(self._path(name))

    def read(self, name: str) -> bytes:
        return files.read_bytes(self._path(name))

    def write(self, name: str, content: bytes, *, overwrite: bool) -> None:
        """An error names the file as the user knows it."""
        path, folder = self._path(name), name.rpartition("/")[0]
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write(path, content, overwrite=overwrite)
        except (FileExistsError, NotADirectoryError):
            raise OriflammeError("in-the-way", path=folder) from None
        except OSError as error:
            raise OriflammeError("unwritable", path=folder, reason=error.strerror) from None
        except OriflammeError as error:
            raise OriflammeError(error.key, **{**error.values, "path": name}) from None

    def remove(self, name: str) -> None:
        try:
            self._path(name).unlink(missing_ok=True)
        except OSError as error:
            raise OriflammeError("unwritable", path=name, reason=error.strerror) from None

    def rename(self, name: str, new: str) -> None:
        if self.exists(new):
            raise OriflammeError("exists", path=new)
        try:
            self._path(name).rename(self._path(new))
        except OSError as error:
            raise OriflammeError("unwritable", path=new, reason=error.strerror) from None
