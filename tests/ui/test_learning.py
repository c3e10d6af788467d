"""Tasks, questions, puzzles and games against bots."""

import random
import re
from base64 import b64decode
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.course import outline
from oriflamme.course.goal_tasks import LEARNER, GoalTask
from oriflamme.course.progress import Achieved, ProgressFile
from oriflamme.engine.names import Rule
from oriflamme.jupyter.folder import Folder
from oriflamme.text import say
from oriflamme.text.narration import rules_of
from oriflamme.ui.learn.play import ROOM, known_rules
from tests.support import GOAL_TASKS, position
from tests.ui.user import User


def test_a_task_says_whether_the_goal_was_met_and_why():
    user = User(ori.Task("conspiracy"))
    assert "Gain 6 points this round" in user.text
    assert "Lost from your cards to the bank: 4" in user.moves("wait").text
    assert "Goal met!" in user.press("Try again").moves("reveal").text


@pytest.mark.parametrize("name", GOAL_TASKS)
@pytest.mark.slow
def test_a_task_s_answer_can_be_given_by_its_buttons(name):
    task, user = GoalTask.named(name, "en"), User(ori.Task(name)).go(-1)
    user.moves(*(step.move for step in task.model.record.history.steps if step.move and step.mover == LEARNER))
    assert "Goal met!" in user.text
    assert task.lesson in user.text


def test_a_wrong_answer_plays_the_position_out_and_names_the_rule():
    user = User(quiz := ori.Quiz("lord", "archer"))
    assert len(user.frames) == 1
    question = quiz.controller.screen.question
    user.press(str(min(set(question.choices) - question.answer)))
    assert "The rule that you missed: Lord" in user.text
    assert "gains" in user.text
    user.press("Next question").pick(*(f"at {position}" for position in quiz.controller.screen.question.answer))
    assert "You got 1 of 2 right" in user.press("Check").text


@pytest.mark.parametrize("rule", ["lord", "shapeshifter", "uncover", "tie"])
@pytest.mark.slow
def test_a_standing_question_has_no_marks_of_the_move_before(rule):
    marks = re.compile(r"ori-(acting|arrow|gone|fly)|>[+\u2212]\d+<")
    before = []
    for seed in range(4):
        user = User(quiz := ori.Quiz(rule, seed=seed))
        stored = b64decode(re.search('base64,([^"]*)', quiz.controller.screen.stored())[1]).decode()
        assert not marks.search(user.html + stored)
        before.append(marks.search(user.frames[0]["board"]))
    assert any(before)


def test_a_covered_card_is_answered_by_a_click_on_it():
    for seed in range(4):
        user = User(quiz := ori.Quiz("uncover", seed=seed))
        question = quiz.controller.screen.question
        assert "Right: " in user.pick(f"covered {question.views[0].position_of(*question.answer)}").text


def test_a_click_on_a_covered_card_picks_its_position():
    users = (User(ori.Quiz("stack", seed=seed)) for seed in range(20))
    user, click = next((user, pick) for user in users for pick in user.rendered.picks if pick.startswith("covered"))
    assert re.findall(r'aria-pressed="true"[^>]*>(\d+)<', user.pick(click).html) == click.split()[1:]


def test_a_puzzle_names_the_slip_and_remembers_the_solved():
    user = User(ori.Puzzle())
    assert 'slipped away with "Wait"' in user.moves("wait").text
    assert "Solved!" in user.press("Try again").moves("reveal").text
    assert "1. Cash in ✓" in user.press("Next puzzle").text


def test_the_reference_shows_each_rule_on_a_board():
    user = User(ori.Reference(lang="fi"))
    for rule in Rule:
        game = user.fill("rule", rule).game
        assert rule in {cited for step in (user.step, user.step + 1) for cited in rules_of(game.view("all", step))}


def deal(level="beginner", guided="yes", opponents="2"):
    user = User(ori.Play(seed=5)).fill("seat2", level).fill("seat3", level).fill("seats", int(opponents) + 1)
    return user.fill("guided", guided).press("Deal").go(-1)


