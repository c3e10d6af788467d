import pytest

from oriflamme.engine.names import CARDS, Rule
from oriflamme.learning.tasks import Exercise, specs
from oriflamme.text import LANGUAGES
from oriflamme.text.narration import rules_of

CHOICES = {Rule.SPEAR, Rule.PLACE, Rule.STACK, Rule.WAIT, Rule.REVEAL, Rule.MUST, Rule.ELIMINATE}


def endings(task, game):
    if task.is_over(game):
        return [game]
    assert game.to_move == game.players[0]
    return [end for move in game.legal_moves for end in endings(task, task.answer(game.play(move)))]


@pytest.mark.parametrize("name", specs())
def test_a_task_can_be_met_and_missed_and_its_record_meets_it(name):
    task = Exercise.named(name, "en")
    ends = endings(task, task.begin())
    assert {task.is_met(end) for end in ends} == {True, False}
    assert task.is_met(task.model)
    assert task.model.record.history in [end.record.history for end in ends]
    assert all(task.account(end, lang) for end in ends for lang in LANGUAGES)
    assert set(task.rules) <= {
        rule for end in ends for step in range(end.steps) for rule in rules_of(end.view(0, step))
    }


def test_each_card_and_each_rule_with_a_choice_has_a_task():
    taught = {rule for name in specs() for rule in Exercise.named(name, "en").rules}
    assert taught >= CHOICES | {card.rule for card in CARDS}
