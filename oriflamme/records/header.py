"""A record's header: who plays, and from which position."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from ..engine.history import History
from ..engine.moves import Refusal
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS, Card, Phase, Rule
from ..engine.position import Part, Position, RowCard, Stack
from ..text import OriflammeError
from ..text.errors import worded
from . import result, words
from .dates import read_date
from .goal import KEYS as GOAL_KEYS
from .goal import Goal
from .lines import Line, blame, cleaned, fault
from .record import FORMAT, Record
from .rules import Rules
from .spelling import fold, loose, matches, plain, tidy

T = TypeVar("T")
POSITION_WORDS = ("hand", "points", "discards", "row")


def check_version(lines: list[Line]) -> None:
    """Do this first, since a newer format may mean anything by its other lines."""
    for line in lines:
        with blame(line):
            if line.word == "oriflamme" and (version := words.number(line.value or "")) != FORMAT:
                raise OriflammeError("newer-format" if version > FORMAT else "no-format", version=version, known=FORMAT)


def read_players(lines: list[Line]) -> tuple[str, ...]:
    """The players' names, or none if no line gives them."""
    for word in ("players", "result"):
        for line in (line for line in lines if line.word == word):
            with blame(line), worded():
                value = line.value or ""
                names = words.items(value) if word == "players" else [name for name, _ in result.scores_in(value)]
                return Position.opening(words.player_names(names)).players
    return ()


def read_header(lines: list[Line], title: str) -> Record:
    """The record before its first move. `title` is the line above the header, if there was one."""
    if not (players := read_players(lines)):
        raise fault(OriflammeError("no-players", Rule.PLAYERS), None)
    parts = index(lines, players)
    opening = Position.opening(players, rules=_value(parts, ("rules", 0), Rules, Rules()))
    opening = replace(opening, spear=_value(parts, ("spear", 0), words.spear, "right"))
    bots = ((player, _value(parts, ("bot", player), bot_name, "")) for player in range(len(opening.players)))
    return Record(
        History.begin(_end(parts, opening) or read_position(parts, opening)),
        title=_value(parts, ("title", 0), str, title),
        hint=_value(parts, ("hint", 0), str, ""),
        bots=tuple((player, bot) for player, bot in bots if bot),
        seed=_value(parts, ("seed", 0), words.number, None),
        goal=_goal(parts, opening.spear),
        day=_value(parts, ("date", 0), read_date, None),
    )


def _end(parts: dict[Part, Line], opening: Position) -> Position | None:
    """The end that a `result` line gives, if there is one."""
    if ("result", 0) not in parts:
        if ("winner", 0) in parts:
            raise fault(OriflammeError("winner-alone"), parts["winner", 0])
        return None
    for line in (line for (word, _), line in parts.items() if word in (*POSITION_WORDS, "start", *GOAL_KEYS)):
        raise fault(OriflammeError("result-alone"), line)
    players = opening.players

    def scored(text: str) -> Position:
        scores = sorted((words.player(name, players), score) for name, score in result.scores_in(text, players))
        if [player for player, _ in scores] != list(range(len(players))):
            raise OriflammeError("result-players", choices=players)
        with worded():
            (end := opening.ended([score for _, score in scores])).check()
        return end

    def settled(text: str) -> Position:
        names = [name for item in words.items(text) for name in (matches(item, players) or words.listed(item))]
        if not (winners := {words.player(name, players) for name in names or [""]}) <= set(end.winners):
            raise OriflammeError("winner-behind", choices=[players[player] for player in end.winners])
        return opening.ended(end.scores, winners)

    end = _value(parts, ("result", 0), scored, opening)
    return _value(parts, ("winner", 0), settled, end)


def _goal(parts: dict[Part, Line], spear: str) -> Goal | None:
    goal = None
    for line in (parts[key, 0] for key in GOAL_KEYS if (key, 0) in parts):
        with blame(line):
            goal = (goal or Goal()).with_line(line.key, line.value or "", spear)
    return goal


def index(lines: Iterable[Line], players: tuple[str, ...]) -> dict[Part, Line]:
    """Header lines by the part that each gives, which only one may."""
    parts: dict[Part, Line] = {}
    for line in lines:
        with blame(line):
            if line.word == "row":
                part = ("row", words.number(line.subject) - 1)
            elif line.word in words.NAMED_KEYS:
                part = (line.word, words.player(line.subject, players))
            else:
                part = ("start" if words.fold(line.key) == words.CORRECTION else line.word, 0)
            if part in parts and line.word == "result":
                raise OriflammeError("second-game")
            if part in parts:
                raise OriflammeError("header-twice", name=line.key, line=parts[part].number)
            parts[part] = line
    return parts


