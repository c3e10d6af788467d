"""The whole rules course, from `oriflamme lab` to its finish, by Continue alone."""

import pytest
from playwright.sync_api import expect

from oriflamme.learning import outline
from tests.browser import sight
from tests.browser.lab import Board, Lab, serve
from tests.browser.learner import Learner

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


def arrive(lab, lesson):
    expect(lab.page.get_by_role("heading", name=lesson.title)).to_be_visible()
    return lab.alive()


def led_to(lab):
    """The widget that Continue has led to, with its prose in view. Only on a phone must the reader then scroll."""
    root = lab.page.locator(".ori-live:focus").element_handle()
    board = Board(
        lab.page.locator(".ori-live").nth(
            lab.page.locator(".ori-live").evaluate_all("(all, root) => all.indexOf(root)", root)
        )
    )
    assert board.root.evaluate(PROSE)
    if lab.page.viewport_size == sight.PHONE:
        scroll_to(board)
    return board


def scroll_to(board):
    board.root.evaluate("root => root.scrollIntoView({ block: 'nearest' })")
    return board


def follow(board):
    assert sight.faults(board, "h3, p, a, button") == []
    board["a.ori-main"].click()


@pytest.mark.parametrize(("size", "lang"), [("laptop", "en"), ("phone", "fi")])
def test_a_learner_goes_through_the_course_over_two_days_and_finds_its_ticks(browser, tmp_path, size, lang):
    lessons = list(outline.lessons(lang).values())
    third, stopped = lessons[2], 3
    course, viewport = tmp_path / "course", sight.SIZES[size]

    def take(lab, lesson, start=0, stop=None):
        """A lesson opens on its prose, so the reader scrolls to the first exercise."""
        arrive(lab, lesson)
        for index, part in list(enumerate(lesson.parts))[start:stop]:
            Learner(led_to(lab) if index else scroll_to(lab.board())).do(part)
        if stop is None:
            finish = led_to(lab)
            expect(finish[".ori-tick"]).to_have_text("✓")
            assert len(lab.api("GET", "sessions").json()) == lab.page.locator(".jp-NotebookPanel").count() == 1
            follow(finish)

    with serve(tmp_path, "--lang", lang) as server:
        lab = Lab(browser, server, course, viewport=viewport)
        follow(lab.land().board())
        for lesson in lessons[:2]:
            take(lab, lesson)
        take(lab, third, stop=stopped)
        assert lab.errors == []
        lab.close()

    with serve(tmp_path) as server:
        lab = Lab(browser, server, course, viewport=viewport).land()
        expect(lab.page.locator('.ori-live[data-done="true"] .ori-tick')).to_have_count(stopped)
        take(lab, third, start=stopped)
        for lesson in lessons[3:]:
            take(lab, lesson)
        arrive(lab, outline.page_after(lessons[-1], lang))
        ticks = lab.open("00").board()[".ori-entry .ori-tick"].all_inner_texts()
        assert ticks == ["✓"] * len(lessons) + ["", ""]
        assert (lab.errors, lab.outside) == ([], [])
        lab.close()
