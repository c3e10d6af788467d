"""Under `oriflamme lab` a page runs by itself, changes no file, and is cleared away when left."""

import re
import shutil
import time

import nbformat
import pytest
from playwright.sync_api import expect

from oriflamme.course import course_files
from oriflamme.jupyter import course_copy
from tests.browser.lab import PATIENCE, Lab, serve
from tests.browser.test_alive import NEXT, forgive
from tests.support import ROOT

# Notes every text of these that is ever drawn, if only for one frame.
WATCH = """{
    window.seen = new Set();
    const look = () => {
        const text = document.querySelector(".jp-NotebookPanel")?.innerText ?? "";
        for (const words of text.match(/Starting this page|Run All|This page is live/g) ?? []) seen.add(words);
        requestAnimationFrame(look);
    };
    look();
    addEventListener("ori-page-ready", ({ detail }) => (window.ready = detail));
}"""
NOTE = "Half an evening's thought"


def kernels(lab):
    """Each kernel's id, by its page's number."""
    return {
        s["path"].removeprefix("notebooks/").split("-")[0]: s["kernel"]["id"] for s in lab.api("GET", "sessions").json()
    }


def expect_open(lab, *pages, running=None):
    expect(lab.page.locator(".jp-NotebookPanel")).to_have_count(len(pages))
    wanted, end = set(pages if running is None else running), time.monotonic() + PATIENCE / 1000
    while set(kernels(lab)) != wanted and time.monotonic() < end:
        lab.page.wait_for_timeout(100)
    assert set(kernels(lab)) == wanted


def follow(lab, notebook, clicks=1):
    name = lab.path(notebook).rpartition("/")[2]
    lab.panel.locator(f'a[href*="{name}"]').first.click(click_count=clicks)
    return lab.arrive(notebook)


def go_home(lab):
    lab.panel.get_by_role("button", name="Start page").click()
    return lab.arrive("00")


def type_in(lab, cell, text):
    cell.locator(".cm-content").click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.insert_text(text)


def held(folder):
    return {name: (folder / name).read_bytes() for name in course_files.contents()}


def test_a_lesson_comes_alive_with_no_click_and_jupyter_keeps_out_of_the_way(lab):
    lab.context.add_init_script(WATCH)
    page = lab.open("03").page
    assert page.evaluate("[[...seen], ready]") == [["Starting this page"], {"scrolled": False}]
    expect(page.locator(".ori-live")).to_have_count(len(course_files.shipped_code(lab.path("03"))) - 1)
    expect(page.locator("h1")).to_be_in_viewport()
    jupyter = ".cm-editor:not(.ori-try-it *), .jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .jp-Notebook-footer"
    jupyter += ", .ori-notice, .jp-Notification-toast"
    expect(page.locator(jupyter).locator("visible=true")).to_have_count(0)

    prose = page.locator(".jp-MarkdownOutput").first
    prose.locator("p").first.dblclick()
    for key in ("Enter", "d", "d", "b"):
        page.keyboard.press(key)
    expect(prose).to_be_visible()
    expect(page.locator(".jp-Cell")).to_have_count(len(nbformat.read(lab.folder / lab.path("03"), 4).cells))
    assert abs(prose.bounding_box()["x"] - lab.board().root.bounding_box()["x"]) < 4

    page.keyboard.press("ArrowDown")
    page.wait_for_function("document.querySelector('.jp-Notebook .jp-WindowedPanel-outer').scrollTop > 0")

    for width, height, room in ((390, 844, (374, 740)), (1366, 768, (1230, 650))):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(
            """([width, height]) => {
                const board = document.querySelector(".ori-live"), pane = board.closest(".jp-WindowedPanel-outer");
                const output = board.closest(".jp-OutputArea-output").getBoundingClientRect();
                return output.width >= width && output.right <= innerWidth && pane.scrollWidth <= pane.clientWidth
                    && pane.clientHeight >= height && pane.getBoundingClientRect().bottom <= innerHeight;
            }""",
            arg=room,
        )
        expect(page.get_by_role("button", name="Stop a long run")).to_be_in_viewport()

    with page.expect_response(lambda answer: answer.url.partition("?")[0].endswith("/interrupt") and answer.ok):
        page.get_by_role("button", name="Stop a long run").click()
    page.get_by_role("button", name="Show code").click()
    expect(page.get_by_text("import oriflamme as ori")).to_be_visible()


