"""A user's copy of the course: making it, and renewing what an older release put there.

The copy's manifest has the digests of each file as it was copied. A file that has neither is the user's, and stays.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path

from ..course import outline
from ..course.course_files import NOT_AS_EXPECTED, cells_of, contents, digest
from ..records import files, shipped
from ..text import OriflammeError

_BACKUPS = Path(".oriflamme", "backups")
_MANIFEST = Path(".oriflamme", "manifest.json")
_FIRST_MANIFEST = Path(__file__).parent / "manifest-0.1.json"  # Version 0.1 wrote none into its copies.


def _digests(name: str, content: bytes) -> list[str]:
    """Of the whole file and, for a sound notebook, of its cells."""
    cells = cells_of(content) if name.endswith(".ipynb") else None
    return [digest(content), *([] if cells is None else [digest(json.dumps(cells).encode())])]


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it also answers for a folder that we may not enter."""
    return os.path.isfile(path)  # noqa: PTH113


def is_checkout(folder: Path) -> bool:
    return folder == shipped.COURSE or all(is_file(folder / name) for name in ("pyproject.toml", "oriflamme/game.py"))


def is_a_copy(folder: Path) -> bool:
    return any(is_file(folder / name) for name in outline.every_page())


@dataclass
class Outcome:
    """What an update did with the files that were there, and what it couldn't do."""

    renewed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    read_only: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # With the system's reasons.
    backups: Path | None = None


def update(folder: Path) -> Outcome:
    """Copy what the folder lacks, and renew what is still as an older release shipped it."""
    return _Update(folder.resolve()).run()


class _Update:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.first = json.loads(_FIRST_MANIFEST.read_bytes())
        self.manifest: dict[str, list[str]] = {}
        with suppress(OSError, AttributeError, *NOT_AS_EXPECTED):
            self.manifest = {name: list(known) for name, known in json.loads((folder / _MANIFEST).read_bytes()).items()}
        self.outcome = Outcome()

    def run(self) -> Outcome:
        before = dict(self.manifest)
        for name, new in contents().items():
            try:
                if self._bring(name, new, ours := _digests(name, new)):
                    self.manifest[name] = ours
            except OSError as error:
                self.outcome.failed[name] = error.strerror or str(error)
            except OriflammeError as error:
                self.outcome.failed[name] = str(error.values.get("reason", error))
        if self.manifest != before:
            with suppress(OSError, OriflammeError):  # Where this can't be written, no backup can, so nothing churns.
                _write(self.folder / _MANIFEST, json.dumps(self.manifest, indent=1).encode(), overwrite=True)
        if self.outcome.backups and not self.outcome.renewed:
            _remove_empty([*self.outcome.backups.rglob("*"), self.outcome.backups])
            self.outcome.backups = None
        return self.outcome

    def _bring(self, name: str, new: bytes, ours: list[str]) -> bool:
        """Returns whether the folder now has this release's file."""
        if not (target := self.folder / name).exists():
            _write(target, new)
            return True
        old = target.read_bytes()
        theirs, copied = _digests(name, old), self.manifest.get(name, [])
        if theirs == ours or (theirs[-1] == ours[-1] and copied == ours):  # In the second case it has only been run.
            return True
        if theirs[-1] in (*ours, *copied, *self.first.get(name, ())):
            return self._replace(name, old, new)
        (self.outcome.damaged if len(theirs) < len(ours) else self.outcome.kept).append(name)
        return False

    def _replace(self, name: str, old: bytes, new: bytes) -> bool:
        """Back a file up, then replace it. A link may lead into a checkout, so it counts as read-only."""
        target = self.folder / name
        if target.resolve() != target or files.is_read_only(target):
            self.outcome.read_only.append(name)
            return False
        backup = self._backups() / name
        _write(backup, old)
        try:
            files.write(target, new, overwrite=True)
        except (OSError, OriflammeError):
            if target.read_bytes() == old:  # Or every start would leave one more.
                backup.unlink()
            raise
        self.outcome.renewed.append(name)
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
