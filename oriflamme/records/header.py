"""The header lines of a record, and the position that they describe."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from ..engine.history import History
from ..engine.legality import Refusal
from ..engine.names import Card, Phase, Rule
from ..engine.position import Part, Position, RowCard, Stack
from ..text import OriflammeError
from ..text.errors import worded
from . import words
from .lines import Line, blame, fault
from .record import FORMAT, Record
from .spelling import loose, matches, plain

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
    for line in lines:
        if line.word == "players":
            with blame(line), worded():
                return Position.opening(words.player_names(words.items(line.value or ""))).players
    return ()


def read_header(lines: list[Line], title: str) -> Record:
    """The record before its first move. `title` is the line above the header, if there was one."""
    if not (players := read_players(lines)):
        raise fault(OriflammeError("no-players", Rule.PLAYERS), None)
    opening = Position.opening(players)
    parts = index(lines, opening.players)
    opening = replace(
        opening,
        spear=_value(parts, ("spear", 0), words.spear, "right"),
        revised=_value(parts, ("rules", 0), words.is_revised, False),
    )
    bots = ((player, _value(parts, ("bot", player), bot_name, "")) for player in range(len(opening.players)))
    return Record(
        History.begin(read_position(parts, opening)),
        title=_value(parts, ("title", 0), str, title),
        hint=_value(parts, ("hint", 0), str, ""),
        bots=tuple((player, bot) for player, bot in bots if bot),
        seed=_value(parts, ("seed", 0), words.number, None),
    )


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
        scores=tuple(_value(parts, ("points", p), words.number, 1) for p in players),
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
