import pytest

from tests.browser.chromium import DESKTOP, MISSING, find_chromium, launched
from tests.browser.tabletops.fixtures import gm, pat, site, world  # noqa: F401
from tests.programs import lacking
from tests.served import Served


# Playwright keeps an event loop running while it is open, so it must not outlast a file and meet the async tests.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        lacking(MISSING)
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. An exception or a breach of the page's policy fails the test."""
    contexts, faults = [], []

    def visit(link, device=DESKTOP, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
