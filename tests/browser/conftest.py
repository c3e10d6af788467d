import pytest
from playwright.sync_api import sync_playwright

from oriflamme.bots import warming
from tests.browser.lab import FLAGS, Lab, find_chromium, missing, serve


@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        missing("No Chromium on PATH. Install it, or set ORIFLAMME_CHROMIUM to its path.")
    warming.compile_all()  # Once, so that no test runs out of patience on a cold cache.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """Each module has a course of its own, since some save its pages."""
    home = tmp_path_factory.mktemp("lab")
    with serve(home) as running:
        yield running, home / "course"


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, *server)
    yield lab
    errors, outside = list(lab.errors), list(lab.outside)
    lab.close()
    assert (errors, outside) == ([], [])
