"""Waiting moves in a file: a bookmark each, so that they outlast the sitting and any release can open the record."""

import json
from contextlib import suppress
from dataclasses import astuple, replace
from typing import Any

from ..engine.legality import Refusal
from ..engine.moves import Move
from ..engine.names import Card, Phase
from ..engine.position import Position, RowCard, Stack
from ..game import Game
from ..records import Mark, Note, words
from ..records.corrections import KeyedPosition, laid_out
from ..records.record import WAITING
from ..records.script import Correction, Cue, Moment, Script


def with_bookmarks(game: Game, waiting: Script) -> Game:
    end = len(game.record.history.entries)
    notes = (Note(end, Mark.PRIVATE, WAITING + json.dumps(_plain(cue), separators=(",", ":"))) for cue in waiting.cues)
    return Game(replace(game.record, notes=(*game.record.notes, *notes)))


def without_bookmarks(game: Game) -> tuple[Game, Script]:
    """The game and its waiting moves. A bookmark that has been damaged stays in the record as it is."""
    notes, cues = [], []
    for note in game.record.notes:
        with suppress(ValueError, TypeError, LookupError, Refusal):
            if note.is_bookmark and note.text.startswith(WAITING):
                cues.append(_cue(game.record.history.start, *json.loads(note.text.removeprefix(WAITING))))
                continue
        notes.append(note)
    return Game(replace(game.record, notes=tuple(notes))), Script(tuple(cues))


def _plain(cue: Cue) -> list[object]:
    entry: object = str(cue.entry) if isinstance(cue.entry, Move) else [_plain_table(table) for table in cue.entry]
    return [entry, cue.mover, cue.moment, cue.target, cue.behind, [[n.mark.value, n.text] for n in cue.notes]]


def _plain_table(table: KeyedPosition) -> list[object]:
    position = table.position
    piles = [position.scores, position.hands, position.discards, [astuple(stack) for stack in position.row]]
    return [table.keys, position.round, position.phase, position.at, *piles]


def _cue(start: Position, entry: Any, mover: Any, moment: Any, target: Any, behind: Any, notes: Any) -> Cue:
    now, phase, placed, card, face_up, copied = moment
    return Cue(
        Moment(int(now), int(phase), int(placed), str(card), int(face_up), int(copied)),
        words.move(entry, start.spear, False)
        if isinstance(entry, str)
        else Correction(*(_table(start, t) for t in entry)),
        int(mover),
        str(target),
        str(behind),
        tuple(Note(0, Mark(mark), words.tidy(text)) for mark, text in notes),
    )


def _table(start: Position, plain: Any) -> KeyedPosition:
    keys, now, phase, at, scores, hands, discards, row = plain
    players = range(len(start.players))
    position = replace(
        start,
        round=int(now),
        phase=Phase(phase),
        at=int(at),
        scores=tuple(int(scores[p]) for p in players),
        hands=tuple(None if hands[p] is None else tuple(map(Card, hands[p])) for p in players),
        discards=tuple(tuple(map(Card, discards[p])) for p in players),
        row=tuple(
            Stack(players[owner], tuple(RowCard(Card(kind), bool(up), int(points)) for kind, up, points in cards))
            for owner, cards in row
        ),
    )
    position.check()
    return KeyedPosition(position, tuple(str(key) for key, _ in zip(keys, laid_out(position), strict=True)))
