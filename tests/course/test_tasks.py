from fractions import Fraction

import pytest

import oriflamme as ori
from oriflamme.course.goal_tasks import GoalTask
from oriflamme.engine.names import CARDS, Phase, Rule
from oriflamme.engine.rules import STANDARD
from oriflamme.records import shipped
from oriflamme.text import LANGUAGES
from oriflamme.text.narration import rules_of
from tests.support import GOAL_TASKS

CHOICES = {Rule.SPEAR, Rule.PLACE, Rule.STACK, Rule.WAIT, Rule.REVEAL, Rule.MUST, Rule.ELIMINATE}
CHALLENGES = [name for name in GOAL_TASKS if name.startswith("challenge-")]
WATCHED = [name.removeprefix("lessons/") for name in shipped.names("lessons") if name.startswith("lessons/watch-")]


def endings(task, game):
    if task.is_over(game):
        return [game]
    assert game.to_move == game.players[0]
    return [end for move in game.legal_moves for end in endings(task, task.answer(game.play(move)))]


def chance_at_random(task, game):
    if task.is_over(game):
        return Fraction(task.is_met(game))
    moves = game.legal_moves
    return sum(chance_at_random(task, task.answer(game.play(move))) for move in moves) / len(moves)


@pytest.mark.parametrize("name", GOAL_TASKS)
def test_a_task_can_be_met_and_missed_and_its_record_meets_it(name):
    task = GoalTask.named(name, "en")
    ends = endings(task, task.start)
    assert {task.is_met(end) for end in ends} == {True, False}
    assert task.is_met(task.model)
    assert task.model.record.history in [end.record.history for end in ends]
    assert all(task.account(end, lang) for end in ends for lang in LANGUAGES)
    assert set(task.rules) <= {
        rule for end in ends for step in range(end.steps) for rule in rules_of(end.view(0, step))
    }


def test_each_card_and_each_rule_with_a_choice_has_a_task():
    taught = {rule for name in GOAL_TASKS if name not in CHALLENGES for rule in GoalTask.named(name, "en").rules}
    assert taught >= CHOICES | {card.rule for card in CARDS}


@pytest.mark.parametrize("name", CHALLENGES)
def test_random_play_meets_a_challenge_one_time_in_four_at_most(name):
    task = GoalTask.named(name, "en")
    assert 0 < chance_at_random(task, task.start) <= Fraction(1, 4)


@pytest.mark.parametrize("name", [*GOAL_TASKS, *WATCHED, "demonstration"])
def test_each_family_s_cards_fit_the_round(name):
    start = ori.example(f"lessons/{name}").record.history.start
    for player in range(len(start.players)):
        placed = STANDARD.rounds - start.placements_due(player)
        in_row = sum(len(stack.cards) for stack in start.row if stack.owner == player)
        assert start.hand_size(player) == STANDARD.hand - placed
        assert in_row + len(start.discards[player]) == placed
    for index, stack in enumerate(start.row):
        turns = start.round - 1 + (start.phase is Phase.RESOLUTION and index < start.at)
        assert sum(card.points for card in stack.cards) <= turns
