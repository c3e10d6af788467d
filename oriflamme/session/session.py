"""A game being stepped through and played on, with undo and redo."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from ..engine import moves
from ..engine.history import Entry
from ..engine.moves import Move
from ..engine.names import Card, Rule
from ..engine.view import ALL, TABLE, View
from ..game import Game
from ..records import Note
from ..records.replay import Replay
from ..text import IllegalMove, OriflammeError
from . import secrecy
from .saving import Saver
from .secrecy import Phrase, ask, phrase

T = TypeVar("T")


class Timeline(Generic[T]):
    """
    >>> line = Timeline("a")
    >>> line.change("b")
    >>> line.undo()
    >>> line.now, line.future
    ('a', ['b'])
    """

    def __init__(self, now: T, past: Iterable[T] = ()) -> None:
        self.now = now
        self.past = list(past)
        self.future: list[T] = []

    def change(self, new: T) -> None:
        if new != self.now:
            self.past.append(self.now)
            self.now, self.future = new, []

    def undo(self) -> None:
        self.future.append(self.now)
        self.now = self.past.pop()

    def redo(self) -> None:
        self.past.append(self.now)
        self.now = self.future.pop()

    def revise(self, edit: Callable[[T], T]) -> None:
        """Make an edit at all times at once, so that neither undo nor redo takes it away."""
        self.past, self.now, self.future = list(map(edit, self.past)), edit(self.now), list(map(edit, self.future))


# A game being stepped through and played on.


class Lines(NamedTuple):
    """All that undo brings back."""

    recorded: Game
    side: Game | None = None  # Moves tried out from some step of the recorded line.
    waiting: Replay = Replay()  # A scoresheet's later moves that need a missing one first.
    step: int = -1
    seat: int | None = None  # The seat that last had these on show.

    def edited(self, edit: Callable[[Game], Game]) -> "Lines":
        return self._replace(recorded=edit(self.recorded), side=self.side and edit(self.side))

    @property
    def notes(self) -> Counter[str]:
        waiting = Counter(note.text for recorded_move in self.waiting.recorded_moves for note in recorded_move.notes)
        recorded, shown = (Counter(n.text for n in g.record.notes) for g in (self.recorded, self.side or self.recorded))
        return (recorded | shown) + waiting


class Session:
    """A move that differs from the recorded one starts a side line. If `drafting`, one at the end is recorded."""

    def __init__(self, game: Game, saver: Saver, seat: int = TABLE, step: int = 0, *, drafting: bool = False) -> None:
        self.timeline = Timeline(Lines(game))
        self.saver = saver
        self.opened = game
        self.seat = seat
        self.drafting = drafting
        self.presenting = self._saves_side_line = False
        self.remarks: list[Phrase] = []  # What the user should be told of the last change.
        self.go(step)

    @property
    def recorded(self) -> Game:
        return self.timeline.now.recorded

    @property
    def game(self) -> Game:
        """The line on show."""
        return self.timeline.now.side or self.recorded

    @property
    def on_side_line(self) -> bool:
        return self.timeline.now.side is not None

    @property
    def has_recorded_moves(self) -> bool:
        return bool(self.recorded.record.history.entries)

    @property
    def has_left_moves_behind(self) -> bool:
        """Does the recorded line go on from where the line on show left it?"""
        return _common(self.recorded, self.game) < len(self.recorded.record.history.entries)

    def view(self) -> View:
        return self.game.view(self.seat, self.step)

    def go(self, step: int, *, autoplay: bool = False) -> None:
        """Show a step, or the nearest that there is. A negative one counts from the end."""
        steps = self.game.steps
        self.step = max(0, min(step + steps if step < 0 else step, steps - 1))
        self.autoplay = autoplay

    # What may be shown

    @property
    def public(self) -> bool:
        return self.seat == TABLE

    def sees(self, player: int) -> bool:
        return secrecy.sees(self.seat, player)

    def seats(self) -> Sequence[int]:
        return (TABLE, *range(len(self.game.players)), ALL)

    def sit(self, seat: int) -> None:
        def take_it() -> None:
            self.seat = seat

        if seat not in (TABLE, self.seat):
            raise self._ask_to_show(seat, take_it)
        take_it()

    def present(self) -> None:
        self.presenting, self.seat = True, TABLE

    def stop_presenting(self) -> None:
        """The room may still be watching, so the table's view stays."""
        self.presenting = False

    def show_all(self, then: Callable[[], object]) -> None:
        """Do something that shows every card."""
        if any(not self.sees(p) and secrecy.has_secrets(self.game, p) for p in range(len(self.game.players))):
            raise self._ask_to_show(ALL, then)
        then()

    def show_player(self, player: int, then: Callable[[], object]) -> None:
        """Do something that shows the cards of the player whom the user claims to have been."""
        if not self.sees(player) and secrecy.spoils(self.game, player):
            raise self._ask_to_show(player, then)
        then()

    def _ask_to_show(self, seat: int, then: Callable[[], object]) -> Exception:
        return ask("ask.all" if seat == ALL else "ask.seat", "ask.show", then, player=self.game.players[max(seat, 0)])

    # Moves

    def can_move(self, view: View, step: int) -> bool:
        return view.to_move is not None

    def deciding(self) -> View:
        """The view on show, if a move can be made in it."""
        view = self.view()
        if view.winners:
            raise IllegalMove("game-over", Rule.END, rules=view.rules)
        if not self.can_move(view, self.step):
            raise OriflammeError(self.why_no_move())
        return view

    def why_no_move(self) -> str:
        """The error's key. Only where there is a next step may it say to go on."""
        return "no-decision" if self.step < self.game.steps - 1 else "not-your-view"

    def base(self) -> Game:
        """The game that a move made at the step on show continues."""
        return self.game.at(self.step)

    def guards_moves(self) -> bool:
        """Must a move that turns up a hidden card be confirmed?"""
        return True

    def offer(self, move: Move, name_it: Callable[[list[Move]], object]) -> None:
        """Let the engine refuse a move, and ask if it shows a secret. Then play it, or have its `?` named first."""
        self.deciding()
        base = self.base()
        history = base.record.history
        legal = move.unnamed in moves.legal(history.state, named=False)
        names = history.candidates(move) if legal and move.card is Card.UNKNOWN else ()
        if not names:
            base.play(move)

        def go_on() -> None:
            if names:
                name_it([replace(move, card=name) for name in names])
            else:
                self.play(move)

        if self.guards_moves() and secrecy.turns_up_a_secret(history.steps[-1], move, self.seat):
            raise ask("ask.hand" if names else "ask.reveal", "ask.show", go_on)
        go_on()

    def play(self, move: Move) -> None:
        """Make a move that `offer` has passed, at the step on show."""
        lines, step = self.timeline.now, self.step
        if self._comes_next(self.game, move):
            self.go(step + 1)
        elif self._comes_next(self.recorded, move):
            self.change(Lines(self.recorded, step=step + 1))
        elif self.drafting and not (self.presenting or lines.side) and step == self.game.steps - 1:
            self.change(Lines(self.base().play(move), step=step + 1), autoplay=True)
        else:
            self.change(lines._replace(side=self.base().play(move), step=step + 1), autoplay=True)

    def _comes_next(self, line: Game, move: Move) -> bool:
        """Does the line go on with this move from here? A seat that can't see the card places it as `?`."""
        steps = line.record.history.named.steps
        made = steps[self.step + 1].move if self.step + 1 < len(steps) else None
        return made is not None and move in (made, made.unnamed) and self._shares(line, self._entries())

    def _entries(self) -> int:
        return self.game.record.history.steps[self.step].entries

    def _shares(self, line: Game, entries: int) -> bool:
        """Does a line begin with so many of the moves on show?"""
        return _common(line, self.game) >= entries

    @property
    def fork(self) -> int:
        """The last step that the line on show shares with the recorded one."""
        return Game(self.recorded.record.until(_common(self.recorded, self.game))).steps - 1

    def leave_side_line(self) -> None:
        """Return to the recorded line, at the step where the side line left it."""
        self.change(Lines(self.recorded, step=self.fork))

    def record_side_line(self) -> None:
        dropped = len(self.recorded.record.history.entries) - _common(self.recorded, self.game)
        self.change(Lines(self.game, step=self.step))
        self.remarks += [phrase("remark.replaced", n=dropped)] if dropped else []

    # Undo and redo

    def remember(self, entries: Iterable[int]) -> None:
        """Let undo reach back to before the session, to where the game had these numbers of entries."""
        self.timeline.past = [self.timeline.now._replace(recorded=Game(self.game.record.until(n))) for n in entries]

    def change(self, lines: Lines, *, autoplay: bool = False) -> None:
        self._travel(lambda: self.timeline.change(lines), "remark.undo-notes", self.undo_step())
        self.autoplay = autoplay

    def undo_step(self) -> int:
        """The step to come back to if the change that is being made is undone."""
        return self.step

    def undo(self) -> None:
        self._revisit(self.timeline.past[-1], lambda: self._travel(self.timeline.undo, "remark.redo-notes", self.step))

    def redo(self) -> None:
        self._revisit(
            self.timeline.future[-1], lambda: self._travel(self.timeline.redo, "remark.undo-notes", self.step)
        )

    def _revisit(self, lines: Lines, then: Callable[[], object]) -> None:
        """Moves that were made in another view may have turned up cards that this one has yet to see."""
        if lines.seat not in (None, self.seat):
            there = (lines.side or lines.recorded).view(self.seat, lines.step)
            if secrecy.shows_more(there, self.view()):
                raise ask("ask.revisit", "ask.show", then)
        then()

    def _travel(self, move: Callable[[], None], remark: str, leaving: int) -> None:
        before = self.timeline.now = self.timeline.now._replace(step=leaving, seat=self.seat)
        move()
        self.go(self.timeline.now.step)
        if gone := (before.notes - self.timeline.now.notes).total():
            self.remarks.append(phrase(remark, n=gone))
        self.save()

    # Notes

    def notes(self) -> list[Note]:
        """The notes on the move on show that the seat may read."""
        return secrecy.notes_on_move(self.game, self.step, self.seat)

    def add_note(self, text: str, mark: str) -> None:
        """It goes into every line, past or to come, that has the move on show. So undoing another move leaves it."""
        if self.game.with_note(text, mark, self.step) == self.game:
            raise OriflammeError("note-empty")
        shown, entries = self.game, self._entries()
        step = next(n for n, step in enumerate(shown.record.history.steps) if step.entries == entries)

        def noted(line: Game) -> Game:
            return line.with_note(text, mark, step) if _common(line, shown) >= entries else line

        self.timeline.revise(lambda lines: lines.edited(noted))
        self.save()

    def remove_note(self, note: Note) -> None:
        def without(line: Game) -> Game:
            notes = list(line.record.notes)
            if note in notes and self._shares(line, note.after):
                notes.remove(note)
            return Game(replace(line.record, notes=tuple(notes)))

        self.change(self.timeline.now.edited(without)._replace(step=self.step))

    # Saving

    def to_save(self) -> Game:
        return self.game if self._saves_side_line else self.recorded

    def save(self) -> None:
        """Tell the saver, which may save every change."""
        self.remarks += filter(None, [self.saver.changed(self.to_save())])

    def save_as(self, name: str, *, side_line: bool) -> None:
        renews, self._saves_side_line = not (side_line or self._saves_side_line), side_line
        self.saver.save_as(name, self.to_save(), self._saved, renews=renews)

    def save_again(self) -> None:
        self.saver.retry(self.to_save(), self._saved)

    def _saved(self, name: str) -> None:
        self.remarks.append(phrase("save.saved", path=name))

    @property
    def unsaved(self) -> bool:
        """Would leaving lose notes or recorded moves? Moves that were only tried out don't count."""
        safe = [self.opened, *self.saver.saved]
        notes = {note for line in (self.recorded, self.game) for note in line.record.notes}
        entries = len(self.recorded.record.history.entries)
        drafted = self.drafting and all(_common(self.recorded, game) < entries for game in safe)
        return bool(self.saver.problem or drafted or notes.difference(*(game.record.notes for game in safe)))

    def leave(self, then: Callable[[], object]) -> None:
        self.save()
        if self.unsaved:
            raise ask("ask.leave", "ask.go-on", then)
        then()


def _common(one: Game, other: Game) -> int:
    """How many entries two lines begin with alike. One of them may have named a `?` that the other hasn't."""
    pairs = list(zip(one.record.history.entries, other.record.history.entries, strict=False))
    return next((n for n, (a, b) in enumerate(pairs) if not _alike(a, b)), len(pairs))


def _alike(one: Entry, other: Entry) -> bool:
    if isinstance(one, Move) and isinstance(other, Move):
        return one in (other, other.unnamed) or one.unnamed == other
    return not isinstance(one, Move) and not isinstance(other, Move) and replace(one, row=other.row) == other
