"""The card of rules of thumb on paper and on a screen, and the drill on a screen."""

import io

import pytest
from pypdf import PdfReader

from oriflamme.bots.thumb import Tip
from oriflamme.drawing.pages import tips_page
from oriflamme.text import LANGUAGES, say
from tests.browser import sight
from tests.browser.lab import Lab
from tests.browser.learner import Learner, read_down


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_card_prints_on_one_sheet_of_either_size(browser, lang):
    page = browser.new_page()
    page.set_content(tips_page(lang))
    for paper in ("A4", "Letter"):
        (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert all(say(f"tip.{tip}.name", lang) in sheet.extract_text() for tip in Tip)
    page.close()


@pytest.mark.parametrize(("size", "lang"), [("laptop", "fi"), ("phone", "en")])
def test_the_card_fits_the_screen_and_can_be_downloaded(browser, server, size, lang):
    lab = Lab(browser, *server, viewport=sight.SIZES[size])
    board = read_down(lab, lab.open("26" if lang == "en" else f"{lang}/26").board())
    learner, read = Learner(board, f"{sight.EVERYTHING}, td"), board[".ori-tips"].inner_text()
    for tab in board[".ori-tabs button:visible"].all():
        tab.click()
        board.settle()
        learner.look()
        read += board[".ori-tips"].inner_text()
    assert all(say(f"tip.{tip}.text", lang) in read for tip in Tip)
    with lab.page.expect_download() as download:
        learner.click('[data-act="download"]')
    assert download.value.path().read_text(encoding="utf-8") == tips_page(lang)
    errors = list(lab.errors)
    lab.close()
    assert errors == []
