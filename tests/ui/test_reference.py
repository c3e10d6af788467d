"""The reference's search box and its cards."""

import pytest

import oriflamme as ori
from tests.support import AWKWARD
from tests.ui.user import User

SETTLED = "The Ambush springs: Red gains 4. The attacking Shapeshifter is discarded."


def kinds(user):
    return sorted(str(card.kind) for card in user.game.view("all", 0).cards)


def test_cards_are_picked_and_taken_back_and_a_fourth_starts_afresh():
    user = User(ori.Reference()).press("Shapeshifter")
    assert "It keeps its name" in user.text
    assert SETTLED in user.press("Soldier", "Ambush").text
    assert "its own family's Ambush. The bank" in user.fill("example", 1).text
    assert kinds(user.click("drop", "0")) == ["Ambush", "Soldier"]
    assert kinds(user.press("Spy", "Heir", "Heir")) == ["Heir", "Heir"]
    assert "Among tied players" in user.fill("rule", "tie").text


@pytest.mark.parametrize(
    ("lang", "typed", "said"),
    [
        ("en", "my Shapeshifter copies a soldier beside an AMBUSH", SETTLED),
        ("en", "Muodonmuuttajani kopioi sotilaan väijytyksen vieressä", SETTLED),
        ("en", "tasapeli", "Among tied players"),
        ("en", "who is the oldest?", "The oldest player starts"),
        ("fi", "pinoaminen", "Kierroksesta 2 alkaen"),
        ("fi", "lordin", "tuottaa 1 pisteen ja lisäksi"),
        ("en", "xyzzy", "No rule has those words"),
    ],
)
def test_a_search_finds_cards_names_and_words(lang, typed, said):
    assert said in User(ori.Reference(lang=lang)).fill("search", typed).text


def test_a_search_lists_the_rules_that_it_finds():
    user = User(ori.Reference()).fill("search", "covered")
    assert "A covered card keeps its face" in user.text
    assert "Among tied players" in user.press("Ties").text


@pytest.mark.parametrize("typed", AWKWARD)
def test_what_is_typed_stays_text(typed):
    assert User(ori.Reference()).fill("search", typed).rendered.values["search"] == typed.strip()[:200]


def test_the_texts_and_examples_follow_the_rules_in_force():
    user = User(ori.Reference("Väijytys", rules="ambush 7"))
    assert "pays its owner 7" in user.text
    assert "Blue gains 7" in user.press("Soldier", "Ambush").text
    assert "doesn't spring on its own family" in user.fill("rules", "revised").fill("example", 1).text
    assert "From round 2" in user.fill("rule-rounds", 1).fill("rule", "stack").text
