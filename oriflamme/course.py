"""A user's copy of the course: making it, and renewing what an older release put there.

A file is the release's own if `released.json` lists one of its digests. Any other is the user's, and is left alone.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path

from .records import files, shipped
from .text import OriflammeError

RELEASED = Path(__file__).parent / "released.json"
LISTED = Path(__file__).parent / "pages.json"
PARTS = ("notebooks", "data")
_BACKUPS = Path(".oriflamme", "backups")
_EDITIONS = Path(".oriflamme", "editions.json")  # For each page, the edition of the course that it was copied from.
NOT_AS_EXPECTED = (ValueError, LookupError, TypeError, RecursionError)  # What reading damaged JSON raises.


def is_page(name: str) -> bool:
    return name.endswith(".ipynb")


def belongs(name: str) -> bool:
    """Is a file under one of `PARTS` the course's, and not something that using a checkout left there?"""
    return not any(part.startswith((".", "my-games", "__pycache__")) for part in name.split("/"))


def _names() -> list[str]:
    paths = sorted(path for part in PARTS for path in (shipped.COURSE / part).rglob("*") if path.is_file())
    return list(filter(belongs, (path.relative_to(shipped.COURSE).as_posix() for path in paths)))


def contents() -> dict[str, bytes]:
    """The present course's files, by their paths from its top."""
    return {name: (shipped.COURSE / name).read_bytes() for name in _names()}


def released() -> dict[str, list[str]]:
    """The digests that each file has had in a release."""
    return dict(json.loads(RELEASED.read_bytes()))


def listed() -> dict[str, dict[str, object]]:
    """Each page's kind and code, as shipped. A checkout's notebooks can't tell that, since their user may edit them."""
    return dict(json.loads(LISTED.read_bytes()))


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def cells_digest(page: bytes) -> str | None:
    """A digest of what running and saving a page don't change, or None if it is no notebook."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(page)["cells"]]
    except NOT_AS_EXPECTED:
        return None
    while cells and cells[-1] == ("code", ""):  # JupyterLab adds one when the last cell is run.
        cells.pop()
    return digest(json.dumps([(kind, source.replace("\r\n", "\n")) for kind, source in cells]).encode())


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it also answers for a folder that we may not enter."""
    return os.path.isfile(path)  # noqa: PTH113


def is_checkout(folder: Path) -> bool:
    return folder == shipped.COURSE or all(is_file(folder / name) for name in ("pyproject.toml", "oriflamme/lab.py"))


def pages_in(folder: Path) -> list[str]:
    """The course's pages that a folder has: the present ones in order, then those of older releases."""
    names = dict.fromkeys([*_names(), *released()])
    return [name for name in names if is_page(name) and is_file(folder / name)]


@dataclass
class Outcome:
    """What an update did with the files that were there, and what it couldn't do."""

    renewed: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    read_only: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # With the system's reasons.
    backups: Path | None = None


def update(folder: Path) -> Outcome:
    """Copy what the folder lacks, renew what is as an older release shipped it, and retire the pages that are gone."""
    return _Update(folder.resolve()).run()


class _Update:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.present, self.released = contents(), released()
        self.edition = digest("".join(map(digest, self.present.values())).encode())
        self.editions: dict[str, str] = {}
        with suppress(OSError, *NOT_AS_EXPECTED):  # Without them, a page that was run is renewed once more.
            self.editions = dict(json.loads((folder / _EDITIONS).read_bytes()))
        self.outcome = Outcome()

    def run(self) -> Outcome:
        before = dict(self.editions)
        gone = [name for name in self.released if is_page(name) and name not in self.present]
        for name in (*gone, *self.present):
            try:
                (self._bring if name in self.present else self._retire)(name)
            except OSError as error:
                self.outcome.failed[name] = error.strerror or str(error)
            except OriflammeError as error:
                self.outcome.failed[name] = str(error.values.get("reason", error))
        if self.editions != before:
            with suppress(OSError, OriflammeError):  # Where this can't be written, no backup can, so nothing churns.
                _write(self.folder / _EDITIONS, json.dumps(self.editions, indent=1).encode(), overwrite=True)
        if self.outcome.backups and not (self.outcome.renewed or self.outcome.retired):
            _remove_empty([*self.outcome.backups.rglob("*"), self.outcome.backups])
            self.outcome.backups = None
        return self.outcome

    def _bring(self, name: str) -> None:
        target, new = self.folder / name, self.present[name]
        if not target.exists():
            _write(target, new)
        elif digest(old := target.read_bytes()) != digest(new) and not self._renew(name, old, new):
            return
        if is_page(name):
            self.editions[name] = self.edition

    def _renew(self, name: str, old: bytes, new: bytes) -> bool:
        known = self.released.get(name, [])
        cells = cells_digest(old) if is_page(name) else None
        same_cells = cells is not None and cells == cells_digest(new)
        if same_cells and self.editions.get(name) == self.edition and digest(old) not in known:
            return False  # It has only been run.
        if not (same_cells or cells in known or digest(old) in known):
            (self.outcome.damaged if is_page(name) and cells is None else self.outcome.kept).append(name)
            return False
        if replaced := self._replace(name, old, new):
            self.outcome.renewed.append(name)
        return replaced

    def _retire(self, name: str) -> None:
        if is_file(target := self.folder / name):
            old = target.read_bytes()
            if cells_digest(old) in self.released[name] and self._replace(name, old, None):
                self.outcome.retired.append(name)

    def _replace(self, name: str, old: bytes, new: bytes | None) -> bool:
        """Back a file up, then replace or remove it. A link may lead into a checkout, so it counts as read-only."""
        target = self.folder / name
        if target.resolve() != target or not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            self.outcome.read_only.append(name)
            return False
        backup = self._backups() / name
        _write(backup, old)
        try:
            if new is None:
                target.unlink()
            else:
                files.write(target, new, overwrite=True)
        except (OSError, OriflammeError):
            if target.read_bytes() == old:  # Or every start would leave one more.
                backup.unlink()
            raise
        return True

    def _backups(self) -> Path:
        """This update's own folder."""
        numbers = count(1)
        while self.outcome.backups is None:
            (self.folder / _BACKUPS).mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                (path := self.folder / _BACKUPS / f"{date.today()}-{next(numbers)}").mkdir()
                self.outcome.backups = path
        return self.outcome.backups


def _write(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, content, overwrite=overwrite)


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
