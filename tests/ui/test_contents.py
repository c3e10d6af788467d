"""Ticks, Continue, a lesson's finish and the contents."""

import re
from pathlib import Path

import nbformat
import pytest

import oriflamme as ori
from oriflamme.course import outline, questions
from oriflamme.course.progress import FILE, Achieved, ProgressFile
from oriflamme.engine.names import Rule
from oriflamme.jupyter.folder import Folder
from oriflamme.records import shipped
from oriflamme.text import LANGUAGES
from tests.support import course
from tests.ui.user import User

PATH = Path(FILE)


def keep(achieved):
    PATH.parent.mkdir(exist_ok=True)
    PATH.write_bytes(achieved.dumps())


def keys(*lessons):
    return {part.key for number in lessons for part in outline.lessons("en")[number].parts}


def everything():
    streaks = {str(rule): 2 for rule in questions.RULES}
    return Achieved(keys(*outline.lessons("en")), set(shipped.names("puzzles")), set(map(str, Rule)), streaks)


def main(user):
    """The one main button or link: its label, and the page that it leads to, if any."""
    ((tag, label),) = re.findall(r'(<[^>]*class="ori-main"[^>]*>)([^<]*)', user.html)
    return label, *re.findall('data-page="([^"]*)"', tag)


def looked(user):
    user.send({"look": True})
    return user


def answer(user, right=True):
    question = user.widget.controller.screen.question
    for choice in question.answer if right else [min(set(question.choices) - question.answer)]:
        user.click("choose", str(choice))
    return user.press("Check") if question.several else user


def test_a_met_goal_leads_on_and_a_missed_one_back():
    user = User(ori.Task("conspiracy")).moves("wait")
    assert (main(user), user.page_state["done"], PATH.exists()) == (("Try again",), False, False)
    assert "data-continue" not in user.html
    user.press("Try again").moves("reveal")
    assert (main(user), user.page_state["done"]) == (("Continue",), True)
    assert ProgressFile(Folder()).read() == Achieved({"task/conspiracy"}, known={"conspiracy"})


def test_a_tick_doesn_t_tell_the_verdict_while_the_steps_play():
    missed, met = (User(ori.Task("conspiracy")).move(move) for move in ("wait", "reveal"))
    assert met.step < len(met.frames) - 1
    assert met.page_state["top"] == missed.page_state["top"]
    assert ("✓" in met.text, met.page_state["done"], PATH.exists()) == (False, False, False)
    assert "✓" in met.go(-1).text


def test_a_task_done_earlier_has_a_tick_and_a_quiet_way_on_in_either_language():
    User(ori.Task("conspiracy")).moves("reveal")
    user = User(ori.Task("conspiracy", lang="fi"))
    assert "✓" in user.text
    assert "data-continue" in user.html
    assert "ori-main" not in user.html
    assert main(user.moves("wait")) == ("Yritä uudelleen",)
    assert user.html.count("data-continue") == 1


def test_a_damaged_file_is_told_of_with_the_verdict():
    PATH.parent.mkdir()
    PATH.write_text("{")
    assert "is damaged" in User(ori.Progress()).text
    user = User(ori.Task("conspiracy")).moves("reveal")
    assert "Goal met!" in user.text
    assert "The old file is my-games/progress-damaged.json" in user.text


def test_ticks_that_can_t_be_saved_reach_the_lesson_s_finish():
    PATH.parent.touch()
    finish = User(ori.Progress(lesson=1))
    assert "can't be saved" in User(ori.Demonstration("watch-first-round")).go(-1).text
    quiz = answer(answer(User(ori.Quiz("first-player", "spear"))).press("Next question"))
    assert "can't be saved" not in quiz.text
    assert "Lesson 1 is done" in looked(finish).text


@pytest.mark.parametrize("name", ["watch-first-round", "watch-resolving"])
def test_a_demonstration_only_steps_and_is_done_at_its_end(name):
    user = User(ori.Demonstration(name))
    for step in range(len(user.frames) - 1):
        page = user.go(step).page
        assert user.click("pick", "at 1").page == page
        assert (user.rendered.buttons, user.rendered.values, user.page_state["done"]) == ([], {}, False)
        assert user.frames[step]["options"] == user.frames[step]["hand"] == ""
    assert (main(user.go(-1)), user.page_state["done"]) == (("Continue",), True)
    assert user.html.count("data-continue") == user.go(0).html.count("data-continue") == 1


