"""Reloading, going back, second tabs, double clicks and bad networks lose nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import ASTAR, answer, as_text, box, expect_state, press, start_quiz


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def type_and_wait(page, part, text, state="Saved"):
    box(page, part).fill(text)
    expect_state(page, state)


def test_typing_saves_and_says_what_it_cannot_read(task):
    type_and_wait(task, "cost", "twelve")
    expect(task.get_by_text("Could not read “twelve”")).to_be_visible()
    type_and_wait(task, "cost", "12")
    expect(task.get_by_text("Could not read")).to_have_count(0)
    expect(task.locator(".strip [aria-current]")).to_have_attribute("data-state", "partial")
    expect(box(second_tab(task), "cost")).to_have_value("12")


def test_what_is_typed_before_the_script_arrives_is_saved(task):
    held = []
    task.route("**/autosave.js", lambda route: held.append(route))
    with task.expect_request("**/autosave.js"):
        task.reload(wait_until="commit")
    box(task, "cost").fill("12")
    held[0].continue_()
    expect_state(task, "Saved")
    expect(box(second_tab(task), "cost")).to_have_value("12")


def test_reloading_straight_after_typing(task):
    box(task, "cost").fill("12")
    task.reload()
    expect(box(task, "cost")).to_have_value("12")
    type_and_wait(task, "cost", "13")
    expect(box(second_tab(task), "cost")).to_have_value("13")


def test_going_back_straight_after_typing(task):
    box(task, "cost").fill("12")
    press(task, "Next")
    box(task, "true_costs-0").fill("34")
    other, left = task.context.new_page(), task.url
    task.go_back()
    expect(box(task, "cost")).to_have_value("12")

    other.goto(left)
    expect(box(other, "true_costs-0")).to_have_value("34")
    task.go_forward()
    expect(box(task, "true_costs-0")).to_have_value("34")


def test_two_tabs(task):
    other = second_tab(task)
    type_and_wait(task, "cost", "111")
    type_and_wait(other, "path", "SA", "Another tab changed this task")
    type_and_wait(other, "cost", "222", "Not saved")
    expect(other.locator(".conflict")).to_contain_text("111")
    press(other, "Use this instead")
    expect(box(other, "cost")).to_have_value("222")

    # A headless tab is never hidden, so tell the first one that it is being looked at again.
    task.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(box(task, "cost")).to_have_value("222")
    expect(box(task, "path")).to_have_value("SA")


def test_a_tab_is_told_that_its_task_was_checked(task):
    other = second_tab(task)
    press(other, "Check this task")
    press(other, "Check anyway")
    type_and_wait(task, "cost", "4321", "Not saved: this task is already handed in")
    press(task, "Show it")
    expect(task.locator("[data-part=cost]")).to_contain_text("4321")


@pytest.mark.parametrize("reaches_the_server", [False, True])
def test_a_failed_save_says_so_and_retries(task, reaches_the_server):
    def fail(route):
        if reaches_the_server:
            route.fetch()
        route.abort()

    url = task.url
    task.route(url, fail)
    type_and_wait(task, "cost", "1", "Not saved")
    box(task, "cost").fill("12")
    task.get_by_role("button", name="Next", exact=True).click()
    expect_state(task, "Not saved")
    task.unroute_all(behavior="wait")
    expect_state(task, "Saved")
    task.goto(url)
    expect(box(task, "cost")).to_have_value("12")
    expect(task.locator(".conflict")).to_have_count(0)


def test_unsaved_answers_survive_a_reload(task):
    task.route(task.url, lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    task.on("dialog", lambda dialog: dialog.accept())
    as_text(task)
    for row in (9, 11):
        box(task, f"trace-{row}-take").fill("S")
    expect_state(task, "Not saved")
    task.reload()
    expect(box(task, "trace-11-take")).to_have_value("S")
    task.unroute_all(behavior="wait")
    expect_state(task, "Saved")
    expect(box(second_tab(task), "trace-11-take")).to_have_value("S")


def test_a_reply_to_older_text_does_not_say_saved(task):
    held = []
    task.route(task.url, lambda route: held.append(route))
    with task.expect_request(task.url):
        box(task, "cost").fill("1")
    box(task, "cost").fill("12")
    with task.expect_request(task.url):
        held[0].continue_()
    expect_state(task, "Saving")
    held[1].continue_()
    expect_state(task, "Saved")


def test_an_expired_token_is_renewed(task):
    task.locator("#answers [name=csrf_token]").evaluate("input => input.value = 'expired'")
    type_and_wait(task, "cost", "12")
    expect(box(second_tab(task), "cost")).to_have_value("12")


def test_enter_moves_on_and_the_trace_grows(task):
    as_text(task)
    box(task, "trace-9-take").fill("S")
    for text in ("SA 1", "SA", "SAB 2"):
        task.keyboard.press("Enter")
        task.keyboard.type(text)
    expect(task.get_by_label("Step 11: frontier")).to_have_value("SAB 2")
    expect(task.locator(".trace tbody")).to_have_count(13)
    box(task, "cost").press("Enter")
    expect_state(task, "Saved")


def test_double_clicks_start_and_mark_once(page, server):
    def count(table):
        return server.query(f"SELECT count(*) FROM {table}")[0][0]

    attempts, marks = count("attempts"), count("marks")
    page.goto("/")
    page.get_by_role("button", name="Start the quiz").dblclick(delay=15)
    expect(page.locator("#save-state")).to_contain_text("Saves as you type")
    press(page, "Review")
    page.get_by_role("button", name="Hand in").dblclick(delay=15)
    expect(page.locator("#total")).to_have_text("0")
    assert (count("attempts"), count("marks")) == (attempts + 1, marks + 19)


def test_without_javascript(open_browser, server):
    page = open_browser(java_script_enabled=False)
    question = server.questions(start_quiz(page))[ASTAR - 1]
    page.get_by_role("button", name=f"Task {ASTAR},").click()
    answer(page, question, question.key)
    with page.expect_navigation():
        box(page, "cost").press("Enter")
    press(page, "More rows")
    expect(page.locator(".trace tbody")).to_have_count(15)
    press(page, "Next")
    press(page, "Previous")
    press(page, "Check this task")
    expect(page.locator(".task-score")).to_contain_text("13 / 13")
