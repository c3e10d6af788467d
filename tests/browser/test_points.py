"""The score sheet, the list of steps and a card's story, as Chromium draws them."""

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from tests.browser import sight
from tests.browser.lab import Board
from tests.support import swept

GAME = "ori.example('games/three-players')"
SMALL_LAPTOP = {"width": 1280, "height": 720}
ROW_AND_SCORES = f"{sight.BOARD}, .ori-sheet > svg, {sight.WORDS_AND_CHOICES}"


def entries(board):
    return board.root.get_by_role("option").and_(board[".ori-steps *"])


def test_the_list_keeps_what_was_reached_follows_a_side_line_and_works_by_keyboard(pages):
    board = pages.write("steps", f"ori.Stepper({GAME}, step=12)").run_all().board()
    expect(entries(board)).to_have_count(13)
    entries(board).nth(5).click()
    assert board.step == 5 and entries(board).count() == 13
    board.key("ArrowUp")
    expect(board['.ori-steps [aria-selected="true"]']).to_have_text(entries(board).nth(4).text_content())
    assert board.step == 4
    board.press("Reveal")
    board.press("Show it")
    expect(board[".ori-steps [data-side]"].first).to_be_visible()
    assert entries(board).count() < 13
    board['[data-act="recorded"]'].click()
    expect(entries(board)).to_have_count(13)

    board.press("Present")
    expect(board[".ori-sheet"]).to_be_hidden()
    board.root.press("l")
    expect(entries(board)).to_have_count(5)
    board.key("s")
    expect(board[".ori-sheet"]).to_be_visible()
    assert sight.faults(board, ROW_AND_SCORES) == []


@pytest.mark.parametrize("size", [sight.LAPTOP, sight.PHONE], ids=["laptop", "phone"])
def test_a_press_on_a_card_tells_its_story_in_the_offline_page(browser, size):
    game = ori.example("games/three-players")
    page = browser.new_page(viewport=size)
    page.goto(game.export("game.html").resolve().as_uri())
    board = Board(page.locator(".ori"))
    board.to_end()
    for player, score in enumerate(game.scores.values()):
        expect(board[".ori-sums"].nth(player).locator("text").last).to_have_text(str(score))
    board['.ori-board [data-pick="at 3"]'].click()
    expect(board[".ori-steps header"]).to_contain_text("Blue's Lord: 0 lying on it, 11 earned")
    expect(board[".ori-lit"]).to_have_count(2)
    assert sum(int(chip) for chip in entries(board).locator("b[style]").all_inner_texts()) == 11
    expect(entries(board).first).to_contain_text("Round 2 · Rule: ")
    entries(board).first.click()
    expect(board[".ori-say"]).to_contain_text("Blue")
    expect(board[".ori-steps header"]).to_contain_text("Blue's face-down card")
    assert sight.faults(board, None) == []
    page.close()


@pytest.mark.parametrize(("name", "lang"), [("five", "fi"), swept("four", "en"), swept("three", "fi")])
def test_on_a_small_laptop_the_row_the_sheet_and_the_choices_are_in_view_at_every_step(pages, name, lang):
    pages.page.set_viewport_size(SMALL_LAPTOP)
    code = f"ori.Stepper(ori.example('games/{name}-players', {lang!r}), lang={lang!r})"
    board = pages.write("small", code, lang=lang).run_all().board()
    board.root.scroll_into_view_if_needed()
    assert sight.faults(board, ROW_AND_SCORES, to_the_end=True) == []


def test_continue_below_covers_nothing(quick):
    page = quick("phone").open("03").page
    bar = page.locator(".ori-down").bounding_box()
    assert page.locator(".site-pane").evaluate("p => p.getBoundingClientRect().top + p.clientHeight") <= bar["y"]
