"""A record: a game's history, with its title, notes and bots."""

from dataclasses import dataclass, replace
from datetime import date
from enum import Enum

from ..engine import moves, turns
from ..engine.history import Entry, History
from ..engine.moves import Move, Refusal
from ..engine.view import ALL, View, view_of
from ..text import IllegalMove, OriflammeError
from .goal import Goal

FORMAT = 1
# Bookmarks: private notes that start so are the course's own, for resuming a game. Nobody is shown them.
GUIDED, WAITING = "oriflamme: guided", "oriflamme: waiting "


class Mark(Enum):
    """Who sees a note. The values are the marks in a file."""

    PRIVATE = "#"
    PUBLIC = "#!"
    QUESTION = "#?"


@dataclass(frozen=True, slots=True)
class Note:
    after: int  # The number of the move that it follows; 0 for the start.
    mark: Mark
    text: str

    @property
    def is_bookmark(self) -> bool:
        return self.mark is Mark.PRIVATE and self.text.startswith((GUIDED, WAITING))


@dataclass(slots=True, unsafe_hash=True)
class Record:
    """It never changes. Each move makes one, and a frozen one is slow to make."""

    history: History
    title: str = ""
    hint: str = ""
    notes: tuple[Note, ...] = ()
    bots: tuple[tuple[int, str], ...] = ()  # (player, bot), in seat order.
    seed: int | None = None
    goal: Goal | None = None  # With one, the record is a task.
    day: date | None = None  # When it was played.

    @property
    def seated(self) -> tuple[str, ...]:
        """The bots, as a view has them."""
        if not self.bots:
            return ()
        bots = dict(self.bots)
        return tuple([bots.get(player, "") for player in range(len(self.history.start.players))])

    @property
    def people(self) -> dict[int, str]:
        """The names at the seats that no bot has."""
        return {seat: name for seat, name in enumerate(self.history.start.players) if seat not in dict(self.bots)}

    @property
    def is_result(self) -> bool:
        """Is it a game known only by its final scores?"""
        return bool(self.history.start.winners)

    def with_players(self, players: tuple[str, ...]) -> "Record":
        """The same game under other names."""
        entries = [part if isinstance(part, Move) else replace(part, players=players) for part in self.history.entries]
        return replace(self, history=History.begin(replace(self.history.start, players=players), entries))

    def view(self, step: int, seat: int) -> View:
        return view_of(self.history.named.steps[step], seat, self.seated)

    def play(self, entry: Entry, by: int | None = None) -> "Record":
        """Add a move or a corrected position. A move out of turn learns nothing of the mover's hand."""
        try:
            history = self.history.play(entry, by)
        except Refusal as refusal:
            if not isinstance(entry, Move):
                raise OriflammeError.of(refusal) from None
            state = self.history.state
            raise IllegalMove.of(refusal, moves.legal(state, named=by in (None, turns.to_move(state)))) from None
        return Record(history, self.title, self.hint, self.notes, self.bots, self.seed, self.goal, self.day)

    def until(self, entries: int) -> "Record":
        notes = tuple(note for note in self.notes if note.after <= entries)
        return replace(self, history=self.history.until(entries), notes=notes)

    def notes_at(self, step: int, seat: int) -> list[Note]:
        """The notes that a seat sees at a step. A question waits for the decision after its move."""
        steps = self.history.steps
        here = steps[step]
        first = step == 0 or steps[step - 1].entries != here.entries
        last = step == len(steps) - 1 or steps[step + 1].entries != here.entries
        shown = {Mark.PRIVATE: first and seat in (ALL, here.mover), Mark.PUBLIC: first, Mark.QUESTION: last}
        return [note for note in self.notes if note.after == here.entries and shown[note.mark] and not note.is_bookmark]
