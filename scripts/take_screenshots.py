"""Take the manual's pictures in JupyterLab: python -m scripts.take_screenshots"""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Locator, expect, sync_playwright

import oriflamme as ori
from oriflamme.analysis.class_answers import SAMPLE
from oriflamme.jupyter import warm_up
from oriflamme.jupyter.folder import Folder
from tests.browser import sight
from tests.browser.lab import FLAGS, Lab, find_chromium, serve
from tests.support import ROOT

Pictures = Iterator[tuple[str, Locator]]


def on_a_laptop(lab: Lab) -> Pictures:
    yield "start", lab.open("00").board().root

    task = lab.open("02").board()
    task.press(re.compile("^Heir"))
    yield "task", task.root

    board = lab.open("26").board()
    board["input[type=range]"].fill("13")
    board['[data-pane="sheet"]'].click()
    board.choose("seat", label="Blue's seat")
    board.press("Show it")
    board.press("Hint")
    yield "hint", board.root

    board = lab.open("33").board()
    board.choose("path", value="course:games/four-players")
    board.press("Open")
    for name, step in (("stepper", 36), ("sheet", 97)):
        board.root.focus()
        board.key("ArrowRight", step - board.step)
        board.root.blur()
        yield name, board.root

    board = lab.open("22").board()
    board.type("text", ori.example("games/four-players").dumps())
    board['[data-act="open-text"]'].click()
    board.press("Red")
    expect(board[".ori-chances"]).to_be_visible()
    yield "review", board.root

    for number, game in enumerate(ori.play_games(["beginner"] * 3, 3, 1)):
        against_bots = ori.Game(replace(game.record, bots=((1, "beginner"), (2, "beginner"))))
        Folder(lab.folder / "notebooks").write(f"my-games/{number}.ori", against_bots.dumps().encode(), overwrite=False)
    board = lab.open("23").board()
    board.press("Find my mistakes")
    board.says("cost you most in 3 games")
    yield "mistakes", board.root

    board = lab.open("31").board()
    board["input[type=range]"].fill("1")
    board.press("Present")
    yield "presenting", board.root
    board.key("Escape")

    editor = lab.open("32").board()
    editor.choose("round", label="3")
    for gap, player in enumerate(("Red", "Blue", "Green")):
        editor.pick(f"gap {gap}")
        editor.press(f"Add a card for {player}")
    yield "editor", editor.root

    classroom = lab.open("35").board()
    classroom.press("Copy our example")
    classroom[".ori-item"].nth(5).get_by_role("button", name="Change").click()
    classroom.says("A task for Red")
    yield "task-maker", classroom.root
    classroom.press("Cancel")
    classroom.press("The class's answers")
    classroom.type("text", "\n".join(SAMPLE.read_text().split()[::3]))
    classroom.press("Read the codes")
    yield "class", classroom.root

    yield "cards", lab.open("41").panel.locator(".jp-RenderedPlotly").first


def on_a_phone(lab: Lab) -> Pictures:
    board = lab.open("34").board()
    for number, name in enumerate(("Red", "Blue", "Green"), 1):
        board.type(f"name{number}", name)
    board.press("Start the game")
    for gap in (0, 1, 0):
        board.pick(f"gap {gap}")
    yield "scorekeeper", board.root


if __name__ == "__main__":
    warm_up.compile_all()
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        for pictures, size in ((on_a_laptop, {"width": 1200, "height": 800}), (on_a_phone, sight.PHONE)):
            lab = Lab(browser, server, Path(home, "course"), viewport=size, reduced_motion="reduce")
            for name, part in pictures(lab):
                part.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.png")
            lab.close()
