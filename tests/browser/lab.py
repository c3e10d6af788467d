"""A real `oriflamme lab` on a fresh copy of the course, and a person's way of using it."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from oriflamme.course import outline
from oriflamme.jupyter.launcher import _EXTENSIONS
from oriflamme.jupyter.warm_up import SWITCH

PATIENCE = 90_000  # Milliseconds, for a busy machine.
FLAGS = [f"--disable-{part}" for part in ("background-networking", "component-update", "gpu", "sync", "quic")]
_ANSWERED = """async (root, patience) => {
    const isBusy = () => root?.isConnected && root.ariaBusy === "true", end = Date.now() + patience;
    while (isBusy() && Date.now() < end) await new Promise((done) => setTimeout(done, 10));
    return root?.isConnected && !isBusy();
}"""
expect.set_options(timeout=PATIENCE)


def missing(reason):
    """What CI installs may be lacking elsewhere."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def find_chromium(*, whole=False):
    """Its headless shell draws the same pages with less work, but can't install one as an app."""
    names = [os.environ.get("ORIFLAMME_CHROMIUM", ""), "" if whole else "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def soon(holds):
    return any(holds() or time.sleep(0.05) for _ in range(1200))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def serve(home, *arguments, plain=False, warm_up=False):
    """Start the command with nothing trusted and no settings. Yields the server's own record of itself.

    With `plain`, it is JupyterLab itself that starts, on the course that the command has left there.
    Only with `warm_up` does it compile: on a cold cache, every short-lived server would begin that anew.
    """
    folders = {f"JUPYTER_{name}_DIR": str(home / name.lower()) for name in ("CONFIG", "DATA", "RUNTIME")}
    folders["IPYTHONDIR"] = str(home / "ipython")
    startup = home / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True, exist_ok=True)
    (startup / "seed.py").write_text("import secrets\nsecrets.randbelow = lambda _: 7\n")  # The pages give no seeds.
    command = [sys.executable, "-m", "oriflamme", "lab", str(home / "course"), "--no-browser", *arguments]
    if plain:
        command[2:4] = ["jupyterlab", "--allow-root", f"--LabApp.extra_labextensions_path={_EXTENSIONS}"]
    # Left to themselves, two servers that start together both find 8888 free.
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | folders | {SWITCH: str(int(warm_up)), "JUPYTER_PORT": str(port)}
    with (home / "lab.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, cwd=home, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        for _ in range(600):
            found = list((home / "runtime").glob(f"jpserver-{process.pid}.json"))
            if process.poll() is not None or (found and "is running at" in (home / "lab.log").read_text()):
                break
            time.sleep(0.1)
        assert found and process.poll() is None, (home / "lab.log").read_text()
        server = json.loads(found[0].read_text())
        for _ in range(600):  # It says that it is running a moment before it listens.
            with suppress(ConnectionError), socket.create_connection((server["hostname"], server["port"])):
                break
            time.sleep(0.1)
        yield server | {"plain": plain}
    finally:
        process.terminate()
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            process.kill()
            pytest.fail(f"The server didn't stop:\n{(home / 'lab.log').read_text()}")


class Lab:
    def __init__(self, browser, server, folder, **context):
        self.server, self.folder = server, folder
        self.context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **context})
        self.context.set_default_timeout(PATIENCE)
        self.errors, self.outside, self.late_scripts = [], [], 0
        self.new_tab()

    def new_tab(self):
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: self._logged(str(error)))
        page.on("console", lambda message: message.type == "error" and self._logged(message.text))
        ours = (self.server["url"], "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(ours) or self.outside.append(request.url))

    def _logged(self, error):
        """anywidget complains of any script that takes 2 s, as on a busy machine. `test_alive.py` shows it harmless."""
        if error == "[anywidget] Failed to initialize model.":
            self.late_scripts += 1
        elif not error.startswith("Could not restore the debugger state"):  # Of a page that was left at once.
            self.errors.append(error)

    def api(self, method, path, **options):
        headers = {"Authorization": f"token {self.server['token']}"}
        return self.context.request.fetch(f"{self.server['url']}api/{path}", method=method, headers=headers, **options)

    def path(self, notebook):
        return next((self.folder / "notebooks").glob(f"{notebook}*.ipynb")).relative_to(self.folder).as_posix()

    def visit(self, notebook=None):
        """Go to a notebook by the start of its name, or else to the server's own address, and wait for nothing."""
        path = notebook and self.path(notebook)
        mode = "doc" if path in outline.every_page() and not self.server["plain"] else "lab"
        address = f"{mode}/tree/{path}?reset&" if path else "?"
        self.page.goto(f"{self.server['url']}{address}token={self.server['token']}")
        return self

    def open(self, notebook, *, landing=False):
        """Open a notebook, and wait until it is as alive as it gets without a click.

        With `landing`, the server's own address must lead to it.
        """
        path = self.path(notebook)
        self.visit(None if landing else notebook)
        if path in outline.every_page() and not self.server["plain"]:
            return self.arrive(notebook)
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        return self

    @property
    def panel(self):
        """The notebook that is in sight."""
        return self.page.locator('.jp-NotebookPanel:visible:not([style*="content-visibility: hidden"])')

    def arrive(self, notebook):
        """Wait until this page of the course is on show: alive, or waiting for its button or for Run All Cells."""
        expect(self.page).to_have_url(re.compile(re.escape(self.path(notebook))))
        expect(self.panel).to_have_accessible_name(self.path(notebook).rpartition("/")[2])
        expect(self.panel).to_have_attribute("data-ori-state", re.compile("live|stored|changed"))
        if self.panel.get_attribute("data-ori-state") == "live":
            expect(self.panel.locator("[data-ori-ready]")).to_be_attached()
        return self

    def write(self, name, *cells, lang="en"):
        cells = (f"import oriflamme as ori\nori.Page({lang!r})", *cells)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.folder / "notebooks" / f"{name}.ipynb")
        return self.open(name)

    def menu(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel", has_text=re.compile(f"^{item}$")).click()

    def save(self):
        with self.page.expect_response(lambda r: r.request.method == "PUT" and "/api/contents/" in r.url):
            self.menu("File", "Save Notebook")
        return self

    def dismiss(self, dialog):
        """Close one of JupyterLab's dialogs whenever it gets in the way."""
        found = self.page.locator(".jp-Dialog", has_text=dialog)
        self.page.add_locator_handler(found, lambda: found.get_by_role("button").last.click())

    def kill_kernel(self):
        (session,) = self.api("GET", "sessions").json()
        children = psutil.Process(self.server["pid"]).children()
        (kernel,) = (child for child in children if session["kernel"]["id"] in "".join(child.cmdline()))
        kernel.kill()
        return session

    def chart(self, index=0):
        return self.page.locator(".ori-figure").filter(has=self.page.locator(".main-svg")).nth(index)

    def run_all(self):
        """Do what a page says that doesn't run by itself."""
        for old in self.page.locator("[data-ori-ready]").all():
            old.evaluate("banner => delete banner.dataset.oriReady")
        self.menu("Run", "Run All Cells")
        expect(self.page.locator("[data-ori-ready]")).to_be_attached()
        expect(self.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
        return self

    def board(self, index=0):
        return Board(self.panel.locator(".ori-live").nth(index))

    def close(self):
        sessions = self.api("GET", "sessions").json()
        for page in self.context.pages:
            page.close()
        for session in sessions:
            self.api("DELETE", f"sessions/{session['id']}")
        self.context.close()


class Board:
    def __init__(self, root):
        self.root = root
        expect(root).to_be_visible()

    def __getitem__(self, selector):
        return self.root.locator(selector)

    def evaluate(self, script, argument=None):
        """As the root's own `evaluate`, but quicker, since it neither waits for the root nor keeps a handle."""
        return self.root.evaluate_all(f"([root], argument) => ({script})(root, argument)", argument)

    def settle(self):
        if not self.evaluate(_ANSWERED, PATIENCE):  # It got no answer, or it has gone and another must come.
            expect(self.root).not_to_have_attribute("aria-busy", "true")

    def press(self, name):
        """Press a button, opening the menu of tools if it is there."""
        named = {"name": name, "exact": isinstance(name, str)}
        button = self.root.get_by_role("button", **named).first
        in_menu = self[".ori-more:not([open])"].get_by_role("button", include_hidden=True, **named)
        expect(button.or_(in_menu).first).to_be_attached()
        if in_menu.count() and not button.count():
            self[".ori-more summary"].click()
        button.click()
        self.settle()

    def pick(self, what):
        self[f'.ori-board [data-pick="{what}"]'].click()
        self.settle()

    def choose(self, field, **option):
        self[f'[data-field="{field}"]'].select_option(**option)
        self.settle()

    def type(self, field, text):
        self[f'[data-field="{field}"]'].fill(text)
        self[f'[data-field="{field}"]'].press("Tab")
        self.settle()

    def key(self, key, times=1):
        for _ in range(times):
            self.root.page.keyboard.press(key)

    def to_end(self):
        self.root.focus()
        self.key("End")

    def says(self, text):
        expect(self.root).to_contain_text(text)

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    @property
    def scores(self):
        return [int(text) for text in self[".ori-score"].all_text_contents()]
