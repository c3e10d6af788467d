"""What the course says of good play is what the bots' games show."""

import re
from collections import Counter

import pytest

import oriflamme as ori
from oriflamme.coach import beliefs
from oriflamme.coach.hints import advise
from oriflamme.course.choice_tasks import ChoiceTask, names
from oriflamme.course.drill import exhibition
from oriflamme.engine.names import EventKind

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


def test_the_card_misses_several_tasks_as_its_page_warns():
    tasks = [ChoiceTask.named(name, "en") for name in names()]
    moves = [(task, ori.bot("thumb", 0)(task.view)) for task in tasks]
    assert sum(move in task.offered and not task.accepts(move) for task, move in moves) >= 3


def shot(step):
    """An Archer's choice in the four-player game, after the note that asks why anyone would place a card at an end."""
    game = ori.example("games/four-players").at(step)
    view = game.view(game.to_move)
    assert (view.round, view.ability, game.view("all").row[-1][0].kind) == (3, ori.Card.ARCHER, ori.Card.AMBUSH)
    return game, view, beliefs.read(view)[-1].chances


def test_the_hint_keeps_yellow_s_archer_out_of_the_first_ambush():
    game, _, chances = shot(35)
    hint = ori.hint(game)
    assert next(iter(chances)) is ori.Card.AMBUSH
    assert list(map(str, hint.move)) == ["eliminate 1", "eliminate 7"]
    assert not hint.equal[1]
    assert "Ambush" in hint.reason[0]


def test_the_hint_names_the_second_ambush_as_the_fair_risk_that_the_note_calls_it():
    game, view, chances = shot(36)
    hint = ori.hint(game)
    assert "Green took a fair risk: about one such card in three" in ori.example("games/four-players").dumps()
    assert next(iter(chances)) is ori.Card.AMBUSH
    assert chances[ori.Card.AMBUSH] / beliefs.WHOLE == pytest.approx(1 / 3, abs=0.05)
    assert str(hint.move[0]) == "eliminate 5"
    assert re.search(r"risk is 3\d% that Red's face-down card at 5 is an Ambush", hint.reason[0])
    assert str(advise(beliefs.suppose(view, 5, ori.Card.AMBUSH), 0, 2000)[0].move) == "eliminate 1"
