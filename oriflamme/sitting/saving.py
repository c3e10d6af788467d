"""Saving a sitting's game, on request or after every change, over nothing of the user's unasked."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from itertools import count
from typing import Protocol

from ..game import Game
from ..text import OriflammeError
from .consent import ask

FOLDER = "my-games"


class Store(Protocol):
    """Where a host keeps files. Names have `/` between folders, and a failure is an `OriflammeError`.

    Two stores that hold the same files are equal.
    """

    def __hash__(self) -> int: ...

    def records(self) -> list[str]:
        """The user's records, newest first."""

    def exists(self, name: str) -> bool: ...

    def is_read_only(self, name: str) -> bool: ...

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, content: bytes, *, overwrite: bool) -> None: ...

    def rename(self, name: str, new: str) -> None:
        """The new name must be free."""


def free_names(store: Store, stem: str, suffix: str = ".ori") -> Iterator[str]:
    """Names in our own folder that aren't taken: the stem's, then numbered ones."""
    names = (f"{FOLDER}/{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return (name for name in names if not store.exists(name))


def is_autosave(name: str, kind: str) -> bool:
    return bool(re.fullmatch(rf"(.+/)?{FOLDER}/{kind}-\d{{4}}-\d\d-\d\d(-\d+)?\.ori", name))


class Saver:
    """Saves when told to. `problem` is why the last save failed, and lasts until one succeeds."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.name = ""  # The file last written.
        self.saved: list[Game] = []  # What each file holds.
        self.problem: OriflammeError | None = None
        self._failed = ""

    def changed(self, game: Game) -> None:
        """Hears of every change to the game."""

    def retry(self, game: Game, then: Callable[[str], object]) -> None:
        self.save_as(self._failed, game, then)

    def save_as(self, typed: str, game: Game, then: Callable[[str], object]) -> None:
        """`then` hears the file's name once it has been written."""
        name = typed.strip()
        if not name or name.endswith(("/", "\\")):
            raise OriflammeError("file-name")
        name += "" if name.lower().endswith(".ori") else ".ori"

        def write(overwrite: bool) -> None:
            self._write(name, game, overwrite=overwrite)
            if not self.problem:
                then(name)

        if self.store.exists(name):
            raise ask("save.exists", "save.replace", lambda: write(True), path=name)
        write(False)

    def _write(self, name: str, game: Game, *, overwrite: bool) -> None:
        try:
            self.store.write(name, game.dumps().encode(), overwrite=overwrite)
        except OriflammeError as error:
            self.problem, self._failed = error, name
        else:
            self.saved = [*(self.saved[:-1] if name == self.name else self.saved), game]
            self.name, self.problem = name, None


class Autosaver(Saver):
    """Saves every change as `KIND-DATE.ori`, over its own last save only.

    A game that was `opened` from such a file goes on in it, unless it has been edited or is read-only. Any other file
    is left as it is, and the first change starts a copy.
    """

    def __init__(self, store: Store, kind: str, opened: str = "", game: Game | None = None) -> None:
        super().__init__(store)
        self.kind = kind
        self.opened = self.name = opened
        self.saved = [game] if opened and game else []

    @property
    def has_file(self) -> bool:
        return is_autosave(self.name, self.kind)

    @property
    def is_in_place(self) -> bool:
        return self.has_file and self.name == self.opened

    def retry(self, game: Game, then: Callable[[str], object]) -> None:
        self.changed(game)

    def changed(self, game: Game) -> None:
        own = self._is_own_file()
        if self.saved[-1:] == [game] and (own or not self.has_file):
            self.problem = None
        else:
            name = self.name if own else next(free_names(self.store, f"{self.kind}-{date.today()}"))
            self._write(name, game, overwrite=own)

    def _is_own_file(self) -> bool:
        try:
            writable = self.has_file and not self.store.is_read_only(self.name)
            return writable and self.store.read(self.name) == self.saved[-1].dumps().encode()
        except OriflammeError:
            return False
