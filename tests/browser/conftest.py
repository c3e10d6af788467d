import secrets

import pytest
from playwright.sync_api import sync_playwright

from oriflamme.jupyter import warm_up
from tests.browser.lab import FLAGS, Lab, find_chromium, missing, serve
from tests.browser.quick import QuickHost, QuickVisitor, build
from tests.support import swept

# A test's page doesn't live long enough to need its garbage collected.
ROOMY = "--js-flags=--min-semi-space-size=64 --initial-old-space-size=512"


@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        missing("No Chromium on PATH. Install it, or set ORIFLAMME_CHROMIUM to its path.")
    warm_up.compile_all()  # Once, so that no test runs out of patience on a cold cache.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*FLAGS, ROOMY])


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


@pytest.fixture(scope="session")
def quick_site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("quick"))


@pytest.fixture
def quick(browser, quick_site, monkeypatch):
    """Makes visitors of the quick site, each with a storage of their own."""
    monkeypatch.setattr(secrets, "randbelow", lambda _: 7)  # The pages give no seeds.
    made = []
    with QuickHost(quick_site) as host:
        yield lambda *size, **options: made.append(QuickVisitor(browser, host, *size, **options)) or made[-1]
        seen = [(list(visitor.errors), visitor.outside) for visitor in made]
        for visitor in made:
            visitor.close()
    assert seen == [([], [])] * len(made)


@pytest.fixture(params=["quick", swept("lab")])
def pages(request):
    """The course's pages, for a test that has nothing to do with either host."""
    return request.getfixturevalue("quick")() if request.param == "quick" else request.getfixturevalue("lab")
