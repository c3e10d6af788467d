"""The user's records, in the notebook's folder."""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...records import files
from ...sitting.saving import FOLDER
from ...text import LANGUAGES, OriflammeError

_MOST_FILES = 200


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
        """Those in this folder, one folder down, and in each language's own. Hidden and lock files are no records."""
        folders = [self.root, *_entries(self.root), *(self.root / lang / FOLDER for lang in LANGUAGES)]
        found = {}
        for path in (path for folder in folders for path in _entries(folder) if path.suffix.lower() == ".ori"):
            with suppress(OSError, UnicodeError):
                name, about = path.relative_to(self.root).as_posix(), path.stat()
                if stat.S_ISREG(about.st_mode) and name.encode():
                    found[name] = about.st_mtime_ns
        return sorted(found, key=lambda name: (-found[name], name))[:_MOST_FILES]

    def exists(self, name: str) -> bool:
        return os.path.lexists(self._path(name))

    def is_read_only(self, name: str) -> bool:
        path = self._path(name)
        try:
            return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))
        except OSError:
            return False

    def read(self, name: str) -> bytes:
        return files.read_bytes(self._path(name))

    def write(self, name: str, content: bytes, *, overwrite: bool) -> None:
        """An error names the file as the user knows it."""
        path = self._path(name)
        try:
            if path.parent == self.root / FOLDER:
                path.parent.mkdir(exist_ok=True)
            files.write(path, content, overwrite=overwrite)
        except FileExistsError:
            raise OriflammeError("in-the-way", path=FOLDER) from None
        except OSError as error:
            raise OriflammeError("unwritable", path=FOLDER, reason=error.strerror) from None
        except OriflammeError as error:
            raise OriflammeError(error.key, **{**error.values, "path": name}) from None

    def rename(self, name: str, new: str) -> None:
        if self.exists(new):
            raise OriflammeError("exists", path=new)
        try:
            self._path(name).rename(self._path(new))
        except OSError as error:
            raise OriflammeError("unwritable", path=new, reason=error.strerror) from None


def _entries(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    except OSError:
        return []
