"""`explain`, for each rule and for cards that meet."""

import re
from itertools import combinations_with_replacement

import pytest

import oriflamme as ori
from oriflamme.course import rule_search
from oriflamme.engine.names import CARDS, Card, EventKind, Phase, Rule
from oriflamme.text import LANGUAGES, say
from oriflamme.text.narration import rules_of
from tests.support import ROOT, random_rules, swept

HOUSE = "revised, rounds 4, hand 5, wait 2, eliminate 0, heir 5, lord 3, spy 2, ambush 7, conspiracy 3"
RULES = ["2019", HOUSE, *map(swept, ["revised", "rounds 1", "rounds 10, wait 0, spy 0, conspiracy 0"])]
RULES += [swept(str(random_rules(seed))) for seed in range(3)]
# What must have happened, by the words of an example's title.
TITLED = {
    "eliminates": EventKind.ELIMINATE,
    "springs": EventKind.DISCARD,
    "copies": EventKind.COPY,
    "can't copy": EventKind.NOTHING,
    "is blocked": EventKind.NOTHING,
    "count": EventKind.PAY,
    "picks": EventKind.STEAL,
    "another turn": EventKind.MOVE,
    "miss its turn": EventKind.MOVE,
    "from under": EventKind.UNCOVER,
}


def resolution(game):
    return [view for step in range(1, game.steps) if (view := game.view("all", step)).phase is Phase.RESOLUTION]


@pytest.mark.parametrize("rules", RULES)
def test_every_rule_has_examples_that_cite_it_under_the_rules_in_force(rules):
    in_force = ori.Rules(rules)
    needs_two_rounds = {Rule.FIRST_PLAYER, Rule.STACK, Rule.COVERED} if in_force.rounds == 1 else set()
    for rule in set(Rule) - needs_two_rounds:
        examples = ori.explain(str(rule), rules=rules).examples
        assert examples, rule
        for game in examples:
            assert game.rules == (ori.Rules("revised", **in_force.changes) if rule is Rule.REVISED else in_force)
            assert any(rule in rules_of(game.view("all", step)) for step in range(game.steps))


def test_a_rule_shows_its_text_ruling_and_source_with_the_numbers_in_force():
    told = ori.explain("Spy", rules="spy 3")
    assert "takes 3 points" in str(told) and "ruling" not in str(told)
    for shown in (repr(told), told._repr_html_()):
        assert all(part in shown for part in ("takes 3 points", "Our ruling:", "no more than", "rulebook of 2019"))
    assert str(ori.explain("Soldier", lang="fi")) == "Sotilas (Soldier) tappaa viereisen kortin."


def test_an_example_loses_a_title_that_house_rules_make_false():
    assert ori.explain("Conspiracy", rules="heir 5").examples[0].title == "Three points on a Conspiracy pay six"
    (tripled,) = ori.explain("Conspiracy", rules="conspiracy 3").examples
    assert (tripled.title, max(tripled.scores.values())) == ("", 10)


def test_the_sources_are_those_of_the_manual():
    listed = re.findall(r"^\| `([a-z-]+)` \|.*\| ([GB, ]+) \|$", (ROOT / "docs/rules.md").read_text("utf-8"), re.M)
    assert len(listed) == 19
    for name, letters in listed:
        source = ori.explain(name).source
        assert ("quick guide" in source, "rulebook" in source) == ("G" in letters, "B" in letters), name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_name_is_read_in_any_language_and_letter_case(lang):
    for rule in Rule:
        name = say(f"rule.{rule}.name", lang)
        assert {ori.explain(typed).rule for typed in (name.upper(), name.lower(), str(rule))} == {rule}
    for card in CARDS:
        name = say(f"rule.{card.rule}.name", lang)
        assert ori.explain(name.upper(), str(card.rule), card).cards == (card,) * 3
        assert rule_search.cards_in(f"Can my {name} do that?") == [card]


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["Solder"], 'is no rule or card.*Did you mean "soldier"'),
        ([None], "is no rule or card"),
        (["x" * 100_000], "is no rule or card"),
        (["Heir", "stack"], '"stack" is no card'),
        (["Heir"] * 4, "At most 3 cards"),
    ],
)
def test_other_names_are_refused(names, said):
    with pytest.raises(ori.OriflammeError, match=said):
        ori.explain(*names)


