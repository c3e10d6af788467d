"""A notebook of one's own: widgets side by side in JupyterLab, its exports, nbval, and a lesson's cell to try."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from oriflamme.analysis import exports
from tests.browser import sight
from tests.browser.lab import Board, soon
from tests.browser.test_lab_extension import forgive

COMPOSED = """import ipywidgets as widgets
game = ori.example("games/three-players")
board = ori.Stepper(game, step=40)
slider, seats = widgets.IntSlider(40, max=game.steps - 1), widgets.Dropdown(options=["table", *game.players])
widgets.jslink((slider, "value"), (board, "step"))
widgets.link((seats, "value"), (board, "seat"))
view = board.follow(lambda game, seat, step: game.view(seat, step), layout={"width": "300px"})
widgets.VBox([widgets.HBox([slider, seats]), widgets.HBox([board, board.follow(ori.race_chart)]), view])"""
LECTURE = (
    'import oriflamme as ori\nboard = ori.Stepper(ori.example("games/three-players"), step=40)\nboard',
    "board.follow(ori.race_chart)",
    "import ipywidgets\nipywidgets.HBox([board, board.follow(ori.points_chart), ipywidgets.IntSlider()])",
    "ori.earnings_chart(board.game)",
    'import plotly.express as px\npx.bar(ori.ledger(board.game), "player", "points")',
)


def test_a_board_and_a_chart_share_a_row_and_other_widgets_drive_them(lab):
    page = lab.write("composed", COMPOSED).run_all().page
    board, readout = lab.board(), page.locator(".widget-readout")
    expect(lab.chart().locator(".scatterlayer .trace")).to_have_count(3)
    widths = [part.bounding_box()["width"] for part in (board.root, lab.chart())]
    assert min(widths) > 400 and sight.faults(board, "") == []
    readout.fill("50")
    readout.press("Enter")
    expect(board.root).to_have_attribute("data-step", "50")
    board.root.focus()
    board.key("ArrowLeft", 20)
    expect(readout).to_have_text("30")
    page.locator(".widget-dropdown select").select_option("Blue")
    expect(board['[data-field="seat"] option:checked']).to_contain_text("Blue")
    picture = page.locator(".widget-output img").first
    expect(picture).to_have_attribute("alt", board[".ori-board > svg"].get_attribute("aria-label"))
    assert board.step == 30 and picture.bounding_box()["width"] <= 300


def test_a_lessons_cell_can_be_changed_and_then_runs_only_when_asked(lab):
    cell = lab.open("03").panel.locator(".ori-try-it")
    expect(cell).to_contain_text("It now holds 3")
    cell.locator(".cm-content").fill('open("ran", "a").write("x"); print(6 * 7)')
    cell.get_by_role("button", name="Run this cell").click()
    expect(cell.locator(".jp-OutputArea")).to_have_text("42")
    cell.locator(".cm-content").fill('open("ran", "a").write("x"); print(6 * 8)')
    cell.locator(".cm-content").press("Shift+Enter")
    expect(cell.locator(".jp-OutputArea")).to_have_text("48")
    assert soon(lambda: "6 * 8" in (lab.folder / lab.path("03")).read_text())
    for session in lab.api("GET", "sessions").json():
        lab.page.goto("about:blank")
        lab.api("DELETE", f"sessions/{session['id']}")
    lab.open("03").board().press("Next step (→)")
    expect(lab.panel).to_have_attribute("data-ori-state", "live")
    expect(cell).to_contain_text("6 * 8")
    assert (lab.folder / "notebooks" / "ran").read_text() == "xx"
    forgive(lab, "model not found")  # Of the widgets that were saved with the change.


@pytest.mark.parametrize(
    "first", ["", pytest.param('import oriflamme as ori\nori.Page("en")', marks=pytest.mark.sweep)]
)
def test_a_saved_notebook_passes_nbval_and_its_export_steps_and_draws_offline(browser, tmp_path, monkeypatch, first):
    monkeypatch.delenv(exports.LIGHT)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in (first, *LECTURE)])
    NotebookClient(notebook, store_widget_state=False).execute()
    nbformat.write(notebook, tmp_path / "lecture.ipynb")
    commands = ["pytest", "--nbval", "--nbval-current-env"], ["nbconvert", "--to", "html"]
    for command in commands:
        run = subprocess.run([sys.executable, "-m", *command, "lecture.ipynb"], cwd=tmp_path, capture_output=True)
        assert run.returncode == 0, run.stdout[-2000:]
    assert (tmp_path / "lecture.ipynb").stat().st_size < 9e6  # plotly.js is there once.

    context = browser.new_context(offline=True)
    context.route("http*://**", lambda route: route.abort())
    (page := context.new_page()).goto((tmp_path / "lecture.html").as_uri())
    board = Board(page.frame_locator("iframe").last.locator(".ori"))
    board.press("Next step (→)")
    assert board.step == 41
    expect(page.locator(".js-plotly-plot:has(.trace)")).to_have_count(4)
    expect(page.get_by_text("Not live yet").filter(visible=True)).to_have_count(0)
    context.close()
