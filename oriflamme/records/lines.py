"""A record's text as numbered lines, each with a key, a value and perhaps a note."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ..text import OriflammeError, RecordError
from .record import Mark
from .spelling import fold, loose, matches, narrow, tidy
from .words import is_key


@dataclass(frozen=True, slots=True)
class Line:
    """`KEY: VALUE # NOTE`. Without a colon it is all key, and `value` is None."""

    number: int
    text: str
    key: str
    value: str | None
    mark: Mark = Mark.PRIVATE
    note: str = ""

    @property
    def word(self) -> str:
        """The key's first word, folded. `row2` gives `row`."""
        return re.split(r"[ \d]", fold(self.key), maxsplit=1)[0]

    @property
    def subject(self) -> str:
        """The rest of the key: a player's name or a number."""
        return self.key[len(self.word) :].strip()

    @property
    def is_blank(self) -> bool:
        return not self.key and self.value is None

    @property
    def is_header(self) -> bool:
        return self.value is not None and is_key(self.key) and self.word not in ("check", "correct")

    def is_move(self, players: Sequence[str]) -> bool:
        return self.value is not None and not is_key(self.key) and bool(matches(self.key, players))


def split(text: str) -> Iterator[Line]:
    """The lines that aren't empty. Any of Unicode's line breaks ends one."""
    for number, raw in enumerate(text.splitlines(), 1):
        if line := tidy(raw):
            yield parse(number, line)


def parse(number: int, text: str, *, wide: bool = False) -> Line:
    """Take a line apart. A name may hold a full-width colon or `#`, so those part it only if `wide`."""
    shape = narrow(text) if wide else text
    end = len(shape.partition("#")[0])
    colon = shape.find(":", 0, end)
    if colon < 0:
        key, value = text[:end].strip(), None
    else:
        key, value = text[:colon].strip(), text[colon + 1 : end].strip()
        if loose(key) in ("title", "hint"):
            return Line(number, text, key, text[colon + 1 :].strip())
    sign = narrow(text[end : end + 2])
    mark = Mark(sign) if sign in ("#!", "#?") else Mark.PRIVATE
    return Line(number, text, key, value, mark, text[end + len(mark.value) :].strip())


def fault(cause: OriflammeError, line: Line | None) -> RecordError:
    error = RecordError.of(cause)
    if line is not None:
        error.line, error.source = line.number, line.text[:300]
    return error


@contextmanager
def blame(line: Line) -> Iterator[None]:
    """Lay any error that has no line yet at this one's door."""
    try:
        yield
    except RecordError:
        raise
    except OriflammeError as error:
        raise fault(error, line) from None
