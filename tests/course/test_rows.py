from collections import Counter
from functools import cache

import pytest

import oriflamme as ori
from oriflamme.course import run_the_table
from oriflamme.course.run_the_table import ON_CARD, OVER, Row, RowAttempt
from oriflamme.engine.names import CARDS, EventKind, Rule
from oriflamme.engine.rules import STANDARD
from oriflamme.text import LANGUAGES
from tests.support import position, random_game, seeds

deal = cache(run_the_table.deal)


def row_of(*lines):
    return Row.last_of(position(*lines).record.history, "en")


def answers(row):
    return [(question.topic, *sorted(question.answer)) for question in row.questions]


def cards(view):
    return {card.number: card.points for stack in view.row for card in stack}


def check_the_books(row):
    """Someone who moves only what the answers say ends with the engine's table."""
    first, last = row.views[0], row.views[-1]
    scores, lying, acted = list(first.scores), cards(first), []
    for question in row.questions:
        tops = {f"at {n}": stack[0] for n, stack in enumerate(question.table.row, 1)}
        if question.topic == "next":
            assert (tuple(scores), lying.keys()) == (question.table.scores, cards(question.table).keys())
            acted += [tops[choice].number for choice in question.answer - {OVER}]
        elif question.answer == {ON_CARD}:
            lying[acted[-1]] += 1
        elif question.topic == "points":
            scores[question.player] += int(*question.answer)
        elif question.topic == "leaving":
            for choice in question.answer:
                del lying[tops[choice].number]
    assert tuple(scores) == last.scores
    assert {number: 0 if last.cards[number].face_up else points for number, points in lying.items()} == cards(last)
    turns = (EventKind.DEPOSIT, EventKind.TURN, EventKind.FIRE)
    assert acted == [event.card for view in row.views[1:] for event in view.events if event.kind in turns]
    assert answers(row)[-2] == ("next", OVER)
    assert row.questions[-1].answer == {f"player {player}" for player in last.winners or [last.first_player]}


@pytest.mark.parametrize("seed", seeds(10, quick=[0]))
def test_the_answers_of_fresh_rows_add_up_to_the_engine_s_table(seed):
    for index in range(5):
        check_the_books(deal(seed, index, "en"))


@pytest.mark.slow
def test_so_do_those_of_any_row_in_a_random_game():
    for seed in range(30):
        history = random_game(seed).record.history
        ends = [step for step in history.steps if step.events[0].kind in (EventKind.NEW_ROUND, EventKind.END)]
        assert len(ends) == STANDARD.rounds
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
    assert all(any(question.topic == "leaving" and question.answer for question in row.questions) for row in dealt)
    assert {rule for row in dealt for question in row.questions for rule in question.why.rules} >= {
        Rule.SPY, Rule.HEIR, Rule.SHAPESHIFTER, Rule.LORD, Rule.ROYAL_DECREE, Rule.AMBUSH, Rule.CONSPIRACY, Rule.UNCOVER
    }  # fmt: skip
    assert len({tuple(answers(row)) for row in dealt}) == len(dealt)


def test_a_seed_deals_the_same_row_in_each_language():
    assert len({tuple(answers(run_the_table.deal(0, 0, lang))) for lang in LANGUAGES}) == 1


def test_a_turn_s_calls_are_those_of_the_rules():
    row = row_of("row 1: Red, Soldier down 2, Lord up", "row 2: Blue, Ambush down 3", "Red: reveal", "Red: eliminate 2")
    assert answers(row) == [
        *(("next", "at 1"), ("points", "3"), ("points", "4"), ("leaving", "at 1", "at 2")),
        *(("next", "at 1"), ("points", "1")),
        *(("next", OVER), ("winner", "player 0")),
    ]
    assert row.questions[1].story == "Red reveals the Soldier at 1. It attacks Blue's Ambush at 2."
    assert row.questions[4].why.text == "Red's Lord is uncovered and is resolved at once."
    assert [e.card for e in row.questions[4].table.events if e.kind in (EventKind.ELIMINATE, EventKind.DISCARD)] == [1]
    assert row.questions[4].why.rulings == {Rule.UNCOVER}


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
        questions = row_of(*(line.format(kind) for line in lines)).questions
        asked.append([(question.text, question.choices) for question in questions[:-2]])
    assert asked[0] == asked[1]


def test_no_table_that_is_asked_about_shows_what_is_asked():
    for row in (*run_the_table.course("en"), *(deal(0, index, "en") for index in range(5))):
        for question in row.questions:
            table = question.table
            assert (table.to_move, table.ability, table.legal_moves, table.winners) == (None, None, (), ())
            assert not any(table.hands)
            assert table.round == row.views[0].round
            if question.topic == "next":
                assert table.resolving is None
                assert "is uncovered" not in question.story
                before = table
            else:
                assert (table.events, table.scores, cards(table)) == ((), before.scores, cards(before))


def test_every_wrong_answer_stops_the_run_at_once_and_is_explained():
    for row in (*run_the_table.course("en"), deal(0, 0, "en")):
        for at, question in enumerate(row.questions):
            near = [
                question.answer ^ {choice} if question.several else frozenset([choice]) for choice in question.choices
            ]
            assert question.why.text and question.why.rules
            for chosen in {*near, question.answer}:
                run = RowAttempt(row, at)
                run.answer(chosen)
                assert (run.at, run.slipped) == ((at + 1, False) if chosen == question.answer else (at, True))
            run = RowAttempt(row, at, slipped=True)
            run.go_on()
            assert run.at > at
            assert run.at == at + 1 if question.topic == "next" else run.is_over or run.question.topic == "next"


def test_neither_chance_nor_one_favourite_answer_gets_far():
    for row in (*run_the_table.course("en"), *(deal(0, index, "en") for index in range(5))):
        chance = 1.0
        for question in row.questions:
            chance /= 2 ** len(question.choices) if question.several else len(question.choices)
        assert chance < 1e-8
        for topic in ("next", "points"):
            places = Counter(
                list(question.choices).index(*question.answer) for question in row.questions if question.topic == topic
            )
            assert len(places) > 1


def test_the_course_meets_what_a_first_evening_argues_over():
    course = run_the_table.course("en")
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
    assert [row.questions[-1].topic for row in course] == ["first", "first", "winner"]
    assert {row.views[0].spear for row in course} == {"left", "right"}
    assert sum(len(row.questions) for row in course) <= 50
    for row in course:
        check_the_books(row)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_family_s_cards_fit_the_round_of_a_course_row(number):
    view = ori.example(f"lessons/table-{number}").view("all", 0)
    for player in range(len(view.players)):
        lying = [card.kind for stack in view.row for card in stack if card.owner == player]
        assert len({*lying, *view.discards[player]} & set(CARDS)) == view.round
        assert view.hand_sizes[player] == STANDARD.hand - view.round
    assert all(sum(card.points for card in stack) < view.round for stack in view.row)
