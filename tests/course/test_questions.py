from collections import Counter
from itertools import product

import pytest

from oriflamme.course.questions import RULES, Mastery, deal
from oriflamme.engine.names import Card, Rule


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


@pytest.mark.parametrize("rule", [Rule.SPEAR, Rule.FIRST_PLAYER, Rule.WAIT, Rule.UNCOVER], ids=str)
def test_the_right_button_is_not_always_the_same(rule):
    questions = [deal(rule, 1, index, "en") for index in range(8)]
    assert len({list(question.choices).index(*question.answer) for question in questions}) > 1


def test_a_question_says_what_the_shapeshifter_has_copied():
    forms = set()
    for rule, index in product((Rule.SHAPESHIFTER, Rule.SPY), range(20)):
        question = deal(rule, 1, index, "en")
        view = question.views[0]
        copied = view.row[view.resolving - 1][0].kind is Card.SHAPESHIFTER is not view.ability
        assert (f"has copied the {view.ability}" in question.text) == copied
        forms |= {"chooses" in question.text} if copied and "score" in question.text else set()
    assert forms == {True, False}


def test_a_missed_rule_returns_more_often_until_it_is_mastered():
    mastery = Mastery(1)
    mastery.recall({"lord": 0})
    asked = Counter(mastery.next_rule() for _ in range(1000))
    assert asked.pop(Rule.LORD) > 2 * max(asked.values())
    mastery.recall({"lord": 1})
    assert not mastery.is_mastered(Rule.LORD)
    mastery.recall({"lord": 2})
    asked = Counter(mastery.next_rule() for _ in range(1000))
    assert mastery.is_mastered(Rule.LORD)
    assert asked.pop(Rule.LORD, 0) < min(asked.values())