@pytest.mark.parametrize(
    ("make", "told"),
    [(lambda: ori.Demonstration("watch-plaicng"), "watch-placing"), (lambda: ori.Progress(lesson=0), "no lesson 0")],
)
def test_an_unknown_part_of_the_course_is_refused(make, told):
    with pytest.raises(ori.OriflammeError, match=told):
        make()


def test_a_quiz_is_done_at_its_last_answer_and_counts_towards_mastery():
    user = answer(User(ori.Quiz("lord", "archer")), right=False)
    assert (main(user), user.page_state["done"]) == (("Next question",), False)
    assert (main(answer(user.press("Next question"))), user.page_state["done"]) == (("Continue",), True)
    assert ProgressFile(Folder()).read().streaks == {"lord": 0, "archer": 1}


def test_a_quiz_shows_its_picks_on_the_board():
    user = User(quiz := ori.Quiz("archer"))
    user.pick("at 1", "at 2", "at 1")
    assert {place for place in quiz.controller.screen.overlay().marks.chosen if place.startswith("at")} == {"at 2"}


def test_mastery_outlasts_the_session():
    answer(answer(User(ori.Practice(1)).fill("only", "Heir")).press("Next question"))
    answer(User(ori.Quiz("lord")), right=False)
    user = User(ori.Practice(2))
    assert user.page_state["done"] is None
    assert "✓ Heir" not in user.text
    assert re.findall(">([✓✗] [^<]*)</span>", user.press("Mastered: 1 of 20").html) == ["✓ Heir", "✗ Lord"]


def test_the_puzzles_open_on_the_first_unsolved_and_lead_to_the_next():
    first, _, third, *_ = names = shipped.names("puzzles")
    keep(Achieved(solved=set(names) - {first, third}))
    user = User(ori.Puzzle())
    assert "1. Cash in ✓" not in user.move("reveal").text
    assert main(user.go(-1)) == ("Next puzzle",)
    assert user.press("Next puzzle").rendered.values["puzzle"] == User(ori.Puzzle()).rendered.values["puzzle"] == third
    keep(Achieved(solved=set(names) - {first}))
    assert "solved every puzzle" in User(ori.Puzzle()).moves("reveal").text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_welcome_shows_a_round_to_its_winner_stores_nothing_and_has_four_ways_on(lang):
    user = User(ori.Welcome(lang=lang))
    for step in range(len(user.frames)):
        user.go(step).pick("at 1")
    assert re.search("Green wins|Vihreä voittaa", user.text)
    assert (user.page_state["done"], list(Path().iterdir())) == (None, [])
    assert [page[:2] for page in re.findall('data-page="([^"]*)"', user.html)] == ["01", "21", "30", "40"]
    assert user.html.count("data-continue") == 1


def test_the_start_page_leads_to_the_first_unfinished_lesson():
    welcome, user = User(ori.Welcome()), User(ori.Progress())
    assert main(welcome) == ("Begin", "01-goal-and-set-up.ipynb")
    keep(Achieved(keys(1, 3) | {"task/place"}, {"puzzles/01-cash-in", "puzzles/gone"}, streaks={"spy": 2, "lord": 1}))
    assert main(looked(welcome)) == ("Continue", "02-placing.ipynb")
    assert re.search('data-page="02-placing.ipynb"[^>]*>Next: 2. Placing a card', looked(user).html)
    assert "ori-main" not in user.html
    assert re.findall(r"✓(\d)", user.text) == ["1", "3"]
    assert all(words in user.text for words in ("card1 of 3 done", "1 of 20 rules mastered", "1 of 22 solved"))
    ticked = set(re.findall('title="([^"]*)" data-ticked', user.html))
    assert {"Task: which end?", "Spy", ori.example("puzzles/01-cash-in").title} <= ticked
    assert not ticked & {"Challenge: two attackers", "Lord"}
    keep(everything())
    assert main(User(ori.Welcome(lang="fi"))) == ("Pelaa opastettu peli", "21-pelaa.ipynb")


def test_reset_asks_first():
    keep(everything())
    user = User(ori.Progress()).press("Reset")
    assert main(user) == ("Cancel",)
    user.press("Cancel")
    assert ProgressFile(Folder()).read() == everything()
    assert "Next: 1. The goal" in user.press("Reset", "Clear my ticks").text
    assert ProgressFile(Folder()).read().is_empty