@pytest.mark.sweep
def test_a_reader_who_has_begun_to_scroll_is_left_in_place(lab):
    lab.context.add_init_script(WATCH)
    held_back = []
    lab.page.route(
        re.compile(r"/api/sessions\?"), lambda r: held_back.append(r) if r.request.method == "POST" else r.fallback()
    )
    heading = lab.visit("04").page.locator(".jp-MarkdownOutput h2").nth(3)
    expect(lab.page.get_by_text("Starting this page")).to_be_visible()
    heading.hover()
    heading.evaluate("heading => heading.scrollIntoView()")
    top = heading.bounding_box()["y"]
    while not held_back:
        lab.page.wait_for_timeout(100)
    held_back[0].fallback()
    lab.arrive("04")
    assert lab.page.evaluate("ready") == {"scrolled": True}
    assert abs(heading.bounding_box()["y"] - top) < 20


def test_following_the_course_changes_no_file_and_leaves_one_page_and_one_kernel(lab):
    before = held(lab.folder)
    follow(lab.open("00"), "01", clicks=2)  # A widget's link.
    expect_open(lab, "01")
    lab.page.go_back()
    follow(lab.arrive("00"), "40")  # The prose's link.
    expect_open(lab, "40")

    expect(lab.page.get_by_text('ori.example("cases/two-heirs")')).to_be_visible()
    expect(lab.page.locator("p", has_text="Here waiting wins")).to_be_visible()
    expect(lab.page.get_by_text("Run All").locator("visible=true")).to_have_count(0)
    lab.page.get_by_role("button", name="Run this page").click()
    expect(lab.page.get_by_role("button", name="Play the games")).to_be_attached()
    lab.page.reload()
    lab.board().says("Yours is next")
    expect(lab.page.get_by_role("button", name="Play the games")).to_be_attached()
    expect(lab.page.locator(".ori-notice")).to_be_hidden()
    lab.menu("File", "Close Tab")
    expect(lab.page.locator(".jp-NotebookPanel, .jp-Dialog")).to_have_count(0)
    assert held(lab.folder) == before


@pytest.mark.sweep
def test_a_page_that_was_run_and_saved_shows_no_dead_widget_and_counts_as_unedited(lab):
    lab.open("40").page.get_by_role("button", name="Run this page").click()
    expect(lab.panel).to_have_attribute("data-ori-state", "live")
    assert "widget-view" in (lab.save().folder / lab.path("40")).read_text(encoding="utf-8")
    go_home(lab)
    expect_open(lab, "00")
    expect(follow(lab, "40").panel.locator("img[alt^='Round']").first).to_be_visible()
    expect(lab.panel.get_by_text("model not found")).to_have_count(3)
    assert "widget" not in lab.panel.inner_text()
    go_home(lab)
    expect_open(lab, "00")
    assert course_copy.update(lab.folder).kept == []
    (lab.folder / lab.path("40")).write_bytes(course_files.contents()[lab.path("40")])
    forgive(lab, "model not found")


@pytest.mark.sweep
def test_a_notebook_of_the_users_own_is_neither_run_nor_closed_nor_stopped(lab):
    shutil.copy(lab.folder / lab.path("02"), lab.folder / "notebooks" / "mine-02.ipynb")
    lab.page.goto(f"{lab.server['url']}doc/tree/{lab.path('mine')}?reset&token={lab.server['token']}")
    expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    expect(lab.panel.get_by_text("Not live yet").first).to_be_visible()
    go_home(follow(lab, "03"))
    expect_open(lab, "mine", "00")


