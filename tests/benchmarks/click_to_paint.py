"""Click to paint in JupyterLab, for the stepper and for an Output widget: python -m tests.benchmarks.click_to_paint"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import finish, ratio
from tests.browser.lab import FLAGS, Lab, find_chromium, serve

CLICKS, FIRST = 30, 40

STEPPER = f"game = ori.example('games/four-players')\nori.Stepper(game, step={FIRST})"
# The usual way to do it, at its best: clear_output(wait=True), and the figures made ahead, as the frames are.
OUTPUT = f"""
import ipywidgets
from IPython.display import HTML, display
from oriflamme.drawing.picture import picture

steps = range({FIRST}, {FIRST + CLICKS + 2})
frames = iter([(s, picture(game.view(step=s), "en").board, ori.points_chart(game, step=s)) for s in steps])
button, output = ipywidgets.Button(description="Redraw"), ipywidgets.Output()
output.add_class("redrawn")

def redraw(_):
    step, board, chart = next(frames)
    with output:
        output.clear_output(wait=True)
        display(HTML(f'<div data-step="{{step}}">{{board}}</div>'))
        chart.show()

button.on_click(redraw)
display(button, output)
redraw(None)
"""

# Looks once a frame. A frame is blank if the board or the chart is missing. The clock stops after the paint.
MEASURE = """async ([button, place, chart, step]) => {
    const find = (selector) => document.querySelector(selector);
    const frame = () => new Promise(requestAnimationFrame);
    let blank = false;
    const began = performance.now();
    find(button).click();
    while (performance.now() - began < 10000) {
        await frame();
        const whole = find(`${place} svg[role=img]`) && find(`${place} ${chart}`);
        blank ||= !whole;
        if (whole && find(`${place}[data-step="${step}"], ${place} [data-step="${step}"]`)) {
            await new Promise(setTimeout);
            return [performance.now() - began, blank];
        }
    }
    throw new Error("The step was never painted.");
}"""


def measure(page, button, place, chart):
    page.locator(place).scroll_into_view_if_needed()
    results = []
    for click in range(1, CLICKS + 1):
        page.wait_for_timeout(300 + click)  # So that the clicks fall all over a frame.
        results.append(page.evaluate(MEASURE, [button, place, chart, FIRST + click]))
    times, blanks = zip(*results, strict=True)
    print(f"{place}: median {statistics.median(times):.0f} ms, blank on {sum(blanks)} of {CLICKS} clicks")
    return statistics.median(times), sum(blanks)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        lab = Lab(browser, server, Path(home) / "course", viewport={"width": 1280, "height": 1100})
        page = lab.write("benchmark", STEPPER, OUTPUT).run_all().page
        page.locator(".redrawn .main-svg").first.wait_for(state="attached")
        ours, blanks = measure(page, "[data-go=next]", ".ori-live", ".ori-sheet svg")
        theirs, _ = measure(page, ".widget-button", ".redrawn", ".main-svg")
        lab.close()
    finish(
        ratio("stepper against Output", ours / theirs, most=0.5), ratio("the stepper's blank frames", blanks, most=0)
    )
