"""Every card has all its parts, and one that lacks a part fails rather than passing for another."""

from dataclasses import replace

import pytest

from oriflamme.course import questions
from oriflamme.drawing import art
from oriflamme.engine import abilities, ledger, turns
from oriflamme.engine.events import Event
from oriflamme.engine.names import CARDS, FAMILY, NONE, Action, Card, EventKind, Rule, is_intrigue
from oriflamme.engine.state import MAX_CARDS
from oriflamme.text import LANGUAGES
from oriflamme.text.catalogue import catalogue
from oriflamme.text.narration import narrate
from tests.support import position

SOURCES = ("start", "collected", "conspiracy", "heir", "lord", "eliminate", "ambush", "spy", "robbed", "corrected")


def revealed(card):
    """The card is turned between two others and takes its last choice, if it has any."""
    game = position("row 1: Blue, Lord up", f"row 2: Red, {card} down 2", "row 3: Green, Heir down").play("reveal")
    return game.play(game.legal_moves[-1]) if game.to_move == "Red" else game


@pytest.mark.parametrize("card", CARDS, ids=str)
def test_a_card_has_its_ability_words_icon_and_questions(card):
    name = card.name.lower()
    assert getattr(abilities, name).__doc__
    assert hasattr(abilities, f"{name}_may_pick") == (abilities.action_of(card) != NONE)
    assert all(f"rule.{card.rule}.short" in catalogue(lang) for lang in LANGUAGES)
    assert art.icon(card, 0, 0, 24, "red") != art.icon(Card.UNKNOWN, 0, 0, 24, "red")
    assert card.rule in questions.RULES


@pytest.mark.parametrize("card", CARDS, ids=str)
def test_a_card_is_told_and_booked_and_leaves_only_if_it_is_an_intrigue(card):
    game = revealed(card)
    view = game.view("all")
    assert card.rule in {event.rule for event in view.log}
    assert all(all(game.narrate("all", lang)) for lang in LANGUAGES)
    own = [change for change in ledger.changes(view.log) if change.player == 0]
    assert sum(change.points for change in own) == view.scores[0]
    assert {change.source for change in own} <= set(SOURCES)
    assert (card in view.discards[0]) == is_intrigue(card)


@pytest.mark.parametrize("card", CARDS, ids=str)
def test_a_card_that_refuses_a_target_says_why(card):
    state = position("row 1: Blue, Lord up", "row 2: Red, ? down", "row 3: Green, Heir up").record.history.state
    refuses = abilities.action_of(card) != NONE and not all(
        abilities.may_pick(state, card, target) for target in range(3)
    )
    assert (f"error.target-{card.rule}" in catalogue("en")) == refuses


def test_every_source_of_points_has_its_words():
    assert {f"source.{source}" for source in SOURCES} == {k for k in catalogue("en") if k.startswith("source.")}


def test_a_hidden_card_is_not_known_to_be_an_intrigue():
    assert not is_intrigue(Card.UNKNOWN)


def test_the_largest_move_survives_packing():
    for move in ((Action.MOVE, MAX_CARDS - 1, MAX_CARDS - 1), (Action.STACK, FAMILY, MAX_CARDS - 1)):
        assert turns.decode(turns.encode(*move)) == move
    assert turns.encode(max(Action), MAX_CARDS - 1, MAX_CARDS - 1) < 1 << 16  # The search's keys leave it 16 bits.


def test_a_card_without_a_case_is_not_played():
    state = position("row 1: Red, Spy down").record.history.state.copy()
    state.kind[0] = Card.UNKNOWN
    with pytest.raises(NotImplementedError, match="action_of"):
        abilities.action_of(Card.UNKNOWN)
    with pytest.raises(NotImplementedError, match="may_pick"):
        abilities.may_pick(state, Card.UNKNOWN, 0)
    with pytest.raises(NotImplementedError, match="use"):
        abilities.use(state, NONE, NONE)


@pytest.mark.parametrize("kind", [EventKind.PAY, EventKind.LOSE, EventKind.NOTHING, EventKind.DISCARD], ids=repr)
def test_an_event_without_a_sentence_is_not_told_as_another(kind):
    view = replace(revealed(Card.HEIR).view(), events=(Event(kind, Rule.SOLDIER, 6, 0, 1, amount=1),))
    with pytest.raises((NotImplementedError, KeyError), match=r"(?i)soldier"):
        narrate(view, "en")


@pytest.mark.parametrize("kind", [EventKind.PAY, EventKind.STEAL, EventKind.COLLECT, EventKind.LOSE], ids=repr)
def test_points_without_a_place_in_the_ledger_are_not_booked_as_others(kind):
    event = Event(kind, Rule.SOLDIER, 6, 0, 1, amount=1)
    with pytest.raises(KeyError, match="SOLDIER"):
        ledger.fate(event) if kind in (EventKind.COLLECT, EventKind.LOSE) else list(ledger.changes([event]))
