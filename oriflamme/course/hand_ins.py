"""A pupil's answers as a short code, and a class's codes picked out of a chat and marked.

A code is `ORI-1-`, where 1 is the format, and then Base32, which no chat takes for markup and no change of case harms.
Inside is zlib, with `_WORDS` as its dictionary, over lines of text: the worksheet's family, its version and the id of
this start, then the name, and then each item's attempts between `|`. It holds no marks.
"""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..records import files
from ..records.spelling import is_unseen, loose
from ..session.saving import Store
from ..session.secrecy import Phrase, phrase
from ..text import OriflammeError
from .worksheet import SUFFIX, Item, Worksheet

FORMAT = 1
LONGEST_NAME, MOST_ATTEMPTS = 40, 20
SEEN = "seen"  # A demonstration's one attempt.
_WORDS = (
    b"Archer Soldier Spy Heir Shapeshifter Lord Assassination Royal Decree Ambush Conspiracy seen\nsteal copy "
    b"place  on  front back;eliminate wait|wait\nreveal;move 1 to 2|reveal\n"
)
_MARKER = re.compile(r"ORI-\s*(\d{1,3})\s*-", re.IGNORECASE)
_LETTERS = re.compile(r"[A-Z2-7\s]{0,20000}", re.IGNORECASE | re.ASCII)  # A line break in a code does no harm.
_LARGEST = 200_000  # Bytes, unpacked.

Attempts = tuple[tuple[str, ...], ...]
"""Each item's, in the order in which they were made."""


def tidy_name(name: str) -> str:
    return " ".join("".join(letter for letter in name if letter.isspace() or not is_unseen(letter)).split())


@dataclass(frozen=True)
class HandIn:
    family: str
    version: str
    start: str  # Starting afresh draws a new one.
    name: str
    attempts: Attempts

    @property
    def code(self) -> str:
        lines = [self.family + self.version + self.start, self.name, *map("|".join, self.attempts)]
        packer = zlib.compressobj(9, zdict=_WORDS)
        packed = packer.compress("\n".join(lines).encode(errors="replace")) + packer.flush()
        return f"ORI-{FORMAT}-{base64.b32encode(packed).decode().rstrip('=')}"

    def with_attempt(self, index: int, attempt: str) -> "HandIn":
        """One more move of the last attempt takes its place. So does a new attempt, once there are too many."""
        made = self.attempts[index]
        if made[-1:] == (attempt,):
            return self
        goes_on = made[-1:] == (attempt.rpartition(";")[0],) or len(made) >= MOST_ATTEMPTS
        now = (*(made[:-1] if goes_on else made), attempt)
        return replace(self, attempts=(*self.attempts[:index], now, *self.attempts[index + 1 :]))


def decoded(text: str) -> HandIn | None:
    """The code that a text starts with. zlib knows where it ends, and its checksum finds any damage."""
    if not (marker := _MARKER.match(text)) or not (run := _LETTERS.match(text, marker.end())):
        return None
    letters, unpacker = "".join(run[0].split()).upper(), zlib.decompressobj(zdict=_WORDS)
    try:
        lines = unpacker.decompress(base64.b32decode(letters + "A" * (-len(letters) % 8)), _LARGEST).decode()
        ids, name, *items = lines.split("\n")
    except (ValueError, zlib.error):
        return None
    attempts = tuple(tuple(filter(None, item.split("|")))[:MOST_ATTEMPTS] for item in items)
    return HandIn(ids[:4], ids[4:12], ids[12:], tidy_name(name)[:LONGEST_NAME], attempts) if unpacker.eof else None


def result(item: Item, attempts: Sequence[str]) -> str:
    """ "at-once", "after-tries", "wrong" or "not-tried"."""
    rights = list(map(item.is_right, attempts))
    return "not-tried" if not rights else "at-once" if rights[0] else "after-tries" if any(rights) else "wrong"


class _Found(NamedTuple):
    hand_in: HandIn | None
    format: int
    place: str  # Where it stood, for a teacher who has to find it.


