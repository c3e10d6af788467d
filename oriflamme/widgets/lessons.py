"""A lesson's task, and the reference of rules with their examples."""

from collections.abc import Sequence
from functools import cache

from ..drawing import picture
from ..drawing.film import Frame
from ..drawing.markup import block, button, details, element, escape, paragraph, select
from ..engine.names import Rule
from ..engine.view import ALL, View
from ..game import Game, example
from ..learning.tasks import LEARNER, Exercise
from ..records import shipped
from ..text.narration import rules_of
from .solo import Solo
from .table import Table
from .window import Click, Window


class TaskTable(Solo):
    desk: Sequence[str] = ("tip",)

    def __init__(self, window: Window, exercise: Exercise) -> None:
        super().__init__(window, exercise.begin(), LEARNER)
        self.exercise = exercise

    def reply(self, game: Game) -> Game:
        return self.exercise.answer(game)

    def is_over(self) -> bool:
        return self.exercise.is_over(self.game)

    def frames(self) -> list[Frame]:
        """The scene is set at the top, so no frame repeats it."""
        return [frame._replace(notes="") for frame in super().frames()]

    def top(self) -> str:
        scene = [] if self.public else [note.text for note in self.game.record.notes if not note.after]
        goal = element(
            "b", escape(self.say("task.you", player=self.game.players[LEARNER], goal=self.exercise.goal(self.lang)))
        )
        return super().top() + element("p", goal, " ", escape(" ".join(scene)), class_="ori-goal")

    def verdict(self) -> str:
        met = self.exercise.is_met(self.game)
        advice = self.exercise.lesson if met else self.game.record.hint
        return block(
            "good" if met else "bad",
            paragraph(self.say("task.met" if met else "task.missed")),
            "" if self.public else paragraph(self.exercise.account(self.game, self.lang)) + paragraph(advice),
            block("buttons", self.button("solo.again", "again", main=not met)),
        )

    def on_tip(self, click: Click) -> None:
        self.notice = paragraph(self.game.record.hint, "box")


@cache
def examples_of_rules() -> dict[Rule, list[str]]:
    """For each rule, the reference's records in which a step cites it."""
    found: dict[Rule, list[str]] = {rule: [] for rule in Rule}
    for name in shipped.names("lessons"):
        if name.startswith("lessons/corner-"):
            game = example(name, "en")
            for rule in {rule for step in range(game.steps) for rule in rules_of(game.view(ALL, step))}:
                found[rule].append(name)
    for rule, names in found.items():
        if own := [name for name in names if str(rule) in name]:
            found[rule] = own
        else:
            del names[3:]
    return found


class RuleBook(Table):
    desk: Sequence[str] = ("hand-out",)

    def __init__(self, window: Window, rule: Rule, name: str = "") -> None:
        self.rule = rule
        self.name = name or examples_of_rules()[rule][0]
        super().__init__(window, example(self.name, window.lang), ALL)

    def first_step(self) -> int:
        """The step before the rule comes up."""
        views: list[View] = [self.game.view(ALL, step) for step in range(self.game.steps)]
        return max(0, next(step for step, view in enumerate(views) if self.rule in rules_of(view)) - 1)

    def top(self) -> str:
        rules = {str(rule.value): picture.rule_name(rule, self.lang) for rule in Rule}
        titles = (
            button(example(name, self.lang).title, "example", name, aria_pressed=str(name == self.name).lower())
            for name in examples_of_rules()[self.rule]
        )
        return (
            select(self.say("reference.pick"), "rule", rules, self.rule.value, act="rule")
            + block("box", picture.rule_text(self.rule, self.lang))
            + block("buttons", *titles)
        )

    def stored(self) -> str:
        entries = (
            element("h4", escape(picture.rule_name(r, self.lang))) + picture.rule_text(r, self.lang) for r in Rule
        )
        return element("div", *entries) + details(self.game.title, picture.still(self.view(), self.lang))

    def _turn_to(self, rule: Rule, name: str = "") -> None:
        book = RuleBook(self.window, rule, name)
        book.seat = self.seat if self.public else ALL
        self.window.show(book, book.first_step())

    def on_rule(self, click: Click) -> None:
        self._turn_to(Rule(int(click.fields["rule"])))

    def on_example(self, click: Click) -> None:
        self._turn_to(self.rule, click.arg)