def test_a_finish_says_what_is_open_and_leads_on():
    keep(Achieved({"task/stack"}))
    user = User(ori.Progress(lesson=2))
    assert "Lesson 2: 1 of 3 done" in user.text
    assert "You have practised: Stacking, Covered cards." in user.text
    assert re.findall(r'data-cell="(\d)">([^<]*)', user.html) == [
        ("0", "Task: which end?"),
        ("2", "Challenge: two attackers"),
    ]
    assert "ori-main" not in user.html
    assert re.search('data-page="03-resolving.ipynb"[^>]*>Skip to 3. Resolving the row', user.html)
    keep(Achieved(keys(2)))
    assert main(looked(user)) == ("Continue", "03-resolving.ipynb")


def test_the_last_finish_ends_the_rules_once_every_lesson_is_done():
    keep(Achieved(keys(1, 2, 4, 5, 6)))
    user = User(ori.Progress(lesson=6))
    assert "Still open:3. Resolving the row" in user.text
    assert "You know the rules" not in user.text
    keep(everything())
    assert "You know the rules" in looked(user).text
    assert [page[:2] for page in re.findall('data-page="([^"]*)"', user.html)] == ["26", "24", "25", "07", "21"]
    assert main(user) == ("Continue", "21-play.ipynb")
    assert "Conspiracy" in user.press("Printable reference").downloads["oriflamme-reference-en.html"]


@pytest.mark.parametrize(
    ("lessons", "way"),
    [
        (range(1, 7), ("Play a guided game", "21-play.ipynb")),
        (range(1, 8), ("Continue", "08-when-to-wait.ipynb")),
        ((8,), ("Continue", "07-openings.ipynb")),
        ((1, 7), ("Continue", "08-when-to-wait.ipynb")),
        ((1, *range(7, 14)), ("Continue", "02-placing.ipynb")),
    ],
)
def test_the_welcome_goes_on_with_the_later_course_that_has_been_begun(lessons, way):
    keep(Achieved(keys(*lessons)))
    assert main(User(ori.Welcome())) == way


def test_the_rules_end_without_playing_well_and_offer_it():
    keep(Achieved(keys(*range(1, 7))))
    user = User(ori.Progress(lesson=6))
    assert "You know the rules" in user.text
    assert re.search('data-page="07-openings.ipynb"[^>]*>Learn to play well', user.html)


def test_playing_well_ends_without_the_rules_once_its_own_lessons_are_done():
    keep(Achieved(keys(7, 9, 10, 11, 12, 13)))
    user = User(ori.Progress(lesson=13))
    assert "Lesson 13 is done✓Still open:8. When to wait" in user.text
    keep(Achieved(keys(*range(7, 14))))
    assert "You have finished Playing well" in looked(user).text
    assert main(user)[1].startswith("20-")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_stored_contents_link_to_each_lesson(lang):
    links = re.findall('href="([^"]*)"', ori.Progress(lang=lang).stored())
    names = {int(path.name[:2]): path.name for path in course(lang)}
    assert links == [names[number] for number in (1, 2, 3, 4, 5, 6, 21, 24, 25, *range(7, 14))]


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [path for path in course("en") if int(path.name[:2]) in (*range(13), 21, *range(24, 28))],
    ids=lambda path: path.stem,
)
def test_running_a_page_changes_no_file_and_stores_the_same_whatever_the_progress(path):
    def run():
        names = {"ori": ori}
        widgets = [eval(cell, names) for cell in cells if re.fullmatch(r"ori\.[A-Z].*", cell)]
        return widgets, [widget.stored() for widget in widgets]

    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    widgets, fresh = run()
    assert list(Path().iterdir()) == []
    keep(everything())
    assert run()[1] == fresh
    (page,) = (page for page in outline.pages("en") if page.file == path.name)
    for index, part in enumerate(page.parts):
        keep(Achieved({part.key}, {"puzzles/01-cash-in"}))
        done = [widget.controller.screen.done for widget in widgets if widget.controller.screen.done is not None]
        assert done == [other == index for other in range(len(page.parts))]
    for content in (Achieved(solved={"puzzles/01-cash-in"}).dumps(), b"damaged"):
        PATH.write_bytes(content)
        assert run()[1] == fresh
        assert [file.read_bytes() for file in PATH.parent.iterdir()] == [content]