def read_position(parts: dict[Part, Line], setting: Position) -> Position:
    """Read and check a position, for the players, spear and rules of `setting`."""
    players = range(len(setting.players))
    rows = sorted(number for word, number in parts if word == "row")
    for expected, number in enumerate(rows):
        if number != expected:
            error = OriflammeError("row-numbers", Rule.ROW, position=number + 1, expected=expected + 1)
            raise fault(error, parts["row", number])
    now, phase, at = _value(parts, ("start", 0), _start, (1, Phase.PLACEMENT, 0))
    position = replace(
        setting,
        round=now,
        phase=phase,
        at=at,
        scores=tuple(_value(parts, ("points", p), words.number, setting.rules.start) for p in players),
        hands=tuple(_value(parts, ("hand", p), lambda v: tuple(sorted(_cards(v))), None) for p in players),
        discards=tuple(_value(parts, ("discards", p), _cards, ()) for p in players),
        row=tuple(_value(parts, ("row", n), lambda v: _stack(v, setting.players), Stack(0, ())) for n in rows),
    )
    try:
        position.check()
    except Refusal as refusal:
        at_fault = refusal.values["parts"]
        lines = [line for part, line in parts.items() if isinstance(at_fault, list) and part in at_fault]
        raise fault(OriflammeError.of(refusal), max(lines, key=lambda line: line.number, default=None)) from None
    return position


BOTS = ("random", "greedy", "search", "beginner", "thumb", "instinct", "master")


def bot_name(text: str) -> str:
    if match := re.fullmatch(r"search ?: ?([1-9][0-9]{0,6})", loose(text)):
        return f"search:{match[1]}"
    return words.pick(text, {name: name for name in BOTS}, "bot")


def _value(parts: dict[Part, Line], part: Part, read: Callable[[str], T], default: T) -> T:
    if part not in parts:
        return default
    with blame(parts[part]):
        return read(parts[part].value or "")


def _start(text: str) -> tuple[int, Phase, int]:
    form = rf"(?:{'|'.join(words.typed('round'))}) ?(\d+)[ ,;]+(\w+)(?:[ ,;]+(turn|position) (\d+))?"
    match = re.fullmatch(form, loose(text))
    if not match:
        raise OriflammeError("form-start")
    phase = words.pick(match[2], {"placement": Phase.PLACEMENT, "resolution": Phase.RESOLUTION})
    if match[3] and match[3] != ("turn" if phase is Phase.PLACEMENT else "position"):
        raise OriflammeError("form-start")
    return words.number(match[1]), phase, words.number(match[4] or "1") - 1


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(words.card(item) for item in words.listed(text))


def _stack(text: str, players: tuple[str, ...]) -> Stack:
    items = words.items(text)
    if items and not matches(items[0], players):  # A name may hold a full-width comma, so that comes second.
        items = words.items(re.sub(f"[{words.WIDE_COMMAS}]", ",", text))
    if len(items) < 2:
        raise OriflammeError("form-row", text=text[:80])
    return Stack(words.player(items[0], players), tuple(_lying(item) for item in words.listed(",".join(items[1:]))))


def _lying(text: str) -> RowCard:
    match = re.fullmatch(r"(.+?) ([^\W\d]+)(?: ([-+]?\d+))?", plain(text))
    if not match:
        raise OriflammeError("form-row", text=text[:80])
    face_up = words.pick(match[2], {"up": True, "down": False})
    return RowCard(words.card(match[1], unknown=True), face_up, words.number(match[3] or "0"))


# Who plays, by a `players` line that may be written as a sentence: "Ann, Bo and Cy."
# "Bo and Cy" and "Cy." are also names that a record can hold, so the names that the other lines use decide.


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
    tried = (cleaned(line, ()) for line in lines)
    line = next((line for line in tried if line.is_header and line.word == "players"), None)
    if line is None:
        return Roster(_names_in_result(lines))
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


def _names_in_result(lines: Sequence[Line]) -> tuple[str, ...]:
    with suppress(OriflammeError):
        if line := result.line_in([cleaned(line, ()) for line in lines]):
            return tuple(name for name, _ in result.scores_in(line.value or ""))
    return ()


def _names_used(lines: Sequence[Line], names: Sequence[str]) -> Iterator[str]:
    for line in (cleaned(line, names) for line in lines):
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
