import os

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.client import Server
from benchmarks.everything.browser import find_chromium
from tests.browser.student import ASTAR, new_attempt

# Even headless, Chromium keeps web pages of its own for each window's address bar, and a spare
# renderer, which double the work of a test. This replaces Playwright's list, so the second line
# repeats those of its entries that these tests depend on.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,HttpsUpgrades,OptimizationHints,PaintHolding"
)

collect_ignore = ["sweep"]  # it takes minutes, so `make test-accessibility` names it


def lacking(need):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(need)


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if chromium is None:
        lacking("browser tests need Chromium on the PATH (on Debian: apt install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[f"--disable-features={UNWANTED}"]
        )


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "data").start()
    yield server
    server.stop()


@pytest.fixture
def open_browser(browser, server):
    """Opens a page with cookies of its own. Script errors and CSP violations fail the test."""
    contexts, faults = [], []

    def open_browser(**options):
        context = browser.new_context(base_url=server.url, **options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        contexts.append(context)
        return context.new_page()

    yield open_browser
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_browser):
    return open_browser()


@pytest.fixture
def task(page):
    """The page of a new attempt's A* trace, whose parts are `trace`, `path` and `cost`."""
    page.goto(f"{new_attempt(page)}/tasks/{ASTAR}")
    return page
