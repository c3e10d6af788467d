"""What the course says of good play is what the bots' games show."""

import re
from collections import Counter

import pytest

import oriflamme as ori
from oriflamme.bots.players import facing
from oriflamme.coach import beliefs
from oriflamme.coach.hints import advise
from oriflamme.course import outline
from oriflamme.course.choice_tasks import ChoiceTask, names
from oriflamme.course.drill import exhibition
from oriflamme.engine.names import EventKind
from oriflamme.ui.learn.rules_of_thumb import EXCEPTIONS

pytestmark = pytest.mark.slow


def long_waiting(games):
    """The kinds of the cards that come to hold 3 points, in so many games of four `instinct`."""
    kinds = Counter()
    for seed in range(games):
        view = exhibition("instinct", seed, "en").view("all")
        waits = Counter(event.card for event in view.log if event.kind is EventKind.DEPOSIT)
        kinds.update(view.cards[card].kind for card, count in waits.items() if count >= 3)
    return kinds


def test_a_card_that_has_waited_for_long_is_a_conspiracy_over_twice_as_often_as_an_ambush():
    """Notebook 17 says so."""
    kinds = long_waiting(60)
    assert kinds.most_common(1)[0][0] is ori.Card.CONSPIRACY
    assert kinds[ori.Card.CONSPIRACY] > 2 * kinds[ori.Card.AMBUSH]


def test_the_bots_play_cards_in_the_rounds_that_the_drill_s_lesson_says():
    cards = ori.play_games(["instinct"] * 4, 1000, 1).cards
    early, late = ((cards["round"].between(*rounds)).groupby(cards.card, observed=True) for rounds in ((1, 3), (5, 6)))
    assert early.mean()[["Soldier", "Archer", "Conspiracy"]].min() > 2 / 3
    assert late.mean()[["Assassination", "Royal Decree"]].min() > 2 / 3


def test_where_the_rules_of_thumb_miss_a_task_the_card_has_an_exception_that_names_its_lesson():
    tasks = [ChoiceTask.named(name, "en") for name in names()]
    moves = [(task, ori.bot("thumb", 0)(task.view)) for task in tasks]
    missed = {task.name for task, move in moves if move in task.offered and not task.accepts(move)}
    taught = {
        "late": {"choice-archer-in-sight"},
        "exposed": {"choice-strike-first", "choice-cover"},
        "ending": {"choice-last-card", "choice-last-arrow", "choice-last-turn"},
    }
    assert tuple(taught) == EXCEPTIONS and missed == set().union(*taught.values())
    for theme, cases in taught.items():
        assert set(map(outline.task_key, cases)) <= {part.key for part in outline.lesson_on(theme, "en").parts}


@pytest.mark.parametrize("step", [35, 36])
def test_among_strong_players_a_card_placed_before_an_archer_is_the_risk_that_the_note_calls_it(step):
    game = ori.example("games/four-players")
    assert "Among strong players, about one such card in three is a trap." in game.dumps()
    game = game.at(step)
    view = facing(game.view(game.to_move), "instinct")
    assert (view.round, view.ability, game.view("all").row[-1][0].kind) == (3, ori.Card.ARCHER, ori.Card.AMBUSH)
    assert beliefs.read(view)[-1].chances[ori.Card.AMBUSH] / beliefs.WHOLE == pytest.approx(1 / 3, abs=0.07)
    assert re.search(r"Ambush \(\d\d%\)", ori.hint(view).reason[0])
    assert str(advise(beliefs.suppose(view, len(view.row), ori.Card.AMBUSH), 0, 2000)[0].move) == "eliminate 1"
