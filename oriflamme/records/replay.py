"""Recorded moves, remembered by the cards involved, so that they can be played again in a game that has changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..engine.history import History, Step
from ..engine.moves import Move
from ..engine.names import NONE, Action, Phase
from ..text import IllegalMove
from .card_keys import Key, KeyedPosition, card_keys, keyed, laid_out
from .record import Note, Record


class Moment(NamedTuple):
    """Which decision this is."""

    round: int
    phase: int
    placed: int = 0
    card: Key = ""  # The card being resolved, with its state.
    face_up: int = 0
    copied: int = NONE


class Correction(NamedTuple):
    before: KeyedPosition
    after: KeyedPosition


@dataclass(frozen=True, slots=True)
class RecordedMove:
    moment: Moment
    entry: Move | Correction
    mover: int
    target: Key = ""  # The card that the move picks.
    behind: Key = ""  # The card that a Decree puts it behind, unless that is at the front.
    notes: tuple[Note, ...] = ()

    def noted_in(self, record: Record) -> Record:
        """The record with this recorded move's notes on its last entry."""
        notes = (replace(note, after=len(record.history.entries)) for note in self.notes)
        return replace(record, notes=(*record.notes, *notes))


class Decision:
    """Where a game stands, in a replay's terms."""

    def __init__(self, step: Step, keys: list[Key]) -> None:
        state = step.state
        self.tops = [keys[step.first_card + card] for card in state.row[: state.length]]
        self._at, self._step, self._keys = state.at, step, keys
        self.moment = Moment(state.round, int(state.phase), state.at if state.phase == Phase.PLACEMENT else 0)
        if state.phase == Phase.RESOLUTION:
            face_up = state.face_up[state.row[state.at]]
            self.moment = self.moment._replace(card=self.tops[state.at], face_up=face_up, copied=int(state.copied))

    @staticmethod
    def next_in(history: History) -> "Decision":
        return Decision(history.steps[-1], card_keys(history))

    @cached_property
    def _in_row(self) -> tuple[Key, ...]:
        return keyed(self._step, self._keys).keys

    def tops_without(self, position: int) -> list[Key]:
        """The top cards that are left when a Decree has lifted one."""
        state = self._step.state
        under = state.under[state.row[position - 1]]
        uncovered = [] if under == NONE else [self._keys[self._step.first_card + under]]
        return [*self.tops[: position - 1], *uncovered, *self.tops[position:]]

    def aimed(self, recorded: RecordedMove) -> Move | None:
        """The move, with the positions at which its cards lie now."""
        move = recorded.entry
        if not isinstance(move, Move) or (recorded.target and recorded.target not in self.tops):
            return None
        if recorded.target:
            move = replace(move, position=self.tops.index(recorded.target) + 1)
        if not recorded.behind:
            return move
        others = self.tops_without(move.position)
        return replace(move, to=others.index(recorded.behind) + 2) if recorded.behind in others else None

    def has_passed(self, moment: Moment) -> bool:
        """A covered card may yet be uncovered, so only those nearer the front or out of the row have had their turn."""
        if moment.card in self._keys and moment.card not in self._in_row:
            return True
        if moment[:3] == self.moment[:3]:
            return moment.card in self.tops[: self._at]
        return moment[:3] < self.moment[:3]

    def is_before(self, moment: Moment) -> bool:
        if moment[:3] == self.moment[:3]:
            return moment.card in self.tops[self._at + 1 :]
        return moment[:3] > self.moment[:3]


@dataclass(frozen=True, slots=True)
class Replay:
    recorded_moves: tuple[RecordedMove, ...] = ()

    @staticmethod
    def of(record: Record, after: int = 0) -> "Replay":
        """A record's entries, less the first `after`."""
        return Replay(tuple(_recorded_moves(record))[after:])

    @property
    def moves(self) -> list[RecordedMove]:
        """The recorded moves before the next correction."""
        return list(takewhile(lambda recorded: isinstance(recorded.entry, Move), self.recorded_moves))

    def move_at(self, moment: Moment) -> RecordedMove | None:
        return next((recorded for recorded in self.moves if recorded.moment == moment), None)

    def without(self, *gone: RecordedMove | None) -> "Replay":
        kept = (recorded for recorded in self.recorded_moves if not any(recorded is other for other in gone))
        return Replay(tuple(kept))

    def follow(self, record: Record) -> tuple[Record, "Replay"] | None:
        """Play the recorded move for the record's next decision, if there is one and it is still legal."""
        now = Decision.next_in(record.history)
        if (recorded := self.move_at(now.moment)) and (move := now.aimed(recorded)):
            with suppress(IllegalMove):
                return recorded.noted_in(record.play(move)), self.without(recorded)
        return None


def _recorded_moves(record: Record) -> Iterator[RecordedMove]:
    keys = card_keys(record.history)
    for before, step in pairwise(record.history.steps):
        if step.entries == before.entries:
            continue
        now, move = Decision(before, keys), step.move
        notes = tuple(replace(note, after=0) for note in record.notes if note.after == step.entries)
        if move is None:
            after = KeyedPosition(step.base, tuple(keys[step.first_card :][: len(laid_out(step.base))]))
            yield RecordedMove(now.moment, Correction(keyed(before, keys), after), NONE, notes=notes)
            continue
        target = now.tops[move.position - 1] if move.position else ""
        lands = move.action is Action.MOVE and move.to > 1
        behind = now.tops_without(move.position)[move.to - 2] if lands else ""
        yield RecordedMove(now.moment, move, step.mover, target, behind, notes)
