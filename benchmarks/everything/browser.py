"""What Chromium receives from a real server, and how long it takes over the slower pages."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import randint

from playwright.sync_api import Browser, sync_playwright

from app.explorer.forms import MAX_SEED
from app.quizzes import built_in_quizzes
from benchmarks.client import Server
from benchmarks.everything.course import EXAM, INSTRUCTOR, NAME, ON_PAPER, PASSWORD
from benchmarks.everything.results import Results, Sample, stopwatch

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
LONG_TABLES = {
    "gradebook": f"assessments/{EXAM}/gradebook",
    "live view": f"assessments/{EXAM}/live",
    "sheets": f"assessments/{ON_PAPER}/paper",
    "people": "people",
}
EXPERIMENTS = {"as it opens": "", "of 50 puzzles of 18 moves": "&depth=18&count=50"}
_COMPLETE = """new Promise(function look(done) {
    document.querySelector("[data-unfinished]") ? setTimeout(look, 5, done) : done() })"""
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# Headers included.
_RECEIVED = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""
# A headless browser shows no icon, and so does not ask for it.
_FETCH_ICON = "fetch(document.querySelector('link[rel=icon]').href).then((reply) => reply.text())"
_SORT = "document.querySelector('th button').click()"
_SEARCH = """Object.assign(document.querySelector("[data-narrows]"), { value: "an" })
    .dispatchEvent(new Event("input"))"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


class Tab:
    def __init__(self, browser: Browser, url: str) -> None:
        self.page = browser.new_page(base_url=url)
        self.page.set_default_timeout(300_000)
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.devtools.send("Performance.enable")

    def _processor_ms(self) -> float:
        """Of the thread that parses, runs scripts and lays out."""
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    def until_painted(
        self, act: Callable[[str], object], argument: str, is_new: bool = False
    ) -> Sample:
        used = 0 if is_new else self._processor_ms()  # a new page counts from 0
        with stopwatch() as sample:
            act(argument)
            self.page.evaluate(_PAINTED)
        sample.processor_ms = self._processor_ms() - used
        return sample

    def open(self, url: str) -> Sample:
        sample = self.until_painted(self.page.goto, url, is_new=True)
        self.page.evaluate(_FETCH_ICON)
        sample.size = self.page.evaluate(_RECEIVED)
        return sample


def _quiz_pages(tab: Tab, runs: int) -> Iterator[tuple[str, list[Sample]]]:
    tab.page.goto("/")
    tab.page.get_by_role("button", name="Start the quiz").first.click()
    tab.page.wait_for_url("**/tasks/1")
    tab.devtools.send("Network.enable")
    tab.devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    tasks = range(1, len(built_in_quizzes()["informed-search"].tasks) + 1)
    urls = [f"{tab.page.url.removesuffix('1')}{number}" for number in tasks]
    heaviest = max(urls, key=lambda url: tab.open(url).size or 0)
    for name, url in {"the first task": urls[0], "the heaviest task": heaviest}.items():
        yield f"Open {name}, nothing cached", [tab.open(url) for _ in range(runs)]


def _experiments(tab: Tab, runs: int) -> Iterator[tuple[str, list[Sample]]]:
    def complete(query: str) -> None:
        tab.page.goto(f"/explore/experiment?seed={randint(2, MAX_SEED)}{query}")
        tab.page.evaluate(_COMPLETE)

    for name, query in EXPERIMENTS.items():
        samples = [tab.until_painted(complete, query, is_new=True) for _ in range(runs)]
        yield f"Complete the explorer's experiment, {name}", samples


def _long_tables(tab: Tab, runs: int) -> Iterator[tuple[str, list[Sample]]]:
    tab.page.goto("/sign-in")
    tab.page.fill("#username", INSTRUCTOR)
    tab.page.fill("#password", PASSWORD)
    with tab.page.expect_navigation():
        tab.page.press("#password", "Enter")
    for name, path in LONG_TABLES.items():
        samples = defaultdict(list)
        for _ in range(runs):
            samples[f"Open the {name}"].append(tab.open(f"/courses/{NAME}/{path}"))
            for verb, script in {"Sort": _SORT, "Search": _SEARCH}.items():
                samples[f"{verb} the {name}"].append(tab.until_painted(tab.page.evaluate, script))
        yield from samples.items()


def time_in_chromium(data: Path, runs: int) -> Results:
    with Server(data) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        timed = dict(_quiz_pages(Tab(browser, server.url), runs))
        timed.update(_experiments(Tab(browser, server.url), runs))
        timed.update(_long_tables(Tab(browser, server.url), runs))
    return {"In Chromium, until painted": timed}
