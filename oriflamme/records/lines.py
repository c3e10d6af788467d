"""A record's text as lines, also where it has been pasted from a chat."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from ..text import OriflammeError, RecordError
from . import words
from .record import Mark
from .spelling import fold, is_unseen, loose, matches, narrow, plain, tidy
from .words import is_key


@lru_cache(maxsize=256)
def _first_word(key: str) -> str:
    return re.split(r"[ \d]", fold(key), maxsplit=1)[0]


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
        return _first_word(self.key)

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
        return (
            self.value is not None
            and not is_key(self.key)
            and (self.key in players or bool(matches(self.key, players)))
        )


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


# Find a record's line under what chats, lists and keyboards add to it.
# A line is first tried as it stands, since a name may look like any of these marks.


_DATE = r"(?:\d{1,4}[./-]\d{1,2}(?:[./-]\d{0,4})?|today|yesterday|tänään|eilen)"
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\b\.?)?"
_TIME = rf"(?:{_DATE}(?:,? (?:at |klo )?|t))?{_CLOCK}(?:, {_DATE})?"
_STAMP = re.compile(rf"[\[(]{_TIME}[\])](?: ?[-:])?|{_TIME}(?::| -)?(?= \S)", re.IGNORECASE)
_WORDY_STAMP = re.compile(rf"\[[\w ,./-]{{1,30}} {_CLOCK}\](?= ?\S)", re.IGNORECASE)
_STAMP_AFTER_NAME = re.compile(rf"([^:#]{{1,80}}?) ?[\[(]{_TIME}[\])] ?:", re.IGNORECASE)
_BYLINE = re.compile(rf"([^:#]+?)(?: - | ?)[\[(]?{_TIME}[\])]?", re.IGNORECASE)
_HANDLE = re.compile(r"[\w.]+ \u2014 ")  # As Discord starts a byline, whoever the sender is.
_NUMBER = r"(?:[\[(]?\d{1,3}[.)\]]|\d{1,3}(?= ))(?= ?\S)|\d{1,3}:(?=.*[:#]| \w+ \d+$)"
_MARK = re.compile(rf"```(?:[a-z]*$)?|\[[ x]\]|{_NUMBER}|[-=*_]+|>+|[+|@»›•◦‣▪●○■·・→\u2043\uf0b7]")
_EMPHASIS = re.compile(r'(\*\*?|__?|`|")(?=[^\s*_`])(.+?)\1')
_HASH_NUMBER = re.compile(r"#\d{1,3}[.):]? ?")
_MOST_MARKS = 12


def cleaned(line: Line, players: Sequence[str]) -> Line:
    """The line in a form that the reader knows, or else with as much taken off as can be. It keeps its text."""
    if line.value and line.text.isascii() and line.key in players and line.is_move(players):
        return line  # As nearly all are.
    for text in _layers(line.text):
        if known := _numbered_move(line.number, text, players) or _known(line.number, text, players):
            return known if known.text == line.text else replace(known, text=line.text)
    return replace(parse(line.number, text), text=line.text)


def _layers(text: str) -> Iterator[str]:
    """The text, and what is left as each mark is taken off its start."""
    for _ in range(_MOST_MARKS):
        yield text
        shape = narrow(text)
        if unseen := len(list(takewhile(is_unseen, text))):
            text = text[unseen:]
        elif match := _STAMP.match(shape) or _WORDY_STAMP.match(shape):
            text = _without_sender(text[match.end() :])
        elif match := _EMPHASIS.match(shape):
            text = text[match.start(2) : match.end(2)] + text[match.end() :]
        elif match := _MARK.match(shape):
            text = text[match.end() :]
        elif match := _STAMP_AFTER_NAME.match(shape):
            text = _without_sender(f"{text[: match.end(1)]}:{text[match.end() :]}")
        else:
            return
        text = text.strip()


def _without_sender(text: str) -> str:
    """A chat names the sender after the time. Where the message is only a move, the sender is its player."""
    sender, _, message = narrow(text).partition(":")
    body, note, _ = message.partition("#")
    is_whole = ":" in body or words.round_of(body) or (note and not plain(body))
    return text[len(sender) + 1 :] if is_whole and "#" not in sender and not words.is_key(plain(sender)) else text


def _numbered_move(number: int, text: str, players: Sequence[str]) -> Line | None:
    """Read `#1 Red: wait` as a move. With a space after the `#`, as it is saved, it is a note."""
    line = _known(number, text[mark.end() :], players) if (mark := _HASH_NUMBER.match(text)) else None
    return line if line and line.is_move(players) and words.is_move(line.value or "") else None


def _known(number: int, text: str, players: Sequence[str]) -> Line | None:
    usual = parse(number, text)
    wide = usual if text.isascii() else parse(number, text, wide=True)
    for line in (usual, wide):
        if line.is_blank:
            return line
        if not line.value and (heading := words.round_of(line.key)):
            return replace(line, key=f"Round {heading}")
        if line.is_move(players):
            return wide if wide.key == line.key else line
        if line.value is not None and (key := _header_key(line.key)):
            return replace(line, key=key)
    return Line(number, text, "", None) if _is_byline(text, players) else None


def _header_key(key: str) -> str:
    """The key with its own words in plain spelling, and a name in it as it stands. Empty if it is no key."""
    first, space, rest = key.partition(" ")
    return next(filter(words.is_key, (key, tidy(plain(first) + space + rest), plain(key))), "")


def _is_byline(text: str, players: Sequence[str]) -> bool:
    """Is this the line that a chat puts above a message, with only the sender and the time?"""
    match = _BYLINE.fullmatch(loose(text[:200]))
    if match is None:
        return False
    return bool(matches(match[1], players)) or bool(_HANDLE.match(text))
