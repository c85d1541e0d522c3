"""The trace editor and the tutor, by mouse and touch. The whole quiz is taken by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import (
    ASTAR,
    as_text,
    box,
    by_pointer,
    click_on,
    decisions,
    entries,
    entry,
    expect_state,
    new_attempt,
    press,
)

GREEDY, BEAM = 3, 4


def expect_full_marks_for_the_trace(page):
    press(page, "Check this task")
    press(page, "Check anyway")
    expect(page.locator("[data-part=trace] .part-head .score.right")).to_be_visible()


@pytest.fixture
def key(task, server):
    return server.questions(task.url)[ASTAR - 1].key["trace"]


@pytest.mark.parametrize("hands", ["mouse", "touch"])
def test_every_trace_kind_earns_full_marks(open_browser, server, hands):
    phone = {"has_touch": True, "viewport": {"width": 360, "height": 740}}
    page = open_browser(**phone if hands == "touch" else {})
    attempt = new_attempt(page)
    for number in (GREEDY, BEAM, ASTAR):
        page.goto(f"{attempt}/tasks/{number}")
        trace = server.questions(attempt)[number - 1].key["trace"]
        by_pointer(page, trace, touch=hands == "touch")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect_full_marks_for_the_trace(page)


def test_it_shows_no_value_and_no_number_of_rows(task, key):
    expect(task.locator(".trace tbody:visible")).to_have_count(0)
    entry(task, "take", "S").click()
    click_on(task, next(iter(entries(key[0])))[-1])
    expect(task.locator(".value")).to_have_value("")
    expect(task.locator(".trace tbody:visible")).to_have_count(1)
    click_on(task, "S")
    expect(task.locator(".said")).to_contain_text("No edge leads from S to S")


def test_a_corrected_value_carries_down_and_undo_takes_it_back(task, key):
    # The step that adds the first entry which is still waiting one step later.
    step, waiting = next(
        (step, path)
        for step, (_, added, _) in enumerate(decisions(key), 1)
        for path in added
        if path in entries(key[step])
    )
    by_pointer(task, key[: step + 1])
    task.get_by_role("button", name=f"Edit step {step}").click()
    task.get_by_label(f"f of {waiting}", exact=True).fill("9,5x")
    below = box(task, f"trace-{step}-frontier")
    assert f"{waiting} 9.5" in below.input_value()
    task.keyboard.press("Control+z")
    assert entries({"frontier": below.input_value()}) == entries(key[step])


def test_taking_another_entry_asks_before_it_removes_steps(task, key):
    by_pointer(task, key[:3])
    other = next(path for path in entries(key[0]) if path != key[1]["take"])
    task.get_by_role("button", name="Edit step 1").click()
    asked = []
    task.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    entry(task, "take", other).click()
    assert "removes steps 2 to 3" in asked[0]
    expect(box(task, "trace-2-take")).to_have_value("")
    task.get_by_role("button", name="Undo").click()
    expect(box(task, "trace-2-take")).to_have_value(key[2]["take"])


def test_the_work_goes_on_after_a_reload(task, key):
    by_pointer(task, key[:-1])
    expect_state(task, "Saved")
    task.reload()
    entry(task, "take", key[-1]["take"]).click()
    expect_full_marks_for_the_trace(task)


def test_freely_typed_rows_open_in_the_editor_and_unreadable_ones_stay_text(task, key):
    as_text(task)
    typed = "; ".join(
        f"{path.replace('-', '').lower()}({f})" for path, f in entries(key[0]).items()
    )
    box(task, "trace-0-take").fill("s")
    box(task, "trace-0-frontier").fill(typed + " ???")
    task.get_by_role("button", name="Use the editor").click()
    expect(task.locator(".said")).to_contain_text("Your text is kept")
    expect(box(task, "trace-0-frontier")).to_have_value(typed + " ???")

    box(task, "trace-0-frontier").fill(typed)
    task.get_by_role("button", name="Use the editor").click()
    expect(task.locator(".active .entry")).to_have_count(len(entries(key[0])))
    expect(box(task, "trace-0-frontier")).to_have_value(key[0]["frontier"])


def test_the_tutor_hints_before_it_answers(task, key):
    press(task, "Turn on the tutor")
    path, value = next(iter(entries(key[0]).items()))
    by_pointer(task, key[:1])
    task.get_by_label(f"f of {path}", exact=True).fill("77")
    remark = task.locator(".verdict")
    expect(remark).to_contain_text("That is the entry to take")
    task.get_by_role("button", name="Check my frontier").click()
    expect(remark).to_contain_text(f"Work out the f of {path} again")
    task.get_by_role("button", name="Show the answer").click()
    expect(remark).to_contain_text(f"= {value}, not 77")
    task.get_by_label(f"f of {path}", exact=True).fill(value)
    expect(remark).to_have_text("Step 1 is right.")
