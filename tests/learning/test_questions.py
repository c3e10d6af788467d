from collections import Counter

import pytest

from oriflamme.engine.names import Rule
from oriflamme.learning.questions import RULES, Mastery, deal


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_questions_are_fresh_seeded_and_answerable(rule):
    questions = [deal(rule, 1, index, ["en", "fi"][index % 2]) for index in range(6)]
    assert len({question.views[0] for question in questions}) == 6
    assert deal(rule, 1, 0, "en").views == questions[0].views
    for question in questions:
        assert question.answer and question.answer <= set(question.choices)
        assert len(question.choices) > 1
        assert question.several or len(question.answer) == 1
        assert not set(question.why_not) & question.answer


def test_answers_follow_the_rules():
    for index in range(10):
        soldier = deal(Rule.SOLDIER, 2, index, "en")
        view = soldier.views[0]
        assert soldier.answer == {view.resolving - 1, view.resolving + 1} & set(soldier.choices)
        conspiracy = deal(Rule.CONSPIRACY, 2, index, "en")
        view = conspiracy.views[0]
        card = view.row[view.resolving - 1][0]
        assert conspiracy.answer == {view.scores[card.owner] + 2 * card.points}


def test_a_missed_rule_returns_more_often_until_it_is_mastered():
    mastery = Mastery(1)
    mastery.mark(Rule.LORD, False)
    asked = Counter(mastery.next_rule() for _ in range(1000))
    assert asked.pop(Rule.LORD) > 2 * max(asked.values())
    mastery.mark(Rule.LORD, True)
    assert not mastery.is_mastered(Rule.LORD)
    mastery.mark(Rule.LORD, True)
    asked = Counter(mastery.next_rule() for _ in range(1000))
    assert mastery.is_mastered(Rule.LORD)
    assert asked.pop(Rule.LORD, 0) < min(asked.values())