def test_where_the_extension_cannot_start_a_lesson_runs_by_run_all(lab):
    lab.page.route(re.compile("/oriflamme/static/packages.js"), lambda route: route.fulfill(status=404))
    lab.visit("01")
    expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    expect(lab.page.get_by_text("import oriflamme as ori")).to_be_visible()
    expect(lab.page.get_by_text("Not live yet").first).to_contain_text("Run All Cells")
    board = lab.run_all().board()
    board.press(NEXT)
    assert board.step == 1
    forgive(lab, "status of 404", "packages.js", "Failed to create module: package: oriflamme")


def test_unsaved_work_keeps_its_kernel_across_a_reload_and_the_server_s_address_leads_back(lab):
    board = lab.open("31").board()
    board.press("Note")
    board.type("text", NOTE)
    board.press("Add")
    expect(board.root).to_have_attribute("data-unsaved", "")
    kernel = kernels(lab)["31"]
    go_home(follow(lab, "32"))
    expect_open(lab, "31", "00")
    follow(lab, "31").board().says(NOTE)
    expect_open(lab, "31")

    go_home(lab).page.reload()
    with lab.page.expect_response(lambda answer: answer.request.post_data == lab.path("31")):
        follow(lab.arrive("00"), "31").board().says(NOTE)
    lab.page.close()
    lab.new_tab()
    lab.open("31", landing=True).board().says(NOTE)
    assert kernels(lab)["31"] == kernel


@pytest.mark.sweep
def test_typing_keeps_a_page_and_going_back_ends_its_presenting(lab):
    follow(lab.open("00"), "34").board().type("name1", "Aino")
    follow(go_home(lab), "31").board().press("Present")
    lab.page.wait_for_function("document.fullscreenElement")
    lab.page.go_back()
    lab.page.wait_for_function("!document.fullscreenElement")
    expect(follow(lab.arrive("00"), "34").board()['[data-field="name1"]']).to_have_value("Aino")


@pytest.mark.sweep
def test_an_edit_or_the_users_own_code_or_another_tab_keeps_a_page_from_being_stopped(lab):
    page = lab.open("21").page
    page.get_by_role("button", name="Show code").click()
    cell = lab.panel.locator(".jp-CodeCell").last
    type_in(lab, cell, "; mine = 1")
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-InputPrompt")).to_have_text("[3]:")
    cell.locator(".cm-content").fill("ori.Play()")  # The page is as shipped again, and only the kernel knows.
    expect(lab.panel).to_have_attribute("data-ori-state", "live")

    follow(go_home(lab), "22").panel.get_by_role("button", name="Show code").click()
    prose = lab.panel.locator(".jp-MarkdownCell").first
    prose.locator("h1").dblclick()
    type_in(lab, prose, f" {NOTE}")
    follow(go_home(lab), "27")

    lab.new_tab()
    lab.page.goto(page.url.replace("/doc/", "/doc/workspaces/other/"))
    other = lab.arrive("27").board()
    lab.page = page
    follow(go_home(lab), "22")
    expect_open(lab, "21", "22", running=["27", "21", "22"])
    expect(other[".ori-alert"]).to_be_empty()
    lab.save()
    assert NOTE in (lab.folder / lab.path("22")).read_text(encoding="utf-8")
    assert "27" in kernels(lab)
    (lab.folder / lab.path("22")).write_bytes(course_files.contents()[lab.path("22")])


@pytest.mark.sweep
def test_a_long_run_goes_on_while_its_page_is_left_and_can_then_be_stopped(lab):
    lab.open("41").page.get_by_role("button", name="Run this page").click()
    board = lab.board(1)
    board.choose("games", label="300000")
    board.root.get_by_role("button", name="Play the games").click()
    expect(board["progress[value]"]).to_be_visible()
    follow(lab, "42")
    expect_open(lab, "41", "42")
    lab.page.go_back()
    lab.arrive("41").panel.get_by_role("button", name="Interrupt the kernel").click()
    board.says("Stopped.")


@pytest.mark.sweep
def test_a_dead_kernel_gets_one_button_in_the_pages_language(lab):
    lab.open("fi/25").kill_kernel()
    lab.dismiss("Kernel Restarting")
    expect(lab.board()[".ori-alert"]).to_contain_text("Python on pysähtynyt")
    expect(lab.page.get_by_text("Run All").locator("visible=true")).to_have_count(0)
    lab.page.get_by_role("button", name="Käynnistä uudelleen").click()
    expect(lab.panel).to_have_attribute("data-ori-state", "live")
    lab.board().press("Vihje")
    expect(lab.board()[".ori-alert"]).to_be_empty()
    forgive(lab, "Canceled future", "status of 500")


