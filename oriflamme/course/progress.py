"""A learner's progress, in one small file that every page and language shares.

Reading never changes a file. A change is made to the file as it then stands, since other pages write it too.

The file is JSON with `"format": 1`, and keys and names that we don't know are kept. `done` has the exercises by the
keys of `outline`, `solved` the puzzles, `known` the rules of the tasks that were met, and `streaks` each rule's right
answers in a row. So renaming a task, or changing a quiz's rules, drops its tick. `reviews`, `practice` and `name`
belong to "My mistakes", and `answers` has the code of each worksheet's version. Those four are left out while empty.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from ..engine.names import Rule
from ..session.saving import FOLDER, Store, free_names
from ..session.secrecy import Phrase, phrase
from ..text import OriflammeError

FILE = f"{FOLDER}/progress.json"
FORMAT = 1
_MOST_REVIEWS = 200  # The oldest are dropped. They can be worked out again.


class Mistake(NamedTuple):
    key: str  # The same in every copy of its game.
    step: int
    theme: str
    cost: int  # In thousandths of a win.


class Practised(NamedTuple):
    """How a mistake's position has gone as an exercise."""

    day: date  # Of the last answer.
    streak: int


@dataclass
class Achieved:
    """What the file holds. Names and keys that this release doesn't know are kept."""

    done: set[str] = field(default_factory=set)  # Exercises, by their keys.
    solved: set[str] = field(default_factory=set)  # Puzzles, by their records' names.
    known: set[str] = field(default_factory=set)  # The rules of the tasks that were met.
    streaks: dict[str, int] = field(default_factory=dict)  # For each rule asked about, the right answers in a row.
    others: dict[str, Any] = field(default_factory=dict)
    reviews: dict[str, list[Mistake]] = field(default_factory=dict)  # By `mistakes.OwnGame.key`.
    practice: dict[str, Practised] = field(default_factory=dict)  # By the mistakes' keys.
    name: str = ""  # The learner's, in games with other people.
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.done or self.solved or self.known or self.streaks or self.practice)

    def clear(self) -> None:
        for part in (self.done, self.solved, self.known, self.streaks, self.practice):
            part.clear()

    def dumps(self) -> bytes:
        lists = {"done": sorted(self.done), "solved": sorted(self.solved), "known": sorted(self.known)}
        whole = {"format": FORMAT, **lists, "streaks": dict(sorted(self.streaks.items())), **self.others}
        own = {"name": self.name, "reviews": self.reviews, "practice": self.practice, "answers": self.answers}
        whole |= {key: value for key, value in own.items() if value}
        return json.dumps(whole, indent=1, default=date.isoformat).encode() + b"\n"


class _Damaged(Exception):
    pass


class _Newer(Exception):
    pass


def _parse(content: bytes) -> Achieved:
    try:
        whole = json.loads(content)
    except (ValueError, RecursionError):
        raise _Damaged from None
    if not isinstance(whole, dict) or not _is_count(version := whole.pop("format", None)) or version < 1:
        raise _Damaged
    if version > FORMAT:
        raise _Newer
    done, solved, known = lists = [whole.pop(name, []) for name in ("done", "solved", "known")]
    if not all(isinstance(names, list) and all(isinstance(name, str) for name in names) for names in lists):
        raise _Damaged
    if not isinstance(streaks := whole.pop("streaks", {}), dict) or not all(map(_is_count, streaks.values())):
        raise _Damaged
    try:
        reviews = {
            game: [Mistake(str(key), int(step), str(theme), int(cost)) for key, step, theme, cost in found]
            for game, found in whole.pop("reviews", {}).items()
        }
        practice = {key: Practised(date.fromisoformat(d), int(n)) for key, (d, n) in whole.pop("practice", {}).items()}
        answers = {version: str(code) for version, code in whole.pop("answers", {}).items()}
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise _Damaged from None
    name = str(whole.pop("name", ""))
    return Achieved(set(done), set(solved), set(known), streaks, whole, reviews, practice, name, answers)


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _silence(_: str) -> str:
    return ""


