"""A task as a teacher makes it, from one decision of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..engine.moves import Move
from ..engine.names import Card
from ..game import Game
from ..records import Mark, Note, Record
from ..records.goal import Goal
from ..session.saving import slug
from ..session.secrecy import phrase
from . import checking
from .checking import QUICK_BUDGET, Checked
from .choice_tasks import ChoiceTask
from .task import entries_before
from .worksheet import Item, dealt_out, for_pupils, task_of

KINDS = ("right", "win", "gain", "keep")


@lru_cache(maxsize=16)
def _checked(record: Record) -> Checked:
    return checking.check(task_of(record), QUICK_BUDGET)


@dataclass(frozen=True)
class Draft:
    """`source` has no words, and goes on as the game did, for the opponents to follow."""

    source: Record
    before: int
    kind: str = "right"
    title: str = ""
    question: str = ""
    hint: str = ""
    why: str = ""
    gain: int = 2
    rounds: int = 1
    keep: Card | None = None
    right: frozenset[Move] = frozenset()
    offer: tuple[Card, ...] = ()
    whys: Mapping[str, str] = field(default_factory=dict, hash=False)
    sequel: str = ""  # What a typed task tells of how its right move turned out.
    made: Item | None = None  # The task that is being changed.

    @staticmethod
    def at(game: Game, step: int) -> "Draft":
        record = game.record
        before = record.history.steps[step].entries
        asked = " ".join(note.text for note in record.notes if note.after == before and note.mark is Mark.QUESTION)
        moves = [isinstance(entry, Move) for entry in record.history.entries[before:]]
        until = before + [*moves, False].index(False)  # A correction is no move to follow.
        bare = replace(record.until(until), title="", hint="", notes=(Note(before, Mark.QUESTION, "?"),), goal=None)
        source = dealt_out(bare, before, record.history.steps[step].state.round)
        return Draft(replace(source, notes=(), seed=None), entries_before(source), question=asked)

    @staticmethod
    def of(item: Item) -> "Draft":
        assert item.record and item.task
        task, aim = item.task, item.task.aim
        kind = "right" if aim.right else "win" if aim.win else "gain" if aim.gain else "keep"
        source = replace(item.record, title="", hint="", notes=(), goal=None)
        words = item.record.title, task.setting, item.record.hint, " ".join(task.comments)
        draft = Draft(source, task.before, kind, *words, aim.gain or 2, aim.rounds, aim.keep, whys=item.whys)
        if not isinstance(task, ChoiceTask):
            return replace(draft, made=item)
        right = frozenset(filter(None, map(task.legal, aim.right)))
        whys = {str(move): task.why for move in right} | dict(item.whys)
        made = item if all(map(task.legal, aim.right)) else None  # Saving drops a right move that can't be made.
        return replace(draft, why="", right=right, offer=aim.offer, whys=whys, sequel=task.sequel, made=made)

    @property
    def start(self) -> Game:
        return Game(self.source.until(self.before))

    @property
    def most_rounds(self) -> int:
        return self.start.rules.rounds - self.start.round + 1

    def _goal(self) -> Goal:
        if self.kind == "right":
            return Goal(right=tuple(sorted(map(str, self.right))), offer=self.offer)
        if self.kind == "gain":
            return Goal(gain=self.gain, rounds=self.rounds)
        return Goal(win=True) if self.kind == "win" else Goal(keep=self.keep)

    @property
    def _kept_goal(self) -> Goal | None:
        """That of the task that is being changed, as it was spelt, while only the words differ."""
        if self.made and self.made.task and Draft.of(self.made)._goal() == self._goal():
            return self.made.task.aim
        return None

    @property
    def has_way(self) -> bool:
        """Will its record have moves, for `why` to be a note on? A typed one may have none, and words don't add any."""
        return not self._kept_goal or len(self.source.history.entries) > self.before

    def _wordless(self, record: Record) -> Record:
        asked = replace(record, notes=(Note(self.before, Mark.QUESTION, "?"),), goal=self._kept_goal or self._goal())
        return for_pupils(asked)

    @property
    def _has_sequel(self) -> bool:
        """Only while the recorded move is still a right one."""
        return self.kind == "right" and bool(self.sequel) and self._recorded in self.right

    @property
    def _recorded(self) -> Move | None:
        task = ChoiceTask.of(self._wordless(self.source))
        return task.choice(task.model)

    def _solved(self) -> Record:
        """With one right answer as its moves, if one is found. New words leave its moves, and so its version, alone."""
        if self._has_sequel or self._kept_goal:
            return self._wordless(self.source)
        if self.kind == "right":
            return self._wordless(self.source.until(self.before).play(min(self.right, key=str)))
        record = self._wordless(self.source)
        way = _checked(record).way
        return replace(record, history=way.record.history) if way else record

    def checked(self) -> Checked:
        if not (self.right if self.kind == "right" else self.kind != "keep" or self.keep is not None):
            return Checked([phrase(f"make.no-{self.kind}")], [])
        return _checked(self._solved())

    def item(self, title: str, question: str) -> Item:
        """With this title and question, unless it has its own."""
        record = self._solved()
        before, last = entries_before(record), len(record.history.entries)
        notes = [Note(before, Mark.QUESTION, self.question or question)]
        if self._has_sequel:
            why = self.whys.get(str(self._recorded)) or self.sequel
            notes += [Note(before + 1, Mark.PUBLIC, why), Note(last, Mark.PUBLIC, self.sequel)]
        elif self.why and self.kind != "right" and last > before:
            notes.append(Note(last, Mark.PUBLIC, self.why))
        worded = replace(record, title=self.title or title, hint=self.hint, notes=tuple(notes))
        return Item.of(slug(worded.title, 30) or "task", worded, self.whys)
