"""Recorded moves, remembered by the cards involved, so that they can be played again in a game that has changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ..engine import turns
from ..engine.history import Entry, Step
from ..engine.moves import Move
from ..engine.names import NONE, Phase
from ..records import Note, Record
from ..text import IllegalMove


def _moment(step: Step) -> tuple[int, ...]:
    """Which decision this is: the corrections so far, the round and phase, the mover, and the card with its state."""
    state = step.state
    when = (len(step.replaced), state.round, state.phase, turns.to_move(state))
    if state.phase != Phase.RESOLUTION:
        return when
    card = state.row[state.at]
    return (*when, card, state.face_up[card], state.copied)


@dataclass(frozen=True, slots=True)
class Cue:
    moment: tuple[int, ...]
    entry: Entry
    target: int  # The card that the move picks, or NONE.
    mover: int
    notes: tuple[Note, ...]


@dataclass(frozen=True, slots=True)
class Script:
    cues: tuple[Cue, ...] = ()

    @staticmethod
    def of(record: Record, after: int = 0) -> "Script":
        """A record's entries, less the first `after`."""
        return Script(tuple(_cues(record))[after:])

    def follow(self, record: Record) -> tuple[Record, "Script"] | None:
        """Play the scripted move for the record's next decision, if there is one and it is still legal."""
        step = record.history.steps[-1]
        row = step.state.row[: step.state.length]
        cue = next((cue for cue in self.cues if cue.moment == _moment(step) and isinstance(cue.entry, Move)), None)
        if cue and isinstance(cue.entry, Move) and (cue.target == NONE or cue.target in row):
            move = cue.entry if cue.target == NONE else replace(cue.entry, position=row.index(cue.target) + 1)
            try:
                return self._after(record.play(move), cue)
            except IllegalMove:
                pass
        correction = next((cue for cue in self.cues if not isinstance(cue.entry, Move)), None)
        return self._after(record.play(correction.entry), correction) if correction else None

    def _after(self, record: Record, played: Cue) -> tuple[Record, "Script"]:
        notes = (replace(note, after=len(record.history.entries)) for note in played.notes)
        rest = Script(tuple(cue for cue in self.cues if cue is not played))
        return replace(record, notes=(*record.notes, *notes)), rest

    def still_to_come(self, record: Record) -> "Script":
        """Without the moves of phases that have passed."""
        now = _moment(record.history.steps[-1])[:3]
        return Script(tuple(cue for cue in self.cues if cue.moment[:3] >= now))


def _cues(record: Record) -> Iterator[Cue]:
    for before, step in pairwise(record.history.steps):
        if step.entries != before.entries:
            target = before.state.row[step.move.position - 1] if step.move and step.move.position else NONE
            notes = tuple(note for note in record.notes if note.after == step.entries)
            yield Cue(_moment(before), step.move or step.base, target, step.mover, notes)
