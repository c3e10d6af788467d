import pytest

import oriflamme as ori
from tests.support import ROOT

# What the quick run leaves out: all that starts a kernel, a browser or a process, or plays many games.
SLOW = """notebooks tests/analysis tests/bots tests/browser tests/release tests/test_cli.py tests/test_lab.py
tests/test_notebooks.py tests/learning/test_questions.py tests/screens/test_experiments.py
tests/screens/test_reviews.py tests/test_stopping.py"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(item.path.is_relative_to(ROOT / path) for path in SLOW.split()):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _own_folder_and_english(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    ori.set_language("en")
