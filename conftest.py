"""What the tests, the docstrings' examples and the notebooks share: which of them run, and in which order."""

import gc
import os

import pytest

import oriflamme as ori
from oriflamme.analysis import exports
from oriflamme.course import outline
from tests.support import ROOT

os.environ[exports.LIGHT] = "1"  # As the course's pages are stored.

# What the quick run leaves out: all that starts a kernel, a browser or a process, or plays many games.
# The longest come first, so that two workers finish together.
SLOW = """tests/browser notebooks tests/analysis tests/bots tests/coach tests/jupyter tests/release tests/simulation
oriflamme/analysis oriflamme/jupyter tests/test_cli.py tests/test_notebooks.py tests/course/test_puzzles.py
tests/course/test_questions.py tests/ui/test_experiments.py tests/ui/test_reviews.py"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    ranks = {}
    for path in {item.path for item in items}:
        ranks[path] = next((rank for rank, slow in enumerate(SLOW.split(), 1) if path.is_relative_to(ROOT / slow)), 0)
    for last in {item.path: item for item in items if item.path.parent == ROOT / "notebooks"}.values():
        if claims := _claims_of(last.parent):
            items.insert(items.index(last) + 1, claims)
    for item in items:
        if ranks[item.path]:
            item.add_marker(pytest.mark.slow)
    for on_request in ("sweep", "install"):
        if on_request not in config.option.markexpr:
            items[:] = [item for item in items if not item.get_closest_marker(on_request)]
    # One worker starts by compiling and building the site, while the other runs what needs neither.
    first = {ROOT / page.path: -1 for page in outline.every_page().values() if page.section != "analysis"}
    ranks |= first | {ROOT / "tests/browser/test_site.py": -2}
    items.sort(key=lambda item: ranks[item.path])


def pytest_collection_finish():
    """Spare the garbage collector from going through the libraries and the cached games again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def _claims_of(notebook):
    """A test that holds an analysis page's prose against its data, in the kernel in which nbval has just run it."""
    from tests.analysis.claims import CLAIMS

    def check():
        code = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        code += f"__import__('tests.analysis.pages').analysis.pages.check_prose({number!r}, globals())"
        reply = notebook.kernel.kc.execute(code, allow_stdin=False, reply=True, timeout=600)["content"]
        assert reply["status"] == "ok", "\n".join(reply["traceback"])

    number = notebook.path.name[:2]
    return number in CLAIMS and pytest.Function.from_parent(notebook, name="prose", callobj=check)


@pytest.fixture(autouse=True)
def _own_folder_and_english(tmp_path, monkeypatch, doctest_namespace):
    doctest_namespace["ori"] = ori
    monkeypatch.chdir(tmp_path)
    yield
    ori.set_language("en")
