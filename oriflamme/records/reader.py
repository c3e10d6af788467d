"""Read a record: its header, then each move against the rules."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ..engine import moves
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import PLACEMENT, Rule
from ..text import OriflammeError, RecordError
from . import files, goal, header, line_errors, result, words, writer
from .line_errors import masked, mistake
from .lines import Line, cleaned, fault, split
from .record import Mark, Note, Record


def load(path: files.PathLike) -> Record:
    try:
        return read(files.read_bytes(path))
    except RecordError as error:
        error.file = str(path)
        raise


def read(data: bytes | str) -> Record:
    """Read a record, or raise a `RecordError` that holds the record up to the faulty line."""
    try:
        return _read(list(split(files.decode(data))))
    except RecordError as error:
        error.public_source, error.public_cause = masked(error)
        raise


def _read(written: list[Line]) -> Record:
    cast = header.find(written)
    lines = (cleaned(line, cast.names) for line in written)
    record = _read_lines(deque(map(cast.spelt_out, lines)), cast.names)
    if cast.doubtful and not _is_as_saved(record, written):
        raise fault(OriflammeError("one-or-two", name=cast.doubtful), cast.line)
    return record


def _is_as_saved(record: Record, lines: list[Line]) -> bool:
    return [line.text for line in lines] == [line.text for line in split(writer.dumps(record))]


def _read_lines(lines: deque[Line], names: tuple[str, ...]) -> Record:
    notes: list[Note] = []
    record = _read_top(lines, notes, names)
    try:
        while lines:
            line = lines.popleft()
            if _starts_another_game(line, lines, names):
                raise OriflammeError("second-game")
            if words.fold(line.key) == words.CORRECTION and not record.is_result:
                record = _correct(record, line, lines, notes)
                continue
            record = _follow(record, line)
            _note(line, len(record.history.entries), notes)
    except OriflammeError as cause:
        error = cause if isinstance(cause, RecordError) else fault(cause, line)
        error.partial = replace(record, notes=tuple(notes)).until(len(record.history.entries))
        raise error from None
    return replace(record, notes=tuple(notes))


def _starts_another_game(line: Line, later: deque[Line], names: tuple[str, ...]) -> bool:
    """Is this the top of a header, or a title above one, that names players anew?"""
    if line.is_blank or line.is_move(names) or _is_check(line):
        return False
    header_below = takewhile(lambda other: other.is_blank or other.is_header, later)
    return any(other.is_header and other.word == "players" for other in (line, *header_below))


def read_move(record: Record, text: str) -> Move:
    """Read a move at the end of a record. An error lists the legal moves."""
    state = record.history.state
    try:
        return words.move(text, record.history.start.spear, state.length == 0 or state.phase != PLACEMENT)
    except OriflammeError as error:
        raise type(error).of(error, moves.legal(state)) from None


def _note(line: Line, after: int, notes: list[Note]) -> None:
    if line.note:
        notes.append(Note(after, line.mark, line.note))


def _is_check(line: Line) -> bool:
    return (line.word == "check" and words.is_key(line.key) and line.value is not None) or _is_round(line)


def _is_goal(line: Line, players: tuple[str, ...]) -> bool:
    return line.value is not None and goal.is_key(line.key, players)


def _is_round(line: Line) -> bool:
    return not line.value and bool(words.round_of(line.key))


def _read_top(lines: deque[Line], notes: list[Note], names: tuple[str, ...]) -> Record:
    """Take the lines before the first move. Round and check lines among them are put back, to be read next."""
    found: list[Line] = []
    checks: list[Line] = []
    title, has_result = "", result.line_in(lines) is not None
    while lines:
        line = lines[0]
        # At the very top, "Goal: beat Ann" is a title, and so is "Date: Friday 13th".
        is_club_line = result.is_key(line, names, has_result=has_result) and (
            found or title or has_result or result.tells_a_day(line) or not line_errors.title(line, names)
        )
        if (
            line.is_header
            or is_club_line
            or (_is_goal(line, names) and (found or goal.is_sound(line.key, line.value or "")))
        ):
            found.append(line)
        elif not (found or title or line.is_blank) and (title := line_errors.title(line, names)):
            lines.popleft()
            continue
        elif _is_check(line):
            checks.append(replace(line, note=""))
        elif not line.is_blank:
            break
        _note(lines.popleft(), 0, notes)
    header.check_version(found)
    players = header.read_players(found)
    if lines and not (players and (lines[0].is_move(players) or words.fold(lines[0].key) == words.CORRECTION)):
        # The header may be cut short here, so its position can't be blamed for what it lacks.
        error = fault(mistake(lines[0], names, is_top=not (found or title)), lines[0])
        with suppress(RecordError):
            error.partial = header.read_header(found, title)
        raise error
    record = header.read_header(found, title)
    if title and record.title != title:
        notes.insert(0, Note(0, Mark.PRIVATE, title))
    lines.extendleft(reversed(checks))
    return record


def _follow(record: Record, line: Line) -> Record:
    """Play or check one line below the header."""
    history = record.history
    players = history.start.players
    if line.is_blank:
        return record
    if record.is_result:
        raise OriflammeError("result-alone")
    if _is_round(line):
        claimed = words.number(line.subject)
        if claimed != history.state.round and claimed != _round_of_last_move(history):
            raise OriflammeError("wrong-round", Rule.ROUND, claimed=claimed, round=history.state.round)
    elif _is_check(line):
        player = words.player(line.subject, players)
        if (claimed := words.number(line.value or "")) != (score := history.state.score[player]):
            raise OriflammeError("wrong-check", player=players[player], claimed=claimed, score=score)
    elif line.is_header or _is_goal(line, players) or result.is_key(line, players, has_result=False):
        raise OriflammeError("header-late", name=line.key)
    elif not line.is_move(players):
        raise mistake(line, players)
    else:
        return record.play(read_move(record, line.value or ""), words.player(line.key, players))
    return record


def _round_of_last_move(history: History) -> int:
    return next(step for step in history.steps if step.entries == len(history.entries)).state.round


def _correct(record: Record, first: Line, lines: deque[Line], notes: list[Note]) -> Record:
    block = [first]
    while lines and (lines[0].is_blank or (lines[0].is_header and lines[0].word in header.POSITION_WORDS)):
        block.append(lines.popleft())
    start = record.history.start
    parts = header.index((line for line in block if not line.is_blank), start.players)
    record = record.play(header.read_position(parts, start))
    for line in block:
        _note(line, len(record.history.entries), notes)
    return record
