"""Write a record in its clean form, which reads back as the same record."""

import re
from collections.abc import Iterator

from ..engine.names import Phase
from ..engine.position import Position, RowCard
from ..engine.rules import STANDARD
from .record import FORMAT, Record
from .words import CORRECTION


def dumps(record: Record) -> str:
    return "\n".join(_lines(record)) + "\n"


def _lines(record: Record) -> Iterator[str]:
    start = record.history.start
    yield f"oriflamme: {FORMAT}"
    if record.title:
        yield f"title: {record.title}"
    if record.is_result:
        yield from _result(start)
    else:
        yield f"players: {', '.join(start.players)}"
    if record.day:
        yield f"date: {record.day}"
    if start.spear != "right":
        yield f"spear: {start.spear}"
    if start.rules != STANDARD:
        yield f"rules: {start.rules}"
    if record.goal:
        yield from record.goal.lines()
    if record.hint:
        yield f"hint: {record.hint}"
    yield from (f"bot {start.players[player]}: {bot}" for player, bot in record.bots)
    if record.seed is not None:
        yield f"seed: {record.seed}"
    if not record.is_result:
        if (start.round, start.phase, start.at) != (1, Phase.PLACEMENT, 0):
            yield f"start: {_moment(start)}"
        yield from _position(start)
    yield from _notes(record, 0)
    heading = written = 0
    for step in record.history.steps:
        if step.entries == written:
            continue
        written = step.entries
        if step.move is None:
            yield from ("", f"{CORRECTION}: {_moment(step.base)}", *_position(step.base))
            heading = 0
        else:
            if heading != step.state.round:
                heading = step.state.round
                yield from ("", f"Round {heading}")
            yield f"{start.players[step.mover]}: {step.move}"
        yield from _notes(record, written)


def _result(end: Position) -> Iterator[str]:
    if not all(
        re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", name) for name in end.players
    ):  # The next line alone might be misread.
        yield f"players: {', '.join(end.players)}"
    yield "result: " + ", ".join(f"{name} {score}" for name, score in zip(end.players, end.scores, strict=True))
    if end != end.ended(end.scores):
        yield "winner: " + ", ".join(end.players[winner] for winner in end.winners)


def _notes(record: Record, after: int) -> Iterator[str]:
    return (f"{note.mark.value} {note.text}" for note in record.notes if note.after == after)


def _moment(position: Position) -> str:
    unit = "turn" if position.phase is Phase.PLACEMENT else "position"
    return f"round {position.round}, {position.phase}" + (f", {unit} {position.at + 1}" if position.at else "")


def _position(position: Position) -> Iterator[str]:
    for name, score in zip(position.players, position.scores, strict=True):
        if score != position.rules.start:
            yield f"points {name}: {score}"
    for name, hand in zip(position.players, position.hands, strict=True):
        if hand is not None:
            yield f"hand {name}: {', '.join(map(str, hand))}".rstrip()
    for name, discards in zip(position.players, position.discards, strict=True):
        if discards:
            yield f"discards {name}: {', '.join(map(str, discards))}"
    for number, stack in enumerate(position.row, 1):
        yield f"row {number}: {position.players[stack.owner]}, {', '.join(map(_lying, stack.cards))}"


def _lying(card: RowCard) -> str:
    return f"{card.kind} {'up' if card.face_up else 'down'}" + (f" {card.points}" if card.points else "")