def saved():
    (path,) = Path("my-games").iterdir()
    return path


@pytest.mark.parametrize(
    ("level", "opponents"),
    [
        ("beginner", "2"),
        *(pytest.param(*game, marks=pytest.mark.slow) for game in (("thumb", "4"), ("instinct", "2"), ("master", "3"))),
    ],
)
def test_a_game_against_bots_is_saved_as_it_goes(level, opponents):
    user, dice = deal(level, "no", opponents), random.Random(1)
    while user.game.to_move:
        assert user.moves(dice.choice(user.game.legal_moves)).game == ori.load(saved())
    assert user.can("Review my game")
    assert [bot for _, bot in user.game.record.bots] == [level] * int(opponents)


def recited(user):
    """The rules at each step."""
    return [re.findall('data-guide="([^"]*)"', frame["notes"]) for frame in user.frames]


def played_out(user):
    while user.game.to_move:
        user.moves(user.game.legal_moves[-1])
    return user


@pytest.mark.slow
def test_a_guided_game_explains_each_rule_once_as_soon_as_there_is_room_and_goes_on_when_resumed():
    deal().moves(ori.load(saved()).legal_moves[-1])
    user = played_out(User(ori.Play()).press("Open"))
    guides, due = recited(user), set()
    for step, rules in enumerate(guides):
        assert len(rules) < 2 or sum(len(say(f"rule.{rule}.text", "en", rules=ori.Rules())) for rule in rules) <= ROOM
        assert bool(rules) == user.frames[step]["pause"]
        due |= set(map(str, rules_of(user.game.view(0, step))))
        assert rules or user.game.view(0, step).to_move == 0 or due <= set(chain(*guides[:step]))
    assert set(Counter(chain(*guides)).values()) == {1}
    assert due <= set(chain(*guides))
    assert "guided" not in "".join(User(ori.Stepper(saved(), "all")).text)


def test_a_guided_game_skips_what_was_shown_known_before_it_began():
    first = deal()
    before, progress_file = recited(first), ProgressFile(Folder())
    assert "place" in before[0]
    progress_file.tick("task/place", [Rule.PLACE])
    assert recited(first.moves(first.game.legal_moves[0]))[: len(before)] == before
    assert "place" not in recited(deal())[0]


def test_known_rules_are_those_of_met_tasks_right_answers_and_a_finished_lesson_s_set_up():
    def known(**achieved):
        return set(map(str, known_rules(Achieved(**achieved), "en")))

    assert known(known={"heir"}, streaks={"spy": 1, "lord": 0}) == {"heir", "spy"}
    assert known(done={"demonstration/watch-first-round"}) == set()
    set_up = {"goal", "players", "deal", "start-points", "round", "row"}
    assert known(done={"demonstration/watch-first-round", "quiz/first-player+spear"}) == set_up


@pytest.mark.slow
def test_a_guided_game_recites_nothing_after_the_whole_course():
    progress_file = ProgressFile(Folder())
    for lesson in outline.lessons("en").values():
        for part in lesson.parts:
            progress_file.tick(part.key, part.rules)
    assert not any(recited(played_out(deal())))


def test_a_resumed_game_goes_on_as_the_first_would_have_and_undo_is_saved():
    first = deal("thumb")
    games = [first.game] + [first.moves(first.game.legal_moves[0]).game for _ in range(3)]
    second = User(ori.Play()).press("Open", "Undo", "Undo")
    assert ori.load(saved()) == second.game == games[1]
    assert second.moves(games[1].legal_moves[0]).game == games[2]


def test_the_guide_is_offered_until_a_game_is_finished_or_played_without_it():
    user = User(ori.Play(1)).press("Deal", "Leave the game")
    assert user.rendered.values["guided"] == "yes"
    Path("my-games/position.ori").write_text(ori.example("puzzles/01-cash-in").dumps())
    assert User(ori.Play(1)).rendered.values["path"].startswith("my-games/play-")
    user.fill("guided", "no").press("Deal", "Leave the game")
    assert User(ori.Play(1)).rendered.values["guided"] == "no"


