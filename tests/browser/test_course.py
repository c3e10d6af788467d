"""The whole rules course, from `oriflamme lab` to its finish, by Continue alone, and one lesson in playing well."""

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from oriflamme.course import outline
from oriflamme.course.choice_tasks import ChoiceTask
from tests.browser import sight
from tests.browser.lab import Lab, serve
from tests.browser.learner import Learner, read_down
from tests.support import swept

LOW_LAPTOP = {"width": 1280, "height": 720}
# The prose between the widget before and this one.
PROSE = """root => {
    const cells = [];
    for (let cell = root.closest(".jp-Cell").previousElementSibling; cell?.matches(".jp-MarkdownCell"); ) {
        cells.push(cell.getBoundingClientRect());
        cell = cell.previousElementSibling;
    }
    const pane = root.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    return cells.every(({ top, bottom }) => top >= pane.top - 1 && bottom <= pane.bottom);
}"""


def led_to(lab):
    """The widget that Continue has led to, with its prose in view. On a laptop both fit at once."""
    expect(lab.panel.locator(".ori-live:focus")).to_be_visible()
    board = lab.board(lab.panel.locator(".ori-live").evaluate_all("all => all.indexOf(document.activeElement)"))
    assert board.root.evaluate(PROSE)
    return read_down(lab, board) if lab.page.viewport_size == sight.PHONE else board


def follow(board):
    assert sight.faults(board, "h3, p, a, button, summary") == []
    board["a.ori-main"].click()


@pytest.mark.parametrize(("size", "lang"), [("laptop", "en"), ("phone", "fi")])
@pytest.mark.sweep
def test_a_learner_goes_through_the_course_over_two_days_and_finds_its_ticks(browser, tmp_path, size, lang):
    lessons = outline.courses(lang).rules
    third, stopped = lessons[2], 3
    course, viewport, shelf = tmp_path / "course", sight.SIZES[size], "" if lang == "en" else f"{lang}/"

    def take(lab, lesson, start=0, stop=None):
        lab.arrive(shelf + lesson.file[:2])
        for index, part in list(enumerate(lesson.parts))[start:stop]:
            Learner(led_to(lab) if index else read_down(lab, lab.board())).do(part)
        if stop is None:
            finish = led_to(lab)
            expect(finish[".ori-tick"]).to_have_text("✓")
            assert len(lab.api("GET", "sessions").json()) == lab.page.locator(".jp-NotebookPanel").count() == 1
            follow(finish)

    with serve(tmp_path, "--lang", lang) as server:
        lab = Lab(browser, server, course, viewport=viewport)
        follow(lab.open(f"{shelf}00", landing=True).board())
        for lesson in lessons[:2]:
            take(lab, lesson)
        take(lab, third, stop=stopped)
        assert lab.errors == []
        lab.close()

    with serve(tmp_path) as server:
        lab = Lab(browser, server, course, viewport=viewport).open(shelf + third.file[:2], landing=True)
        expect(lab.page.locator('.ori-live[data-done="true"] .ori-tick')).to_have_count(stopped)
        take(lab, third, start=stopped)
        for lesson in lessons[3:]:
            take(lab, lesson)
        lab.arrive(shelf + outline.page_for("play", lang).file[:2])
        ticks = lab.open("00").board(1)[".ori-entry .ori-tick"].all_inner_texts()
        assert ticks == ["✓"] * len(lessons) + [""] * (2 + len(outline.courses(lang).strategy))
        assert (lab.errors, lab.outside) == ([], [])
        lab.close()


@pytest.mark.parametrize("lang", [swept("en"), "fi"])
@pytest.mark.parametrize("size", [swept(sight.LAPTOP), LOW_LAPTOP, sight.PHONE], ids=["laptop", "low", "phone"])
def test_the_start_page_has_the_round_and_the_ways_on_in_view_together(pages, size, lang):
    pages.page.set_viewport_size(size)
    door, places = pages.open("00" if lang == "en" else f"{lang}/00").board(), set()
    door.root.press("Home")
    for _ in range(ori.example("lessons/watch-last-round").steps):
        assert sight.faults(door) == []
        places.add(door["a.ori-main"].bounding_box()["y"])
        door.root.dispatch_event("keydown", {"key": "ArrowRight"})
    assert (len(places), door.scores) == (1, [11, 12, 13])
    expect(pages.page.locator(".ori-down")).to_have_count(0)
    door["[data-continue]"].click()
    expect(pages.board(1)[".ori-entry"].first).to_be_in_viewport(ratio=1)


def test_every_exercise_of_the_rules_is_done_on_a_phone_with_all_of_it_in_view(quick):
    reader = quick("phone")
    follow(reader.open("fi/00").board())
    for lesson in outline.courses("fi").rules:
        expect(reader.page.locator("h1")).to_have_text(lesson.title)
        reader.arrive()
        for index, part in enumerate(lesson.parts):
            Learner(read_down(reader, reader.board(index))).do(part)
        finish = read_down(reader, reader.board(len(lesson.parts)))
        expect(finish[".ori-tick"]).to_have_text("✓")
        follow(finish)
    expect(reader.page.locator("h1")).to_have_text(outline.page_for("play", "fi").title)


def test_a_lesson_in_playing_well_fits_a_phone_whether_the_choice_is_wrong_or_right(browser, server):
    lesson, following = outline.courses("fi").strategy[:2]
    lab = Lab(browser, *server, viewport=sight.PHONE).open(f"fi/{lesson.file[:2]}")
    for index, part in enumerate(lesson.parts):
        learner = Learner(led_to(lab) if index else read_down(lab, lab.board()))
        learner.decide(ChoiceTask.named(part.record.removeprefix("lessons/"), "fi"))
    follow(led_to(lab))
    lab.arrive(f"fi/{following.file[:2]}")
    assert (lab.errors, lab.outside) == ([], [])
    lab.close()
