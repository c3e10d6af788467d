"""The tasks in playing well, against their stored figures and against fresh hints."""

import re

import pytest

from oriflamme.coach.hints import advise
from oriflamme.course import outline
from oriflamme.course.choice_tasks import ChoiceTask, measured, names
from oriflamme.engine.names import Action, Phase
from oriflamme.engine.rules import STANDARD
from oriflamme.text import LANGUAGES
from scripts.measure_choices import misjudged

pytestmark = pytest.mark.slow
each = pytest.mark.parametrize("name", names())


@each
def test_a_task_is_a_game_from_its_deal_whose_next_move_is_right(name):
    task = ChoiceTask.named(name, "en")
    start = task.model.record.history.start
    assert (start.round, start.phase, start.at, start.row, set(start.scores)) == (1, Phase.PLACEMENT, 0, (), {1})
    assert {len(hand) for hand in start.hands} == {STANDARD.hand}
    assert task.model.players[task.player] == "Red"
    assert task.accepts(task.choice(task.model))
    assert set(task.aim.right) < set(map(str, task.offered))
    assert outline.tasks()[name].get("tempting") in (None, str(task.compared_with(task.choice(task.model)).move))


@each
def test_the_stored_figures_cover_every_legal_move_and_bear_out_the_verdicts(name):
    task, chances = ChoiceTask.named(name, "en"), measured()["chances"][name]
    assert set(chances) == set(map(str, task.view.legal_moves))
    assert misjudged(task, chances) == []


def test_figures_that_turn_a_verdict_round_are_noticed():
    task = ChoiceTask.named("choice-quiet-row", "en")
    assert list(map(str, misjudged(task, {"wait": 0.4, "reveal": 0.5}))) == ["wait", "reveal"]
    assert list(map(str, misjudged(task, {"wait": 0.5, "reveal": 0.48}))) == ["reveal"]


@each
def test_a_fresh_hint_finds_the_right_moves_best_and_the_others_clearly_worse(name):
    task = ChoiceTask.named(name, "en")
    ranked = advise(task.view, measured()["seed"] + 1, 4000 * len(task.offered), task.offered)
    assert task.accepts(ranked[0].move)
    assert misjudged(task, {str(advice.move): advice.win.mean for advice in ranked}) == []


def test_the_stored_figures_are_those_of_today_s_hints():
    task = ChoiceTask.named("choice-bluff", "en")
    for move in task.offered:
        (advice,) = advise(task.view, measured()["seed"], measured()["playouts"], [move])
        assert task.worth(move).chance == round(advice.win.mean, 3), "Run scripts/measure_choices.py"


@each
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_words_hold_no_chances_that_could_go_stale(name, lang):
    record = ChoiceTask.named(name, lang).model.record
    assert not re.search("%|per cent|prosent", " ".join([record.hint, *(note.text for note in record.notes)]))


def test_the_answers_vary():
    tasks = [ChoiceTask.named(name, "en") for name in names()]
    actions = {task.choice(task.model).action for task in tasks}
    assert actions >= {Action.WAIT, Action.REVEAL, Action.FRONT, Action.BACK, Action.STACK, Action.ELIMINATE}
