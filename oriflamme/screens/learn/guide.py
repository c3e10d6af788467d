"""What a guided game recites, and when."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ...engine.names import Action, Rule
from ...engine.view import View
from ...game import example
from ...learning import outline, questions
from ...learning.tasks import LEARNER
from ...sitting.logbook import Achieved
from ...text import say
from ...text.narration import rules_of

ROOM = 220  # The letters that fit beside a step's choices. A longer rule is recited alone, at a step with none.
_DECISION_RULES = {
    Action.FRONT: Rule.PLACE,
    Action.STACK: Rule.STACK,
    Action.WAIT: Rule.WAIT,
    Action.REVEAL: Rule.REVEAL,
}


def known_rules(achieved: Achieved, lang: str) -> set[Rule]:
    """Those of the tasks met, those last answered rightly, and those that a finished lesson shows and none tests."""
    lessons = outline.lessons(lang).values()
    tested = {*questions.RULES, *(rule for lesson in lessons for part in lesson.parts for rule in part.rules)}
    parts = (part for lesson in lessons if lesson.is_finished(achieved.done) for part in lesson.parts)
    games = [example(part.record, lang) for part in parts if part.record]
    shown = {rule for game in games for step in range(game.steps) for rule in rules_of(game.view(LEARNER, step))}
    return shown - tested | {rule for rule in Rule if str(rule) in achieved.known or achieved.streaks.get(str(rule))}


def _rules_at(view: View, player: int) -> list[Rule]:
    """The rules behind the choice that the player has at a step, and those behind the step."""
    actions = [move.action for move in view.legal_moves] if view.to_move == player else []
    return [*(rule for action, rule in _DECISION_RULES.items() if action in actions), *rules_of(view)]


def recitals(views: Iterable[View], player: int, known: set[Rule], lang: str) -> Iterator[list[Rule]]:
    """The rules to recite at each step. Each is recited once: as it first comes up, or as soon as there is room."""
    told = set(known)
    waiting: list[Rule] = []
    for view in views:
        waiting = [rule for rule in dict.fromkeys(chain(_rules_at(view, player), waiting)) if rule not in told]
        recital: list[Rule] = []
        for rule in waiting:
            fits = sum(len(say(f"rule.{each}.text", lang)) for each in (*recital, rule)) <= ROOM
            if fits or not (recital or view.to_move == player):
                recital.append(rule)
        told.update(recital)
        yield recital