def what_happens(game):
    """Without the players' colours and the cards' places. Cards are numbered as they come up."""
    happenings, numbers = [], {}
    for view in resolution(game):
        for event in view.events:
            cards = [view.cards[number] for number in (event.card, event.other) if number >= 0]
            who = [(numbers.setdefault(c.number, len(numbers)), c.kind, c.owner == event.player) for c in cards]
            happenings.append((event.kind, event.rule, event.amount, *who))
    faces = [(card.kind, card.face_up, depth) for stack in game.view("all", 0).row for depth, card in enumerate(stack)]
    cards = game.view("all", 0).cards
    families = frozenset(frozenset(other.kind for other in cards if other.owner == card.owner) for card in cards)
    return tuple(happenings), frozenset(faces), families


@pytest.mark.parametrize("rules", RULES)
def test_every_pair_has_legal_examples_that_show_its_cards_and_differ(rules):
    check_every_meeting(2, rules)


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ["2019", HOUSE])
def test_every_triple_has_legal_examples_that_show_its_cards_and_differ(rules):
    check_every_meeting(3, rules)


def check_every_meeting(count, rules):
    for cards in combinations_with_replacement(CARDS, count):
        told = ori.explain(*cards, rules=rules)
        examples = told.examples
        assert 1 <= len(examples) <= 6
        assert len({game.title for game in examples}) == len(set(map(what_happens, examples))) == len(examples), cards
        for game in examples:
            read = ori.loads(game.dumps())
            assert (read, read.rules) == (game, ori.Rules(rules))
            assert sorted(card.kind for card in game.view("all", 0).cards) == list(cards)
            assert told.apart or all(str(card) in game.title for card in cards), game.title
            happened = {event.kind for view in resolution(game) for event in view.events}
            assert all(kind in happened for words, kind in TITLED.items() if words in game.title), game.title
        finnish = ori.explain(*reversed(cards), rules=rules, lang="fi")
        assert [game.record.history.entries for game in finnish.examples] == [
            g.record.history.entries for g in examples
        ]
        assert "Punai" in str(finnish) and "Red" not in str(finnish)


def test_the_pairs_that_do_not_affect_each_other_say_so():
    pairs = combinations_with_replacement(CARDS, 2)
    apart = {pair for pair in pairs if "don't affect each other" in str(ori.explain(*pair))}
    idle = (Card.AMBUSH, Card.CONSPIRACY)
    beside_idle = {(card, other) for card in (Card.HEIR, Card.SHAPESHIFTER, *idle) for other in idle if card <= other}
    assert apart == beside_idle | {(Card.LORD, Card.LORD)}
    assert str(ori.explain("Heir", "Heir", "Ambush")).startswith("The Ambush has no effect on the other cards")


@pytest.mark.parametrize(
    ("cards", "rules", "index", "said", "gains"),
    [
        ("Shapeshifter Soldier Ambush", "2019", 0, "The attacking Shapeshifter is discarded.", [0, 1, 4]),
        ("Shapeshifter Soldier Ambush", "ambush 7", 0, "The Ambush springs: Red gains 7.", [0, 1, 7]),
        ("Soldier Ambush", "2019", 1, "eliminates its own family's Ambush", [0, 0, 2]),
        ("Soldier Ambush", "revised", 1, "doesn't spring on its own family", [0, 0, 1]),
        ("Heir Heir", "2019", 0, "gains nothing", [0, 0, 0]),
        ("Heir Shapeshifter", "2019", 0, "gains 2 as an Heir", [0, 2, 2]),
        ("Heir Shapeshifter Shapeshifter", "2019", 0, "Shapeshifter gains nothing", [0, 0, 2]),
        ("Heir Decree", "2019", 0, "moves Red's Heir", [0, 2, 4]),
        ("Spy Ambush", "2019", 0, "steals 1 point", [-1, 0, 1]),
        ("Assassination Conspiracy", "2019", 0, "The bank takes the 2 points", [0, 0, 3]),
        ("Shapeshifter Assassination", "2019", 0, "Shapeshifter has no target", [0, 0, 0]),
    ],
)
def test_the_usual_disputes_come_first(cards, rules, index, said, gains):
    told = ori.explain(*cards.split(), rules=rules)
    game = told.examples[index]
    assert said in " ".join(game.narrate("all")) and said in str(told)
    assert sorted(now - then for now, then in zip(game.view().scores, game.view(step=0).scores, strict=True)) == gains


def test_a_meeting_displays_each_example_and_each_cards_rule():
    told = ori.explain("Archer", "Ambush")
    html = told._repr_html_()
    assert html.count("<img") == len(told.examples) > 1
    for shown in (html, repr(told)):
        assert all(part in shown for part in ("The Ambush springs", "That may be the Archer itself", "Source:"))
