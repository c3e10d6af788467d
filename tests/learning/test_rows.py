from collections import Counter
from functools import cache

import pytest

import oriflamme as ori
from oriflamme.engine.names import CARDS, HAND, ROUNDS, EventKind, Rule
from oriflamme.learning import rows
from oriflamme.learning.calls import ON_CARD, OVER
from oriflamme.learning.rows import Row, Run
from oriflamme.text import LANGUAGES
from tests.support import position, random_game, seeds

deal = cache(rows.deal)


def row_of(*lines):
    return Row.last_of(position(*lines).record.history, "en")


def answers(row):
    return [(call.topic, *sorted(call.answer)) for call in row.calls]


def cards(view):
    return {card.number: card.points for stack in view.row for card in stack}


def check_the_books(row):
    """Someone who moves only what the answers say ends with the engine's table."""
    first, last = row.views[0], row.views[-1]
    scores, lying, acted = list(first.scores), cards(first), []
    for call in row.calls:
        tops = {f"at {n}": stack[0] for n, stack in enumerate(call.table.row, 1)}
        if call.topic == "next":
            assert (tuple(scores), lying.keys()) == (call.table.scores, cards(call.table).keys())
            acted += [tops[choice].number for choice in call.answer - {OVER}]
        elif call.answer == {ON_CARD}:
            lying[acted[-1]] += 1
        elif call.topic == "points":
            scores[call.player] += int(*call.answer)
        elif call.topic == "leaving":
            for choice in call.answer:
                del lying[tops[choice].number]
    assert tuple(scores) == last.scores
    assert {number: 0 if last.cards[number].face_up else points for number, points in lying.items()} == cards(last)
    turns = (EventKind.DEPOSIT, EventKind.TURN, EventKind.FIRE)
    assert acted == [event.card for view in row.views[1:] for event in view.events if event.kind in turns]
    assert answers(row)[-2] == ("next", OVER)
    assert row.calls[-1].answer == {f"player {player}" for player in last.winners or [last.first_player]}


@pytest.mark.parametrize("seed", seeds(10, quick=[0]))
def test_the_answers_of_fresh_rows_add_up_to_the_engine_s_table(seed):
    for index in range(5):
        check_the_books(deal(seed, index, "en"))


@pytest.mark.slow
def test_so_do_those_of_any_row_in_a_random_game():
    for seed in range(30):
        history = random_game(seed).record.history
        ends = [step for step in history.steps if step.events[0].kind in (EventKind.NEW_ROUND, EventKind.END)]
        assert len(ends) == ROUNDS
        for end in ends:
            check_the_books(Row.last_of(history.until(end.entries), LANGUAGES[seed % len(LANGUAGES)]))


@pytest.mark.slow
def test_fresh_rows_are_short_and_varied():
    dealt = [deal(seed, index, "en") for seed in range(10) for index in range(5)]
    starts = [row.views[0] for row in dealt]
    assert {len(view.players) for view in starts} == {3, 4, 5}
    assert {view.round for view in starts} == {2, 3, 4, 5, 6}
    assert {view.spear for view in starts} == {"left", "right"}
    assert all(4 <= len(view.row) <= 8 for view in starts)
    assert all(any(call.topic == "leaving" and call.answer for call in row.calls) for row in dealt)
    assert {rule for row in dealt for call in row.calls for rule in call.why.rules} >= {
        Rule.SPY, Rule.HEIR, Rule.SHAPESHIFTER, Rule.LORD, Rule.ROYAL_DECREE, Rule.AMBUSH, Rule.CONSPIRACY, Rule.UNCOVER
    }  # fmt: skip
    assert len({tuple(answers(row)) for row in dealt}) == len(dealt)


def test_a_seed_deals_the_same_row_in_each_language():
    assert len({tuple(answers(rows.deal(0, 0, lang))) for lang in LANGUAGES}) == 1


def test_a_turn_s_calls_are_those_of_the_rules():
    row = row_of("row 1: Red, Soldier down 2, Lord up", "row 2: Blue, Ambush down 3", "Red: reveal", "Red: eliminate 2")
    assert answers(row) == [
        *(("next", "at 1"), ("points", "3"), ("points", "4"), ("leaving", "at 1", "at 2")),
        *(("next", "at 1"), ("points", "1")),
        *(("next", OVER), ("winner", "player 0")),
    ]
    assert row.calls[1].story == "Red reveals the Soldier at 1. It attacks Blue's Ambush at 2."
    assert row.calls[4].why.text == "Red's Lord is uncovered and is resolved at once."
    assert [e.card for e in row.calls[4].table.events if e.kind in (EventKind.ELIMINATE, EventKind.DISCARD)] == [1]
    assert row.calls[4].why.rulings == {Rule.UNCOVER}


