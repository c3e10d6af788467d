"""The bright button is the one to press, a game is headed by a name, and a verdict stands by itself."""

import pytest

import oriflamme as ori
from oriflamme.course import outline
from oriflamme.course.goal_tasks import GoalTask
from oriflamme.ui.learn.exercise import only_begins
from tests.support import position, random_game, watched
from tests.ui.user import User
from tests.ui.walking import STARTS, played_out


def test_a_game_that_is_waiting_goes_on_by_the_bright_button_until_it_is_over():
    user = User(ori.Play(1, rules="rounds 1"))
    assert user.bright == ["Deal"]
    game = user.press("Deal").game
    user = User(ori.Play(2))
    assert user.bright == ["Go on with it"]
    assert user.press("Go on with it").game == game
    played_out(user)
    assert User(ori.Play(3)).bright == ["Deal"]


def test_the_scorekeeper_offers_its_own_waiting_game_until_a_new_one_is_being_seated():
    User(ori.Play(1)).press("Deal")
    user = STARTS["seating"](None)
    assert user.bright == ["Start the game"]
    assert user.press("Start the game", "Leave the game").bright == ["Go on with it"]
    assert user.press("As last time…").bright == ["Start the game"]


def test_a_tie_has_no_bright_answer_and_a_secret_keeps_cancel():
    user = STARTS["final scores"](None).press("Save the result")
    assert "That is a tie" in user.text and user.bright == []
    assert User(ori.Stepper(random_game(0, 8))).fill("seat", "All cards").bright == ["Cancel"]


def test_a_question_that_loses_nothing_has_its_answer_bright():
    user = User(ori.Scorekeeper()).paste(watched(random_game(0, 8)).dumps()).go(1)
    assert user.press("Correct the position").bright == ["Correct the latest position"]


def test_the_way_back_is_bright_only_where_the_record_goes_on():
    start = position("row 1: Red, Spy down", "row 2: Blue, Heir down", "row 3: Green, Lord down")
    user = User(ori.Stepper(start, "all", -1)).move("wait")
    assert user.bright == [] and "recorded" not in user.text
    assert user.press("Back to the starting position").game == start
    recorded = start.play("wait")
    assert User(ori.Stepper(recorded, "all", -1)).move("wait").bright == []
    assert User(ori.Stepper(recorded, "all", start.steps - 1)).move("reveal").bright == ["Return to the recorded line"]


def test_a_lone_learner_is_not_asked_for_the_next_pupil():
    user = User(ori.Worksheet("combinations"))
    user.widget.controller.screen.change(lambda old: old.with_attempt(0, "wait"))
    user = User(ori.Worksheet("combinations"))
    assert not user.can("Next pupil") and "pupil" not in user.press("Do them again").text
    assert user.press("Cancel").fill("name", "Aino").press("Get my code").can("Next pupil")


@pytest.mark.parametrize(
    ("start", "heading"),
    [
        (lambda: User(ori.Play(1)).press("Deal"), "You are Red"),
        (lambda: STARTS["seating"](None).press("Start the game"), "A, B, C"),
    ],
)
def test_a_game_is_headed_by_its_people_and_its_file_is_under_more(start, heading):
    page = start().page_state
    assert f"<h3>{heading}</h3>" in page["top"] and ".ori" not in page["top"]
    assert "my-games/" in page["tools"].partition("ori-menu")[2]


def test_no_verdict_stands_under_word_of_what_begins_next():
    bare = 0
    for name in outline.tasks():
        screen = ori.Task(name).controller.screen
        if isinstance(task := screen.solo.opponents, GoalTask) and only_begins(task.model.view()):
            user = User(ori.Task(name))
            user.moves(*task.moves_in(task.model))
            assert "ori-good" in user.frames[-1]["options"] and not user.frames[-1]["caption"]
            bare += 1
    assert bare
