"""What a screen reader is told through the live regions: all the news, and each piece once."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.student import box, expect_state, new_attempt, press

# As a screen reader does, it hears what is added to a live region after the page has loaded.
LISTEN = """
window.heard = [];
addEventListener("readystatechange", () => document.readyState === "interactive" &&
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      const region = target.closest("[aria-live], [role=status], [role=alert]");
      const words = [...addedNodes].map((node) => node.textContent).join("").trim();
      if (region && region.ariaLive !== "off" && words) heard.push(words);
    }
  }).observe(document.body, { childList: true, subtree: true }), true);
"""


@pytest.fixture
def page(open_browser):
    page = open_browser()
    page.add_init_script(LISTEN)
    return page


def heard(page):
    return page.evaluate("heard.splice(0)")


def test_saves_and_errors(task):
    def type_cost(text, state="Saved"):
        box(task, "cost").fill(text)
        expect_state(task, state)

    for text in ("1", "12", "123"):
        type_cost(text)
    assert heard(task) == ["Saved"]
    type_cost("twelve")
    [problem] = heard(task)
    expect(box(task, "cost")).to_have_accessible_description(problem)
    assert problem.startswith("Could not read “twelve”")

    task.route(task.url, lambda route: route.abort(), times=2)
    type_cost("12", "Not saved")
    expect_state(task, "Saved")
    assert heard(task) == ["Not saved. Trying again…", "Saved"]


def test_time_warnings_come_once_and_the_ticking_is_silent(page, server):
    attempt = new_attempt(page)

    def end_in(**span):
        deadline = f"{datetime.now(UTC) + timedelta(**span):%Y-%m-%d %H:%M:%S.%f}"
        change = "UPDATE attempts SET mode = 'preview', deadline = ? WHERE id = ?"
        server.change(change, deadline, attempt.split("/")[-1])

    end_in(minutes=5, seconds=15)
    page.clock.install()
    page.goto(f"{attempt}/review")
    assert heard(page) == []
    page.clock.run_for(16_000)
    assert heard(page) == ["Under 5 min left."]

    end_in(minutes=4)
    page.reload()
    assert heard(page) == []
    end_in(minutes=14)
    page.clock.fast_forward(21_000)
    expect(page.locator("#announcer")).to_contain_text("time")
    assert heard(page) == ["Your time has changed: 14 min left."]

    page.route("**/clock", lambda route: route.abort())
    for minutes in (9.5, 4, 1):
        page.clock.fast_forward(int(minutes * 60_000))
    assert heard(page) == ["Under 5 min left.", "Under 1 min left.", "Time is up."]


def test_a_refused_form_takes_the_focus_to_its_error_and_a_notice_is_read_out(page):
    page.goto("/sign-up")
    for label, text in {
        "Username": "one",
        "Password": "long enough",
        "Password again": "x",
    }.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Create the account")
    expect(page.locator(":focus")).to_have_accessible_description("The two passwords differ.")

    page.goto("/join/WRONG")
    expect(page.locator("#announcer")).to_have_text(page.locator(".notice").inner_text())


def test_the_explorer_tells_a_new_outcome_and_is_silent_while_it_plays(page):
    page.goto("/explore/graph?example=romania")
    page.get_by_label("Search", exact=True).select_option("greedy")
    expect(page.locator("#announcer")).to_contain_text("costs 450")
    heard(page)
    page.get_by_role("button", name="Forward").click()
    expect(page.locator("#announcer")).to_contain_text("Step 2 of 4")
    [step] = heard(page)
    assert step.startswith("Step 2 of 4. Take Arad-Sibiu. Frontier")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#announcer")).to_contain_text("Step 4 of 4")
    assert len(heard(page)) == 1
