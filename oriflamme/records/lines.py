"""A record's text as numbered lines, each with a key, a value and perhaps a note."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..text import OriflammeError, RecordError
from .record import Mark
from .words import fold, tidy

_FREE_TEXT = re.compile(r"(title|hint) ?:(.*)", re.IGNORECASE)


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


def split(text: str) -> Iterator[Line]:
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not (line := tidy(raw)):
            continue
        if match := _FREE_TEXT.fullmatch(line):
            yield Line(number, line, match[1], match[2].strip())
            continue
        body, _, note = line.partition("#")
        mark = Mark("#" + note[0]) if note.startswith(("!", "?")) else Mark.PRIVATE
        key, colon, value = body.partition(":")
        note = note[len(mark.value) - 1 :].strip()
        yield Line(number, line, key.strip(), value.strip() if colon else None, mark, note)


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
