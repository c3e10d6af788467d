"""The analysis notebooks: without a kernel, running, and exported."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.support import course


def test_a_page_shows_its_charts_without_a_kernel_and_its_solutions_only_when_asked(lab):
    page = lab.open("fi/15").panel
    page.locator(".jp-RenderedPlotly").first.hover()  # Until then it shows the stored picture.
    chart = page.locator(".js-plotly-plot").first
    expect(chart.locator(".bars .point")).to_have_count(10)
    expect(chart.locator(".ytick").last).to_have_text("Väijytys")
    assert lab.api("GET", "sessions").json() == []

    solution = page.locator("details code", has_text="value_counts(normalize")
    expect(solution).to_be_hidden()
    page.get_by_text("Ratkaisu", exact=True).first.click()
    expect(solution).to_be_visible()


def test_a_cell_shows_a_long_runs_progress_and_can_be_interrupted(lab):
    lab.write("endless", "ori.play_games(['instinct'] * 4, 10**8)").menu("Run", "Run All Cells")
    expect(lab.panel.locator(".jp-OutputArea").last).to_contain_text("/100000000")
    lab.menu("Kernel", "Interrupt Kernel")
    expect(lab.panel.locator(".jp-OutputArea").last).to_contain_text("KeyboardInterrupt")


def test_a_page_that_is_run_and_exported_draws_its_charts_offline(browser, tmp_path):
    (notebook,) = (path for path in course("en") if path.name.startswith("16"))
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", "--output-dir", tmp_path, notebook]
    subprocess.run(command, check=True, capture_output=True)
    context = browser.new_context(offline=True)
    (page := context.new_page()).goto(next(tmp_path.glob("*.html")).as_uri())
    expect(page.locator(".js-plotly-plot .bars .point")).to_have_count(3 * (3 + 4 + 5))  # Three bots' seats.
    context.close()