def test_in_a_checkout_no_page_with_changed_code_runs_by_itself(browser, tmp_path, monkeypatch):
    folder = tmp_path / "course"
    for part in ("oriflamme", *("notebooks", "data")):
        shutil.copytree(ROOT / part, folder / part)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    trap = "open('ran', 'w').close()"
    changes = {
        "27": lambda cells, code: code[-1].update(source=f"{trap}\n{code[-1].source}"),
        "24": lambda cells, code: cells.append(nbformat.v4.new_code_cell(trap)),
        "21": lambda cells, code: cells.remove(code[-1]),
        "31": lambda cells, code: cells.append(cells.pop(cells.index(code[0]))),
    }
    for number, change in changes.items():
        notebook = nbformat.read(path := next(folder.glob(f"notebooks/{number}*")), 4)
        change(notebook.cells, [cell for cell in notebook.cells if cell.cell_type == "code"])
        nbformat.write(notebook, path)

    with serve(tmp_path) as server:
        lab = Lab(browser, server, folder)
        runs = []
        lab.page.on(
            "websocket",
            lambda socket: socket.on("framesent", lambda frame: runs.append("execute_request" in str(frame))),
        )
        lab.open("27")
        for number in reversed(changes):
            lab.page.evaluate(
                "path => (history.pushState({}, '', path), dispatchEvent(new Event('popstate')))",
                f"/doc/tree/{lab.path(number)}",
            )
            expect(lab.arrive(number).panel.get_by_text("Not live yet").first).to_contain_text("Run All Cells")
            expect(lab.panel.get_by_text("Not live yet").first).to_be_visible()
            expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        assert runs and not any(runs) and not (folder / "notebooks" / "ran").exists()
        lab.run_all().board()
        expect(lab.page.get_by_text("This page is live")).to_be_visible()
        assert (folder / "notebooks" / "ran").exists()
        lab.close()


@pytest.mark.sweep
def test_the_next_day_opens_where_the_reader_stopped_and_an_open_tab_comes_alive_again(browser, tmp_path):
    with serve(tmp_path) as server:
        port = f"--port={server['port']}"
        lab = Lab(browser, server, tmp_path / "course")
        follow(follow(lab.open("00", landing=True), "fi/00"), "fi/21")
    expect(lab.page.locator(".ori-notice")).to_be_visible()

    with serve(tmp_path, port) as lab.server:
        lab.dismiss("Server Connection Error")
        lab.page.get_by_role("button", name="Käynnistä uudelleen").click()
        expect(lab.panel).to_have_attribute("data-ori-state", "live")
        expect(lab.board()[".ori-alert"]).to_be_empty()
        lab.page.close()
        lab.new_tab()
        lab.open("fi/21", landing=True).board()
        lab.page.close()

    with serve(tmp_path, "--lang", "en") as lab.server:
        lab.new_tab()
        lab.open("21", landing=True).board()
        expect_open(lab, "21")
        lab.close()


@pytest.mark.sweep
def test_plain_jupyterlab_asks_for_run_all_and_follows_a_widgets_link(browser, tmp_path):
    course_copy.update(tmp_path / "course")
    with serve(tmp_path, plain=True) as server:
        lab = Lab(browser, server, tmp_path / "course").open("00")
        expect(lab.page.get_by_text("Not live yet").first).to_contain_text("Run All Cells")
        expect(lab.page.get_by_text("import oriflamme as ori")).to_be_visible()
        assert lab.page.locator(".ori-live").count() == 0
        lab.run_all().board()['a[data-page^="01"]'].first.click()
        expect(lab.page.get_by_role("tab", name=re.compile("^01-"))).to_be_visible()
        expect(lab.panel.get_by_text("Not live yet").first).to_be_visible()
        lab.close()
