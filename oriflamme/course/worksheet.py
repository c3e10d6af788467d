"""A worksheet: a title, and tasks, demonstrations and rule questions in order. It packs into one file or link.

The file is JSON with `"format": 1`, a `title` and `items`. An item has a `question`, which is a rule's name, or else a
`name`, a `record` and `notes` on answers by their moves. A file that has been changed also has `earlier`: each version
that it has had, with its items' keys. A link holds all but that, packed as `records/sharing.py` says.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any
from urllib.parse import unquote

from ..bots import starts
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import Card, Phase, Rule
from ..engine.view import ALL, TABLE
from ..records import Mark, Record, reader, sharing, words, writer
from ..records.spelling import loose
from ..text import OriflammeError, say
from . import questions
from .choice_tasks import ChoiceTask
from .goal_tasks import GoalTask
from .task import Task, entries_before

FORMAT = 1
SUFFIX = ".oriw"
MOST_ITEMS = 50
QUESTION_SEED = 1  # A hand-in names its choice by number, so a rule's question must stay the same.


def task_of(record: Record, name: str = "", whys: Mapping[str, str] | None = None) -> Task:
    return (ChoiceTask if record.goal and record.goal.right else GoalTask).of(record, name, whys)


def dealt_out(record: Record, before: int, last_round: int) -> Record:
    """With a name for every card that play from those entries could turn up or place. Open ones are drawn by lot."""
    record = replace(record, history=record.history.named)
    view = record.until(before).view(-1, ALL)
    places = view.phase is Phase.PLACEMENT or view.round < last_round
    lacks_hand = places and not all(map(view.knows_hand, range(len(view.players))))
    if not (lacks_hand or any(card.kind is Card.UNKNOWN for stack in view.row for card in stack)):
        return record
    history = starts.sample(record.view(-1, ALL), 0)
    history = History.begin(replace(history.start, players=view.players), history.entries)
    dropped = len(record.history.entries) - len(history.entries)  # What came before a correction.
    if dropped > before:
        raise OriflammeError("task-corrected")
    notes = (replace(note, after=note.after - dropped) for note in record.notes if note.after >= dropped)
    return replace(record, history=history, notes=tuple(notes))


def for_pupils(record: Record) -> Record:
    """Without private notes. A demonstration is as a spectator saw it, and a task can be played."""
    if not (goal := record.goal):
        return sharing.as_seen(record, TABLE)
    start = record.until(before := entries_before(record)).view(-1, ALL)
    if start.to_move is None:
        raise OriflammeError("task-over")
    if not (goal.right or goal.win or goal.gain or goal.keep is not None):
        raise OriflammeError("task-aimless")
    notes = tuple(note for note in record.notes if note.mark is not Mark.PRIVATE)
    return dealt_out(replace(record, notes=notes, seed=None), before, goal.last_round(start))


@cache
def _question(rule: Rule, lang: str) -> questions.Question:
    return questions.deal(rule, QUESTION_SEED, 0, lang)


@dataclass(frozen=True)
class Item:
    """A task, a demonstration, which is a record without a goal, or a question on a rule."""

    name: str
    record: Record | None = None
    rule: Rule | None = None
    whys: Mapping[str, str] = field(default_factory=dict, hash=False)

    @staticmethod
    def of(name: str, record: Record, whys: Mapping[str, str] | None = None) -> "Item":
        spear = record.history.start.spear
        moves = {text: words.move(text, spear, row_is_empty=False) for text in whys or {}}
        keys = {text: str(move if move.is_placement else move.unnamed) for text, move in moves.items()}
        return Item(name, for_pupils(record), whys={keys[text]: str(why) for text, why in (whys or {}).items() if why})

    @staticmethod
    def asking(rule: Rule) -> "Item":
        if rule not in questions.RULES:
            raise OriflammeError("sheet-question", word=str(rule), choices=[str(each) for each in questions.RULES])
        return Item(f"question: {rule}", rule=rule)

    @cached_property
    def task(self) -> Task | None:
        return task_of(self.record, whys=self.whys) if self.record and self.record.goal else None

    @property
    def kind(self) -> str:
        return "question" if self.record is None else "task" if self.task else "demonstration"

    def title(self, lang: str) -> str:
        if self.record is None:
            return say("sheet.question-on", lang, rule=say(f"rule.{self.rule}.name", lang))
        return self.record.title or self.name

    def question(self, lang: str) -> questions.Question:
        assert self.rule is not None
        return _question(self.rule, lang)

    @cached_property
    def _marks(self) -> dict[str, str]:
        return {}

    def mark(self, attempt: str) -> str:
        """ "right", "wrong", or "begun" if it has moves to go. Raises for an attempt that can't be made.

        An attempt is moves between `;`, or a question's choices between `+`.
        """
        if attempt not in self._marks:
            self._marks[attempt] = self._mark(attempt)
        return self._marks[attempt]

    def _mark(self, attempt: str) -> str:
        if not self.task:
            is_right = self.rule is None or set(self.choices_of(attempt)) == self.question("en").answer
            return "right" if is_right else "wrong"
        game = self.task.after(moves_of(attempt))
        return "right" if self.task.is_met(game) else "wrong" if self.task.is_over(game) else "begun"

    def is_right(self, attempt: str) -> bool:
        return self.mark(attempt) == "right"

    def choices_of(self, attempt: str) -> list[int]:
        known = {str(choice): choice for choice in self.question("en").choices}
        if not known.keys() >= set(attempt.split("+")):
            raise OriflammeError("number", word=attempt)
        return [known[choice] for choice in attempt.split("+")]

    @cached_property
    def essence(self) -> str:
        """All that marking depends on. It leaves out the words and the names, which a translation changes."""
        if self.record is None or self.task is None:
            return str(self.rule)
        goal = replace(self.task.aim, right=tuple(sorted(self.task.aim.right)))
        history = (self.task.start if goal.right else self.task.model).record.history
        names = tuple("ABCDE"[: len(history.start.players)])
        bare = Record(history, goal=goal).with_players(names)
        return f"{self.task.before}\n{writer.dumps(bare)}"

    @property
    def key(self) -> str:
        """It is the same in every version of a worksheet in which this item asks the same."""
        return _digest(f"{self.name}\0{self.essence}", 8)


def moves_of(attempt: str) -> list[Move]:
    return [words.move(text, "right", row_is_empty=False) for text in attempt.split(";")]


def _digest(text: str, letters: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:letters]


@dataclass(frozen=True)
class Worksheet:
    title: str
    items: tuple[Item, ...] = ()
    earlier: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)  # Items' keys, by the version.

    def __post_init__(self) -> None:
        if len(self.items) > MOST_ITEMS:
            raise OriflammeError("sheet-long", most=MOST_ITEMS)

    @property
    def family(self) -> str:
        """It tells another version of this worksheet from another worksheet."""
        return _digest(loose(self.title), 4)

    @cached_property
    def version(self) -> str:
        """Mending a word leaves it as it is, so the hand-ins still count."""
        return _digest("\0".join(item.essence for item in self.items), 8)

    @property
    def marked(self) -> dict[int, Item]:
        """The items that have right and wrong answers, by their indexes."""
        return {index: item for index, item in enumerate(self.items) if item.kind != "demonstration"}

    def following(self, old: "Worksheet") -> "Worksheet":
        """As the next version of another, so that the hand-ins for that and for its earlier ones can be read."""
        versions = {**self.earlier, **old.earlier, old.version: tuple(item.key for item in old.items)}
        earlier = {version: keys for version, keys in versions.items() if keys and version != self.version}
        return replace(self, earlier=earlier)

    def places_in(self, version: str) -> dict[int, int]:
        """The indexes that items had in an earlier version, by their present ones. A new or changed item has none."""
        keys = self.earlier.get(version, ())
        return {index: keys.index(item.key) for index, item in enumerate(self.items) if item.key in keys}

    def dumps(self) -> str:
        def entry(item: Item) -> dict[str, object]:
            if item.record is None:
                return {"question": str(item.rule)}
            return {"name": item.name, "record": writer.dumps(item.record), "notes": dict(item.whys)}

        whole = {"format": FORMAT, "title": self.title, "items": list(map(entry, self.items))}
        if self.earlier:
            whole["earlier"] = {version: " ".join(keys) for version, keys in self.earlier.items()}
        return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"

    def link(self) -> str:
        """What follows `#worksheet/`. Raises if it would be too long."""
        whole = json.loads(replace(self, earlier={}).dumps())
        return sharing.packed(json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode())


def is_worksheet(text: str) -> bool:
    return text.lstrip().startswith("{") and '"items"' in text


def _item(entry: Mapping[str, Any]) -> Item:
    if "question" in entry:
        return Item.asking(words.rule(entry["question"]))
    return Item.of(str(entry["name"]), reader.read(entry["record"]), entry["notes"])


def loads(text: str) -> Worksheet:
    try:
        whole = json.loads(text)
        if whole["format"] <= FORMAT and len(whole["items"]) <= MOST_ITEMS:
            earlier = {version: tuple(keys.split()) for version, keys in whole.get("earlier", {}).items()}
            return Worksheet(str(whole["title"]), tuple(map(_item, whole["items"])), earlier)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OriflammeError):
        raise OriflammeError("sheet-damaged") from None
    raise OriflammeError("sheet-newer") if whole["format"] > FORMAT else OriflammeError("sheet-long", most=MOST_ITEMS)


def from_link(link: str) -> Worksheet:
    """From a whole address, or from what follows `#worksheet/`."""
    if not (text := sharing.unpacked(unquote(link).rpartition("worksheet/")[2])):
        raise OriflammeError("link-damaged")
    return loads(text.decode(errors="replace"))