def test_only_a_task_or_a_puzzle_takes_its_seat_back_after_presenting():
    for user in (User(ori.Task("place")), User(ori.Puzzle())):
        seat = user.session.seat
        assert user.press("Present").session.public
        assert user.press("Exit").session.seat == seat
    for user in (User(ori.Play(1)).press("Deal"), User(ori.Stepper(ori.example("games/three-players"), "all"))):
        assert user.press("Present", "Exit").session.public


@pytest.mark.parametrize("under", ["", ", Lord up"])
def test_a_decree_s_places_are_named_as_the_row_lies(under):
    rows = ["Red, Royal Decree down", f"Blue, Heir up{under}", "Green, Spy down", "Green, Soldier down"]
    game = position(*(f"row {n}: {row}" for n, row in enumerate(rows, 1))).play("reveal")
    for label, gap in (("To the front", 0), ("To between 3 and 4", 3), ("To the back", 4)):
        by_button, by_board = (User(ori.Stepper(game, "all", -1)).pick("at 2") for _ in range(2))
        assert by_button.press(label).game == by_board.pick(f"gap {gap}").game != game


def answer_wrongly(user):
    question = user.widget.controller.screen.question
    user.click("choose", str(min(set(question.choices) - question.answer)))
    return user.press("Check") if question.several else user


def test_an_answer_in_positions_stands_under_the_board_that_was_asked_about():
    quizzes = (User(ori.Quiz("royal-decree", seed=seed)) for seed in range(20))
    user = next(user for user in quizzes if user.widget.controller.screen.question.several)
    row = re.findall('aria-label="(Round [^"]*)', user.html)
    assert "The answer is" in answer_wrongly(user).text
    assert (re.findall('aria-label="(Round [^"]*)', user.html), len(user.frames)) == (row, 1)
    assert user.html.count("ori-chosen") == len(user.widget.controller.screen.question.answer)


def test_a_decrees_sentence_gives_the_position_at_which_the_card_is_drawn():
    rows = "row 1: Blue, Spy down", "row 2: Red, Royal Decree down", "row 3: Green, Lord down"
    game = position(*rows, start="round 6, resolution, position 2").play("reveal").play("move 1 to 3")
    assert "now lies at position 2" in game.narrate()[2] and game.view(step=2).row[1][0].owner == 1


def test_a_score_with_misses_gets_no_green_tick_though_the_exercise_is_done():
    user = answer_wrongly(answer_wrongly(User(ori.Quiz("lord", "heir"))).press("Next question"))
    assert ("0 of 2 right" in user.text, "ori-tick" in user.html, user.page_state["done"]) == (True, False, True)


def test_a_tap_after_a_tasks_end_points_to_a_button_that_is_there():
    user = User(ori.Task("lord"))
    while not user.session.is_over:
        user.moves(user.game.legal_moves[0])
    user.click("pick", "at 1")
    assert "press Try again" in user.text and user.can("Try again") and "Press Next" not in user.text


def test_an_exercise_starts_afresh_once_its_tick_has_been_reset():
    user = User(ori.Demonstration("watch-placing")).go(-1)
    ProgressFile(Folder()).reset()
    user.send({"look": True})
    assert (user.step, user.page_state["done"]) == (0, False)


def test_a_position_saved_with_its_solution_is_a_puzzle():
    puzzle = User(ori.Puzzle())
    start = puzzle.game.record.history
    while not puzzle.session.is_over:
        puzzle.moves(puzzle.widget.controller.screen.defence.winning_moves(puzzle.game.record.history.steps[-1])[0])
        puzzle.game.save("mine.ori", overwrite=True)
        assert User(ori.Puzzle("mine.ori")).game.record.history == start
    assert User(ori.Puzzle()).press("Open your own").open("mine.ori").game.record.history == start


def test_naming_a_card_says_whose_it_is_and_where():
    user = User(ori.Scorekeeper()).paste(position("row 1: Red, Archer up", "row 2: Blue, ? down").dumps())
    assert "What is Blue's card at position 2?" in user.move("eliminate 2").text
