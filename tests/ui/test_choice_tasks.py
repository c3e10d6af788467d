"""Tasks that are judged by the choice."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.course import outline
from oriflamme.course.choice_tasks import ChoiceTask, names
from oriflamme.course.progress import Achieved, ProgressFile
from oriflamme.drawing.board import CROSS, TICK
from oriflamme.jupyter.folder import Folder
from tests.support import ROOT, redealt
from tests.ui.test_contents import main
from tests.ui.user import User

UNLUCKY, PLACING = "choice-quiet-row", "choice-first-card"


def signs(user):
    return [sign for sign in (TICK, CROSS) if sign in user.frames[user.step]["board"]]


def test_the_verdict_comes_before_the_luck_and_stands_when_that_is_bad():
    task, user = ChoiceTask.named(UNLUCKY, "en"), User(ori.Task(UNLUCKY))
    assert task.setting in user.text
    user.move("wait")
    wait, reveal = (round(task.worth(move).chance * 100) for move in task.offered)
    assert f"Good choice!Chance to winYouWait{wait}%WorseReveal{reveal}%{task.why}" in user.text
    assert (user.step, main(user), user.page_state["done"]) == (task.step, ("See what happened",), True)
    assert task.sequel not in user.text
    assert task.sequel in user.go(-1).text
    assert ori.Card.CONSPIRACY in user.game.view().discards[task.player]
    assert main(user) == ("Continue",)
    assert ProgressFile(Folder()).read() == Achieved({f"task/{UNLUCKY}"})


def test_a_wrong_choice_earns_no_tick_though_it_turns_out_well():
    user = User(ori.Task(UNLUCKY))
    asked, score = user.text, user.game.scores["Red"]
    assert "There is a better move.Chance to winYouReveal" in user.move("reveal").text
    assert "BestWait" in user.text
    assert main(user) == main(user.go(-1)) == ("Try again",)
    assert f"Red {user.game.scores['Red']}" in user.text
    assert user.game.scores["Red"] > score
    assert (user.page_state["done"], list(Path().iterdir())) == (False, [])
    assert user.press("Try again").text.startswith(asked.partition("Hint")[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "move", "told"),
    [
        (UNLUCKY, "reveal", "Green's Assassination eliminated your Ambush. The Ambush springs: Red gains 4."),
        (
            "choice-bait",
            "eliminate 4",
            "Your Soldier hit Blue's Ambush and was discarded. The Ambush springs: Blue gains 4.",
        ),
    ],
)
def test_what_came_of_a_wrong_choice_tells_of_a_sprung_ambush(name, move, told):
    assert told in User(ori.Task(name)).move(move).go(-1).text


def test_a_card_that_the_task_leaves_out_is_neither_offered_nor_taken():
    task, user = ChoiceTask.named(PLACING, "en"), User(ori.Task(PLACING))
    offered = [button.label for button in user.rendered.buttons if button.act == "pick"]
    assert sorted(offered) == sorted(map(str, ChoiceTask.named(PLACING, "en").aim.offer))
    other = next(move for move in task.view.legal_moves if move not in task.offered)
    assert "choose among these cards" in user.click("pick", f"card {other.card.value}").pick("gap 0").text
    assert user.game == task.start


def test_before_a_room_the_words_and_the_card_placed_stay_hidden():
    task, user = ChoiceTask.named(PLACING, "en"), User(ori.Task(PLACING))
    move = task.choice(task.model)
    user.move(move).click("present", "")
    assert not any(secret in str(user.page) for secret in (task.setting, task.why, f"{move.card}:", "<meter"))
    assert signs(user.go(task.step)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", names())
def test_each_offered_move_gets_its_verdict_and_plays_on(name):
    task, user = ChoiceTask.named(name, "en"), User(ori.Task(name))
    for move in task.offered:
        assert ("Good choice!" in user.move(move).text) == task.accepts(move)
        assert signs(user) == [TICK if task.accepts(move) else CROSS]
        assert ("This time" in user.go(-1).text) == bool(task.sequel)
        user.press("Try again")


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, spec in outline.tasks().items() if "read" in spec])
def test_other_hidden_cards_give_the_same_verdict(name):
    task, user = ChoiceTask.named(name, "en"), User(ori.Task(name))
    twin = User(ori.Task(name))
    other = redealt(task.start, task.player, 1)
    twin.session.timeline.now = twin.session.timeline.now._replace(recorded=other)
    move = task.choice(task.model)
    assert user.move(move).frames[task.step] == twin.move(move).frames[task.step]
    assert re.search(f"Good choice!.*Card {task.read}, read from the play so far: [^.]*Ambush", twin.text, re.DOTALL)


@pytest.mark.slow
def test_a_task_loads_no_compiler():
    code = f"""
import sys
import oriflamme as ori
from tests.ui.user import User
assert "This time" in User(ori.Task({UNLUCKY!r})).moves("reveal").text
assert "read from" in User(ori.Task("choice-bait")).move("eliminate 2").text
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}"], check=True)