class ProgressFile:
    """No method fails for the file's sake. Each change returns a word for the learner, which is nearly always empty."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._unsaved: list[Callable[[Achieved], object]] = []
        self._has_warned = False

    def _load(self) -> Achieved:
        return _parse(self.store.read(FILE)) if self.store.exists(FILE) else Achieved()

    def _with_unsaved(self, achieved: Achieved) -> Achieved:
        for change in self._unsaved:
            change(achieved)
        return achieved

    def read(self) -> Achieved:
        try:
            return self._with_unsaved(self._load())
        except (_Damaged, _Newer, OriflammeError):
            return self._with_unsaved(Achieved())

    def trouble(self) -> Phrase:
        """Why the file's ticks aren't shown, if they aren't."""
        try:
            self._load()
        except _Damaged:
            return phrase("path.damaged")
        except _Newer:
            return phrase("path.newer")
        except OriflammeError:
            return phrase("path.unreadable", path=FILE)
        return _silence

    def is_done(self, key: str) -> bool:
        return key in self.read().done

    def tick(self, key: str, known: Iterable[Rule] = ()) -> Phrase:
        """An exercise has been done, which shows that these rules are known."""
        names = {str(rule) for rule in known}

        def add(achieved: Achieved) -> None:
            achieved.done.add(key)
            achieved.known.update(names)

        return self._change(add)

    def solve(self, puzzle: str) -> Phrase:
        return self._change(lambda achieved: achieved.solved.add(puzzle))

    def answer(self, rule: Rule, right: bool) -> Phrase:
        def count(achieved: Achieved) -> None:
            achieved.streaks[str(rule)] = achieved.streaks.get(str(rule), 0) + 1 if right else 0

        return self._change(count)

    def keep_review(self, game: str, found: list[Mistake]) -> Phrase:
        def add(achieved: Achieved) -> None:
            achieved.reviews = dict([*achieved.reviews.items(), (game, found)][-_MOST_REVIEWS:])

        return self._change(add)

    def practise(self, key: str, right: bool, day: date) -> Phrase:
        """Only a day's first answer counts."""

        def count(achieved: Achieved) -> None:
            last = achieved.practice.get(key, Practised(date.min, 0))
            if last.day != day:
                achieved.practice[key] = Practised(day, last.streak + 1 if right else 0)

        return self._change(count)

    def keep_answers(self, version: str, change: Callable[[str], str]) -> Phrase:
        return self._change(lambda found: found.answers.update({version: change(found.answers.get(version, ""))}))

    def call(self, name: str) -> Phrase:
        return self._change(lambda achieved: setattr(achieved, "name", name))

    def merge(self, content: bytes) -> Phrase:
        """Add the ticks of another progress file."""
        try:
            other = _parse(content)
        except (_Damaged, _Newer):
            return phrase("path.not-merged")

        def add(achieved: Achieved) -> None:
            for own, more in (
                (achieved.done, other.done),
                (achieved.solved, other.solved),
                (achieved.known, other.known),
            ):
                own |= more
            achieved.streaks |= {rule: max(n, achieved.streaks.get(rule, 0)) for rule, n in other.streaks.items()}
            achieved.practice |= {key: max(it, achieved.practice.get(key, it)) for key, it in other.practice.items()}
            achieved.reviews = other.reviews | achieved.reviews
            achieved.answers = other.answers | achieved.answers
            achieved.others = other.others | achieved.others
            achieved.name = achieved.name or other.name

        return self._change(add)

    def reset(self) -> Phrase:
        """If the file keeps its ticks, that is said even to someone who has been warned."""
        self._has_warned = False
        return self._change(Achieved.clear)

    def _change(self, change: Callable[[Achieved], object]) -> Phrase:
        self._unsaved.append(change)
        try:
            with self.store.locked(FILE):
                return self._save()
        except (_Newer, OriflammeError) as error:
            warned, self._has_warned = self._has_warned, True
            return _silence if warned else phrase("path.newer" if isinstance(error, _Newer) else "path.unsaved")

    def _save(self) -> Phrase:
        word: Phrase = _silence
        try:
            achieved = self._load()
        except _Damaged:
            aside = next(free_names(self.store, "progress-damaged", ".json"))
            self.store.rename(FILE, aside)
            achieved, word = Achieved(), phrase("path.set-aside", path=aside)
        before = achieved.dumps()
        if (after := self._with_unsaved(achieved).dumps()) != before:
            self.store.write(FILE, after, overwrite=True)
        self._unsaved.clear()
        return word


@cache
def progress_of(store: Store) -> ProgressFile:
    """The one progress file of all the screens on a store, so that ticks that can't be saved still last a while."""
    return ProgressFile(store)
