"""The analysis notebooks: without a kernel, running, and exported."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from oriflamme.analysis import exports
from tests.browser.lab import soon
from tests.support import course


def lightness(chart):
    """Of its corner, as it is drawn."""
    pixel = """async (_, png) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        return context.getImageData(6, 6, 1, 1).data[1];
    }"""
    return chart.evaluate(pixel, list(chart.screenshot()))


def test_without_being_run_a_page_draws_its_charts_in_the_theme_and_its_solutions_only_when_asked(lab):
    page = lab.open("fi/41").panel
    chart = page.locator(".jp-RenderedPlotly").first
    assert lightness(chart) > 200
    lab.page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    assert lightness(chart) < 70
    chart.hover()  # Until then it shows the stored picture.
    expect(chart.locator(".bars .point")).to_have_count(10)
    expect(chart.locator(".ytick").last).to_have_text("Väijytys")
    expect(chart.locator(".ytick text").first).to_have_css("fill", "rgb(236, 231, 220)")
    assert lightness(chart) < 70
    expect(page).to_have_attribute("data-ori-state", "stored")

    solution = page.locator("details code", has_text="value_counts(normalize")
    expect(solution).to_be_hidden()
    page.get_by_text("Ratkaisu", exact=True).first.click()
    expect(solution).to_be_visible()


def test_a_long_run_shows_its_progress_stops_with_a_word_and_leaves_no_widget_in_the_page(lab):
    cells = "ori.Experiment('cards')", "ori.simulate(['instinct'] * 4, 10**8)"
    lab.write("endless", *cells).menu("Run", "Run All Cells")
    output = lab.panel.locator(".jp-OutputArea").last
    expect(output).to_contain_text("/100000000")
    lab.menu("Kernel", "Interrupt Kernel")
    expect(output).to_contain_text("KeyboardInterrupt: Stopped.")
    assert len(output.inner_text()) < 120 and "/100000000" not in output.inner_text()
    saved = json.loads((lab.save().folder / "notebooks/endless.ipynb").read_bytes())
    assert "widget-view" not in json.dumps(saved["cells"][2])

    board = lab.board()
    board.choose("games", label="300000")
    board.root.get_by_role("button", name="Play the games").click()
    expect(board["progress[value]"]).to_be_visible()
    lab.menu("Kernel", "Interrupt Kernel")
    board.says("Stopped.")


def test_in_a_users_notebook_a_board_keeps_only_its_own_keys_and_a_stuck_bot_can_be_stopped(lab):
    stuck = "def stuck(view):\n    open('stuck', 'w').close()\n    while True: pass\nori.Tournament(stuck)"
    lab.write("keys", "ori.Stepper(ori.example('games/three-players'))", "ori.Scorekeeper()", stuck).run_all()
    stepper, keeper, tournament = map(lab.board, range(3))
    keys, cells = lab.page.keyboard, lab.panel.locator(".jp-Cell")

    def saves():
        with lab.page.expect_response(lambda r: r.request.method == "PUT" and "/api/contents/" in r.url):
            keys.press("ControlOrMeta+s")

    stepper[".ori-caption"].click()
    stepper.key("ArrowDown")
    assert stepper.step > 0
    expect(stepper.root).to_be_focused()
    saves()
    assert "widget-view" in (lab.folder / "notebooks/keys.ipynb").read_text(encoding="utf-8")
    stepper.press("Present")
    keys.press("b")  # A clicker's button for a blank screen.
    saves()
    expect(stepper.root).to_have_class(re.compile("ori-presenting"))
    keys.press("Escape")
    lab.page.wait_for_function(
        "!document.fullscreenElement"
    )  # Until then nothing outside the board can take the focus.
    stepper.settle()

    name = keeper['input[type="text"]'].first
    name.press("ControlOrMeta+a")
    name.press_sequentially("addax")
    expect(name).to_have_value("addax")
    saves()
    expect(cells).to_have_count(4)

    lab.page.clock.install()
    tournament.root.get_by_role("button", name="Play the games").press("Enter")
    assert soon((lab.folder / "notebooks/stuck").exists)
    lab.page.clock.fast_forward(10_000)
    tournament.says("press ■")
    assert "Run All" not in tournament.root.inner_text()
    lab.panel.get_by_role("button", name="Interrupt the kernel").click()
    tournament.says("Stopped.")

    stepper[".ori-caption"].click()
    keys.press("b")
    expect(cells).to_have_count(5)


def test_a_changed_page_keeps_its_button_and_an_empty_club_gets_a_plain_message(lab):
    (club := lab.folder / "notebooks" / "club").mkdir()
    page = lab.open("47").panel
    code = 'club = ori.load_games("club")\nseason = ori.Season(club)\nseason.summary'
    page.locator(".cm-content", has_text="Season(club)").fill(code)
    expect(page.locator(".ori-notice")).to_contain_text("the text still tells of the original run")
    page.get_by_role("button", name="Run this page").click()
    expect(page).to_contain_text("There are no games here yet")
    assert "IndexError" not in page.inner_text() and page.locator(".jp-RenderedPlotly, table.dataframe").count() == 0

    ori.example("games/three-players").save(club / "a.ori")
    page.get_by_role("button", name="Run this page").click()
    expect(page.locator("table.dataframe", has_text="Green").first).to_be_visible()
    expect(page).to_contain_text("Counted: 1 game between 3 players.")
    expect(page.get_by_text("There aren't yet enough such games")).to_have_count(3)
    assert "Warning:" not in page.inner_text()
    expect(page.get_by_role("button", name="Run this page")).to_be_visible()


@pytest.mark.sweep
def test_a_page_that_is_run_and_exported_draws_its_charts_offline(browser, tmp_path, monkeypatch):
    monkeypatch.delenv(exports.LIGHT)
    (notebook,) = (path for path in course("en") if path.name.startswith("42"))
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", "--output-dir", tmp_path, notebook]
    subprocess.run(command, check=True, capture_output=True)
    context = browser.new_context(offline=True)
    (page := context.new_page()).goto(next(tmp_path.glob("*.html")).as_uri())
    expect(page.locator(".js-plotly-plot .bars .point")).to_have_count(3 * (3 + 4 + 5))  # Three bots' seats.
    context.close()