def _codes_in(text: str) -> Iterator[_Found]:
    line, last = 1, 0
    for marker in _MARKER.finditer(text):
        line, last = line + text.count("\n", last, marker.start()), marker.start()
        before = text[max(0, last - 40) : last].rpartition("\n")[2]
        words = tidy_name(f"{before}{text[last : last + 14]}".partition("\n")[0])
        yield _Found(decoded(text[last : last + 20_100]), int(marker[1]), f"{line}: {words}…")


def _extends(later: Sequence[str], earlier: Sequence[str]) -> bool:
    """Is it the same attempts, with more moves or attempts at the end?"""
    return not earlier or f"{'|'.join(later)}|".startswith(tuple("|".join(earlier) + end for end in "|;"))


@dataclass
class ClassAnswers:
    """The hand-ins that count, by their starts, and a word on each that needs the teacher's eye."""

    sheet: Worksheet
    starts: dict[str, HandIn] = field(default_factory=dict)
    codes: list[str] = field(default_factory=list)  # Those that were read, each once.
    problems: list[Phrase] = field(default_factory=list)

    def read(self, text: str, source: str = "") -> "ClassAnswers":
        for hand_in, version, place in _codes_in(text):
            if version > FORMAT:
                self.problems.append(phrase("answers.newer", place=f"{source} {place}".strip()))
            elif hand_in and hand_in.version != self.sheet.version:
                key = "other-version" if hand_in.family == self.sheet.family else "other-sheet"
                self.problems.append(phrase(f"answers.{key}", name=hand_in.name))
            elif hand_in and self._is_sound(hand_in):
                self._add(hand_in)
            else:
                self.problems.append(phrase("answers.damaged", place=f"{source} {place}".strip()))
        return self

    def _is_sound(self, hand_in: HandIn) -> bool:
        try:
            for item, attempts in zip(self.sheet.items, hand_in.attempts, strict=True):
                result(item, attempts)
        except (OriflammeError, ValueError):
            return False
        return bool(hand_in.name)

    def _add(self, new: HandIn) -> None:
        """A later hand-in can only add to what an earlier one holds. The same code once more is no news."""
        if (old := self.starts.setdefault(new.start, new)) is new:
            self.codes.append(new.code)
        elif new.code not in self.codes:
            self.codes.append(new.code)
            pairs = zip(old.attempts, new.attempts, strict=True)
            self.starts[new.start] = replace(old, attempts=tuple(b if _extends(b, a) else a for a, b in pairs))
            self.problems.append(phrase("answers.again", name=old.name))

    @property
    def pupils(self) -> dict[str, Attempts]:
        """In the order of their names. Those of one name are numbered in the order in which they came."""
        uses, labelled = Counter[str](), dict[str, Attempts]()
        taken = {hand_in.name for hand_in in self.starts.values()}
        for hand_in in self.starts.values():
            label, key = hand_in.name, loose(hand_in.name) or hand_in.name
            uses[key] += 1
            number = uses[key]
            while number > 1 and (label in taken or label in labelled):
                label, number = f"{hand_in.name} ({number})", number + 1
            labelled[label] = hand_in.attempts
        return {label: labelled[label] for label in sorted(labelled, key=str.casefold)}

    @property
    def remarks(self) -> list[Phrase]:
        names = [hand_in.name for hand_in in self.starts.values()]
        uses = Counter(loose(name) or name for name in names)
        firsts = {loose(name) or name: name for name in reversed(names)}
        return self.problems + [phrase("answers.namesakes", name=firsts[key], n=n) for key, n in uses.items() if n > 1]


# The codes that a teacher has collected lie beside their worksheet, one to a line. The chat around them isn't kept.


def file_of(worksheet: str) -> str:
    return f"{worksheet.removesuffix(SUFFIX)}.answers"


def collected(store: Store, worksheet: str) -> str:
    return files.decode(store.read(name)) if store.exists(name := file_of(worksheet)) else ""


def collect(store: Store, worksheet: str, codes: Iterable[str]) -> None:
    with store.locked(name := file_of(worksheet)):
        content = "".join(f"{code}\n" for code in dict.fromkeys([*collected(store, worksheet).split(), *codes]))
        if len(content) > files.MAX_BYTES:
            raise OriflammeError("answers-large")
        if content:
            store.write(name, content.encode(), overwrite=True)
