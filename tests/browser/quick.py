"""The site's pages, answered by the tests' own Python. They are live in a moment, with no JupyterLab and no Pyodide.

Boards are the same on every host, so this is the place to test what they draw and how they take clicks.
"""

from collections import defaultdict

from oriflamme.course import outline
from oriflamme.web.build import output, site
from oriflamme.web.build.pages import SitePage
from oriflamme.web.tab import Tab
from tests.browser.visitor import Host, Visitor

# All that `worker.js` uses of Pyodide.
PYTHON = b"""export async function startPython() {
    const address = new URL(`../${crypto.randomUUID()}`, import.meta.url);
    const receive = (text, upload) => {
        const request = new XMLHttpRequest();
        request.open("POST", address, false);
        request.send(new Blob([text, "\\n", upload]));
        return request.responseText;
    };
    return { runPython: () => (buffer) => buffer, pyimport: () => ({ Tab: () => ({ receive }) }) };
}"""
SPARE = "13-review-my-game"  # A test's own cells take the place of the page with this key.


def build(folder):
    files = site.files({"bots/none": b""}, {}, b"", b"")
    output.write(folder, files | {name: PYTHON for name in files if name.endswith("/python.js")})
    return folder


class QuickHost(Host):
    def __init__(self, folder):
        super().__init__(folder)
        self.tabs = defaultdict(lambda: Tab(lambda _: None))

    def answer(self, tab, body):
        text, _, upload = body.partition(b"\n")
        return self.tabs[tab].receive(text.decode(), upload).encode()


class QuickVisitor(Visitor):
    """It also has those methods of a `Lab` that open pages, so that one test can run on either."""

    def __init__(self, browser, host, size="laptop", **options):
        self.browser = browser
        # Drawing the cards' motion would take half of the time, and the real hosts' tests have it.
        super().__init__(None, host, None, size, service_workers="block", **{"reduced_motion": "reduce", **options})

    def new_context(self):
        context = self.browser.new_context(**self.options)
        context.new_page()
        return context

    def write(self, _name, *cells, lang="en"):
        page = SitePage(lang, SPARE, next(listed.id for listed in outline.pages(lang) if listed.key == SPARE))
        for code in cells:
            page.add_code(f"import oriflamme as ori\n{code}")
        content = page.dumps()
        self.page.goto("about:blank")
        self.page.route(f"**/{page.name}.json", lambda route: route.fulfill(body=content))
        return self.open(page.route)

    def run_all(self):
        return self

    def close(self):
        self.context.close()
