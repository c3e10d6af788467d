"""A lesson and a hint in WebKitGTK, which has Safari's engine: xvfb-run python -m tests.browser.webkit DIR

DIR is a built site. It needs Debian's `webkit2gtk-driver`, and leaves a picture of each in the current folder.
"""

import json
import socket
import subprocess
import sys
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.browser.lab import soon
from tests.browser.visitor import Host


class Browser:
    """As much of the WebDriver protocol as this needs."""

    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        assert soon(self._begin)

    def _begin(self):
        with suppress(OSError):
            session = self.ask("", {"capabilities": {}})
            self.address, self.version = (
                f"{self.address}/{session['sessionId']}",
                session["capabilities"]["browserVersion"],
            )
            return True

    def ask(self, path, body=None, method=None):
        request = Request(self.address + path, (body is not None and json.dumps(body).encode()) or None, method=method)
        return json.load(build_opener(ProxyHandler({})).open(request, timeout=120))["value"]

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.innerText ?? null"
        return self.ask("/execute/sync", {"script": script, "args": [selector]})

    def wait_for(self, selector):
        assert soon(lambda: self.text(selector) is not None), selector
        return self.text(selector)

    def click(self, selector):
        self.wait_for(selector)
        (found,) = self.ask("/element", {"using": "css selector", "value": selector}).values()
        self.ask(
            "/execute/sync",
            {"script": "document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", "args": [selector]},
        )
        self.ask(f"/element/{found}/click", {})
        assert soon(lambda: self.text('[aria-busy="true"]') is None)

    def picture(self, name):
        Path(f"webkit-{name}.png").write_bytes(b64decode(self.ask("/screenshot")))


def lesson(browser):
    """Its demonstration, then its questions with whatever answer comes first."""
    browser.wait_for("[data-live]")
    watch, quiz = '[data-place="1"]', '[data-place="2"]'
    while browser.text(f"{watch} [data-continue].ori-main") is None:
        browser.click(f'{watch} [data-go="next"]')
    for control in ("choose", "next", "choose"):
        browser.click(f'{quiz} [data-act="{control}"]')
    browser.wait_for(".site-menu [data-finished]")
    return browser.text(f"{quiz} h3")


def hint(browser):
    for control in ('[data-act="start"]', '[data-act="hint"]'):
        browser.click(control)
    return browser.wait_for(".ori-reason")


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Host(Path(sys.argv[1])) as host, subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as driver:
        try:
            browser = Browser(port)
            for route, do in (("01", lesson), ("10", hint)):
                browser.ask("/url", {"url": f"{host.address}#{route}"})
                browser.ask("/refresh", {})  # For the hint, Python then starts from its snapshot.
                print(f"WebKitGTK {browser.version}, {do.__name__}: {do(browser)}")
                browser.picture(do.__name__)
            browser.ask("", method="DELETE")
        finally:
            driver.terminate()
