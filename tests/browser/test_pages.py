"""The exported page and the printed reference, with no Python behind them."""

import io
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import oriflamme as ori
from oriflamme.cli import main
from oriflamme.engine.names import CARDS
from oriflamme.engine.rules import NUMBERS
from oriflamme.text import LANGUAGES
from tests.browser.lab import Board
from tests.support import AWKWARD

TITLE = "</title></script><!-- <script>$x$ &amp;"


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)], ids=["projector", "phone"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_steps_offline_and_shows_text_as_typed(browser, size, scheme):
    game = ori.loads(f"title: {TITLE}\nplayers: {', '.join(AWKWARD)}\n#! {TITLE}\n")
    while game.round < 4:
        game = game.play(game.legal_moves[-1 if game.phase == "resolution" else 1 % len(game.legal_moves)])
    address = game.export("game.html").resolve().as_uri()
    page = browser.new_page(viewport=dict(zip(("width", "height"), size, strict=True)), color_scheme=scheme)
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.goto(address)
    board = Board(page.locator(".ori"))
    assert page.title() == page.locator("h1").inner_text() == board[".ori-note"].inner_text() == TITLE
    drawn = "".join(board[".ori-board text"].all_text_contents()).replace(" ", "")  # A long name takes two lines.
    assert all(name.replace(" ", "") in drawn for name in AWKWARD)
    board.press("Next step (→)")
    board.says(f"{AWKWARD[0]} starts the row")
    board.key("End")
    assert board.scores == list(game.scores.values())
    expect(board[".ori-sheet"]).to_contain_text("+")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert board['[data-pick="at 1"]'].bounding_box()["width"] > 55
    table = board[".ori-board rect"].first.evaluate("table => getComputedStyle(table).fill")
    assert (table == "rgb(241, 233, 216)") == (scheme == "light")
    assert (requests, errors) == ([address], [])
    page.close()


def test_a_page_needs_no_later_safari_than_16_4_and_tells_an_older_browser(browser):
    page, address = browser.new_page(), ori.example("games/three-players").export("a.html").resolve().as_uri()
    page.add_init_script("delete Element.prototype.checkVisibility")
    page.goto(address)
    for _ in range(2):
        page.locator('[data-go="next"]').click()
    assert (page.locator(".ori-count").inner_text()[:3], page.locator(".ori-old").is_visible()) == ("2 /", False)
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    assert "too old" in page.locator("body").inner_text()
    page.close()


def test_autoplay_shows_a_pause_sign_with_no_css_that_safari_lacks(browser):
    exported = ori.example("games/three-players").export("game.html")
    assert "d: path(" not in exported.read_text(encoding="utf-8")
    (page := browser.new_page()).goto(exported.resolve().as_uri())
    button = page.locator(".ori-controls [data-go=auto]")
    shapes = []
    for _ in range(3):
        shapes.append(button.locator("path:visible").get_attribute("d").count("z"))
        button.click()
    assert shapes == [1, 2, 1]  # A triangle, and two bars.
    page.close()


@pytest.mark.parametrize(("has_kernel", "said"), [(True, "✓ This page is live."), (False, "")])
def test_a_page_is_called_live_only_with_a_kernel_behind_it(browser, has_kernel, said):
    """An export draws a widget from its saved state, and the models then have no live comm."""
    draw = """async ([script, state]) => {
        const widget = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
        widget.default.render({ model: new Map(Object.entries(state)), el: document.body });
    }"""
    state = ori.Page().get_state() | {"layout": {"comm_live": has_kernel}}
    (page := browser.new_page()).evaluate(draw, [state["_esm"], state])
    assert page.inner_text("body") == said
    page.close()


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "ori-fly"), ("reduce", "none")])
def test_coins_move_unless_the_reader_asks_otherwise(browser, motion, animation):
    page = browser.new_page(reduced_motion=motion)
    page.goto(ori.example("lessons/watch-resolving").export("game.html").resolve().as_uri())
    page.keyboard.press("ArrowRight")
    assert page.locator(".ori-fly").evaluate("coin => getComputedStyle(coin).animationName") == animation
    page.close()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("rules", ["2019", ", ".join(["revised", *(f"{name} 9" for name in NUMBERS)])], ids=len)
def test_the_reference_prints_on_one_a4_page(browser, lang, rules):
    assert main(["reference", "-o", "sheet.html", "--lang", lang, "--rules", rules]) == 0
    page = browser.new_page()
    page.goto(Path("sheet.html").resolve().as_uri())
    (sheet,) = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert (sheet.mediabox.width, sheet.mediabox.height) == pytest.approx((595, 842), abs=2)
    assert all(str(card) in sheet.extract_text() for card in CARDS)
    page.close()
