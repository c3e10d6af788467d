"""Tasks, questions, puzzles, games against bots, and reviews."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.engine.names import Rule
from oriflamme.text.narration import rules_of
from tests.support import random_game, redealt, shown, watched


def finish(window, *moves):
    for move in moves:
        window.click("play", move)
        window.step = -1
    return shown(window)


def test_a_task_says_whether_the_goal_was_met_and_why():
    task = ori.Task("conspiracy")
    assert "Gain 6 points this round" in shown(task)
    assert "Lost from your cards to the bank: 4" in finish(task, "wait")
    task.click("again")
    assert "Goal met!" in finish(task, "reveal")


def test_a_wrong_answer_plays_the_position_out_and_names_the_rule():
    quiz = ori.Quiz("lord", "archer")
    assert len(quiz.film["frames"]) == 1
    question = quiz.screen.question
    quiz.click("choose", min(set(question.choices) - question.answer))
    assert "The rule that you missed: Lord" in shown(quiz)
    assert "gains" in shown(quiz)
    quiz.click("next")
    for position in quiz.screen.question.answer:
        quiz.click("pick", f"at {position}")
    quiz.click("check")
    assert "You got 1 of 2 right" in shown(quiz)


def test_practice_shows_what_is_mastered():
    practice = ori.Practice(1)
    practice.click("only", only=str(Rule.HEIR.value))
    for _ in range(2):
        practice.click("choose", *practice.screen.question.answer)
        practice.click("next")
    assert "✓ Heir" in shown(practice)


def test_a_puzzle_names_the_slip_and_remembers_the_solved():
    puzzle = ori.Puzzle()
    assert 'slipped away with "Wait"' in finish(puzzle, "wait")
    puzzle.click("again")
    assert "Solved!" in finish(puzzle, "reveal")
    puzzle.click("next")
    assert "1. Cash in ✓" in shown(puzzle)


@pytest.mark.parametrize("rule", Rule, ids=str)
def test_the_reference_shows_each_rule_on_a_board(rule):
    book = ori.Reference(lang="fi")
    book.click("rule", rule=str(rule.value))
    game = book.screen.game
    assert rule in {cited for step in range(game.steps) for cited in rules_of(game.view("all", step))}


def deal(level="easy", guided="yes", opponents="2"):
    window = ori.Play(seed=5).window
    window.click("start", opponents=opponents, level=level, guided=guided)
    window.step = -1
    return window


@pytest.mark.parametrize(("level", "opponents"), [("easy", "2"), ("medium", "4"), ("hard", "3")])
def test_a_game_against_bots_is_saved_as_it_goes_and_never_sends_a_hidden_card(level, opponents):
    window, dice = deal(level, "no", opponents), random.Random(1)
    match = window.screen
    while (game := match.game).to_move:
        before = window.film
        match.game = ori.Game(replace(game.record, history=redealt(game, match.player, 1).record.history))
        window.refresh()
        assert window.film == before
        match.game = game
        finish(window, dice.choice(game.legal_moves))
        assert ori.load(match.saver.path) == match.game
    assert "Review my game" in shown(window)


def test_a_guided_game_explains_each_rule_once_when_it_first_comes_up():
    window = deal()
    while window.screen.game.to_move:
        finish(window, window.screen.game.legal_moves[-1])
    game, parts = window.screen.game, window.film["parts"]
    notes = ["".join(parts[i] for i in frame["options"]) for frame in window.film["frames"]]
    for step in range(game.steps):
        for rule in rules_of(game.view(0, step)):
            assert "".join(notes[: step + 1]).count(f'data-guide="{rule}"') == 1


def test_a_resumed_game_goes_on_as_the_first_would_have_and_undo_works_there():
    first = deal("medium")
    for _ in range(3):
        finish(first, first.screen.game.legal_moves[0])
    Path("copy.ori").write_text(first.screen.game.dumps())
    second = ori.Play().window
    second.click("open-file", path="copy.ori")
    move = first.screen.game.legal_moves[-1]
    second.click("undo")
    finish(second, second.screen.game.legal_moves[0], move)
    finish(first, move)
    assert ori.load("copy.ori") == first.screen.game


def test_a_costly_decision_is_retried_then_answered_then_played_out():
    review = ori.Review(random_game(6))
    window = review.window
    window.click("player", 0)
    assert review.canvas.figure.data[0].y
    window.click("retry", 0)
    assert "Better" not in shown(window)
    judgement = window.screen.judgement
    window.click("play", judgement.best.move)
    assert "as good as any" in shown(window)
    window.click("continuation")
    assert window.screen.game.view(0, window.step).move == judgement.best.move
    assert window.screen.game.phase == "over"


def test_a_watched_game_asks_what_the_player_held():
    game = random_game(6)
    window = ori.Review(watched(game)).window
    window.click("player", 0)
    asking = window.screen
    unnamed = asking._unnamed()
    window.click("start", **{f"card{number}": "10" for number in unnamed})
    assert "can't be judged without knowing your cards" in shown(window)
    window.click("back")
    window.click("hold", game.view(0).hands[0][0].value)
    window.click("start", **{f"card{number}": str(game.view(0).cards[number].kind.value) for number in unnamed})
    assert [item.verdict for item in window.screen.judgements] == ori.review(game, 0).verdict.tolist()