@pytest.mark.parametrize(
    "lines",
    [
        ("row 1: Red, Soldier up", "row 2: Blue, {} down", "Red: eliminate 2"),
        ("row 1: Red, {} down 1", "Red: reveal"),
    ],
)
def test_being_asked_tells_nothing_of_the_answer(lines):
    asked = []
    for kind in ("Ambush", "Lord"):
        calls = row_of(*(line.format(kind) for line in lines)).calls
        asked.append([(call.question, call.choices) for call in calls[:-2]])
    assert asked[0] == asked[1]


def test_no_table_that_is_asked_about_shows_what_is_asked():
    for row in (*rows.course("en"), *(deal(0, index, "en") for index in range(5))):
        for call in row.calls:
            table = call.table
            assert (table.to_move, table.ability, table.legal_moves, table.winners) == (None, None, (), ())
            assert not any(table.hands)
            assert table.round == row.views[0].round
            if call.topic == "next":
                assert table.resolving is None
                assert "is uncovered" not in call.story
                before = table
            else:
                assert (table.events, table.scores, cards(table)) == ((), before.scores, cards(before))


def test_every_wrong_answer_stops_the_run_at_once_and_is_explained():
    for row in (*rows.course("en"), deal(0, 0, "en")):
        for at, call in enumerate(row.calls):
            near = [call.answer ^ {choice} if call.several else frozenset([choice]) for choice in call.choices]
            assert call.why.text and call.why.rules
            for chosen in {*near, call.answer}:
                run = Run(row, at)
                run.answer(chosen)
                assert (run.at, run.slipped) == ((at + 1, False) if chosen == call.answer else (at, True))
            run = Run(row, at, slipped=True)
            run.go_on()
            assert run.at > at
            assert run.at == at + 1 if call.topic == "next" else run.is_over or run.call.topic == "next"


def test_neither_chance_nor_one_favourite_answer_gets_far():
    for row in (*rows.course("en"), *(deal(0, index, "en") for index in range(5))):
        chance = 1.0
        for call in row.calls:
            chance /= 2 ** len(call.choices) if call.several else len(call.choices)
        assert chance < 1e-8
        for topic in ("next", "points"):
            places = Counter(list(call.choices).index(*call.answer) for call in row.calls if call.topic == topic)
            assert len(places) > 1


def test_the_course_meets_what_a_first_evening_argues_over():
    course = rows.course("en")
    met = {(event.kind, event.rule) for row in course for view in row.views for event in view.events}
    assert met >= {
        (EventKind.DEPOSIT, Rule.WAIT),
        (EventKind.COLLECT, Rule.REVEAL),
        (EventKind.UNCOVER, Rule.UNCOVER),
        (EventKind.DISCARD, Rule.AMBUSH),
        (EventKind.NOTHING, Rule.HEIR),
        (EventKind.PAY, Rule.LORD),
        (EventKind.STEAL, Rule.SPY),
        (EventKind.COPY, Rule.SHAPESHIFTER),
        (EventKind.PAY, Rule.CONSPIRACY),
        (EventKind.MOVE, Rule.ROYAL_DECREE),
        (EventKind.END, Rule.TIE),
    }
    assert [row.calls[-1].topic for row in course] == ["first", "first", "winner"]
    assert {row.views[0].spear for row in course} == {"left", "right"}
    assert sum(len(row.calls) for row in course) <= 50
    for row in course:
        check_the_books(row)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_family_s_cards_fit_the_round_of_a_course_row(number):
    view = ori.example(f"lessons/table-{number}").view("all", 0)
    for player in range(len(view.players)):
        lying = [card.kind for stack in view.row for card in stack if card.owner == player]
        assert len({*lying, *view.discards[player]} & set(CARDS)) == view.round
        assert view.hand_sizes[player] == HAND - view.round
    assert all(sum(card.points for card in stack) < view.round for stack in view.row)
