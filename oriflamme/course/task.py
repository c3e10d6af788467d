"""What every task has, ours or a teacher's: a record with a goal, a place where it starts, and words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ..engine import turns
from ..engine.moves import Move
from ..engine.view import View
from ..game import Game
from ..records import Mark, Record, shipped, words
from ..records.goal import Goal
from ..text import OriflammeError
from . import outline


def record_of_task(name: str, lang: str) -> Record:
    """One of the course's, by its name."""
    if name not in outline.tasks():
        raise OriflammeError("example", word=name, nearest=words.nearest(str(name), outline.tasks()))
    return shipped.load(f"lessons/{name}", lang)


def entries_before(record: Record) -> int:
    """A task starts at its first question, or else at its start."""
    return next((note.after for note in record.notes if note.mark is Mark.QUESTION), 0)


@dataclass(frozen=True)
class Task:
    """`model` goes on from the start with one right answer. The learner has the seat that is to move there."""

    model: Game
    aim: Goal
    name: str = ""  # In the course's outline, if it is there.
    whys: Mapping[str, str] = field(default_factory=dict, hash=False)  # Notes on likely answers, by their moves.

    @classmethod
    def of(cls, record: Record, name: str = "", whys: Mapping[str, str] | None = None) -> Self:
        assert record.goal
        return cls(Game(replace(record, goal=None)), record.goal, name, whys or {})

    @classmethod
    def named(cls, name: str, lang: str) -> Self:
        return cls.of(record_of_task(name, lang), name)

    @cached_property
    def before(self) -> int:
        return entries_before(self.model.record)

    @cached_property
    def start(self) -> Game:
        """The game up to the first decision, without the notes."""
        return Game(replace(self.model.record.until(self.before), notes=()))

    @property
    def step(self) -> int:
        return self.start.steps - 1

    @property
    def player(self) -> int:
        return turns.to_move(self.start.record.history.state)

    @cached_property
    def view(self) -> View:
        return self.start.view(self.player)

    @property
    def setting(self) -> str:
        """The question. Where there is none, the notes at the start set the scene."""
        notes = [note for note in self.model.record.notes if note.after == self.before]
        asked = [note.text for note in notes if note.mark is Mark.QUESTION]
        return " ".join(asked or (note.text for note in notes if note.mark is Mark.PUBLIC))

    @property
    def comments(self) -> list[str]:
        """The public notes on the right answer."""
        return [note.text for note in self.model.record.notes if note.after > self.before and note.mark is Mark.PUBLIC]

    def goal(self, lang: str) -> str:
        """In words, unless the question says it all."""
        return ""

    def why_of(self, moves: Iterable[Move]) -> str:
        return next((self.whys[str(move)] for move in moves if str(move) in self.whys), "")

    def moves_in(self, game: Game) -> list[Move]:
        """The learner's, since the start."""
        steps = game.record.history.steps[self.step + 1 :]
        made = (step.move for step in steps if step.move and step.mover == self.player)
        return [move if move.is_placement else move.unnamed for move in made]

    def after(self, moves: Sequence[Move]) -> Game:
        """The game after these moves of the learner's. Raises for one that can't be made."""
        game = self.start
        for move in moves:
            if self.is_over(game):
                raise OriflammeError("exercise-over")
            game = self.answer(game.play(move))
        return game

    def answer(self, game: Game) -> Game:
        """Play the others up to the learner's next decision."""
        raise NotImplementedError

    def is_over(self, game: Game) -> bool:
        raise NotImplementedError

    def is_met(self, game: Game) -> bool:
        raise NotImplementedError
