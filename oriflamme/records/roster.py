"""Who plays, by a `players` line that may be written as a sentence: "Ann, Bo and Cy."

"Bo and Cy" and "Cy." are also names that a record can hold, so the names that the other lines use decide.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..engine.names import MAX_PLAYERS, MIN_PLAYERS
from . import pasted, words
from .lines import Line
from .spelling import fold, loose, tidy

_STRAY_MARKS = re.compile("[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069]")  # No script spells a name with these.
_FULL_STOP = re.compile(r"(?<=[^\s.]{2})[.!\u3002\uff0e]$|```$")


@dataclass(frozen=True, slots=True)
class Roster:
    """Names that are yet to be checked. `doubtful` is one that may be two, for all that the record shows."""

    names: tuple[str, ...] = ()
    line: Line | None = None
    doubtful: str = ""

    def spelt_out(self, line: Line) -> Line:
        """The line, but the `players` line with a comma between each two names and nothing else."""
        return self.line if self.line and self.line.number == line.number else line


def find(lines: Sequence[Line]) -> Roster:
    is_versioned = bool(lines) and lines[0].is_header and lines[0].word == "oriflamme"  # As every saved record is.
    tried = (pasted.cleaned(line, ()) for line in lines)
    line = next((line for line in tried if line.is_header and line.word == "players"), None)
    if line is None:
        return Roster()
    written = words.items(line.value or "")
    parts = [part for name in written for part in words.listed(name)]
    if max(len(written), len(parts)) > 2 * MAX_PLAYERS:
        return Roster(tuple(written) if is_versioned and len(written) <= MAX_PLAYERS else (), line)
    if parts == written and all(_spellings(name)[-1] == name for name in written):
        return Roster(tuple(written), line)
    used = set(_names_used(lines, [*written, *parts]))
    names, doubtful = _parted(written, {loose(name) for name in used}, is_versioned)
    names = [_spelt(name, names, {fold(name) for name in used}, is_versioned) for name in names]
    return Roster(tuple(names), replace(line, value=", ".join(names)), doubtful)


def _names_used(lines: Sequence[Line], names: Sequence[str]) -> Iterator[str]:
    for line in (pasted.cleaned(line, names) for line in lines):
        if line.is_header and line.word == "row":
            yield from words.items(line.value or "")[:1]
        elif line.is_move(names):
            yield line.key
        elif line.value is not None and line.word in (*words.NAMED_KEYS, "check"):
            yield line.subject


def _parted(written: list[str], used: set[str], is_versioned: bool) -> tuple[list[str], str]:
    """Part each name that is really a list. Returns the names, and one that is left in doubt."""
    lists = [name for name in written if words.listed(name) != [name]]
    is_sentence = len(written) < MIN_PLAYERS or (lists == written[-1:] and not is_versioned)
    others = used - set(map(loose, written))
    names, doubtful = [], ""
    for name in written:
        if name not in lists or loose(name) in used:
            names.append(name)
        elif is_sentence or others & set(map(loose, words.listed(name))):
            names += words.listed(name)
        else:
            names.append(name)
            doubtful = name
    return names, doubtful


def _spellings(name: str) -> list[str]:
    seen = tidy(_STRAY_MARKS.sub("", name))
    return [seen, _FULL_STOP.sub("", seen).strip()]


def _spelt(name: str, names: list[str], used: set[str], is_versioned: bool) -> str:
    """A name without the marks that came with the line, unless they may be its own or tell it from another."""
    spellings = _spellings(name)[: 2 if name == names[-1] else 1]
    best = next((form for form in spellings if fold(form) in used), name if is_versioned else spellings[-1])
    is_taken = any(loose(best) == loose(other) for other in names if other != name)
    return name if is_taken or not best or words.is_key(best) else best
