"""Answering on the figure, and the replay of a worked solution."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.student import ASTAR, box, click_on, node, press, start_quiz

CONSISTENCY = 10


@pytest.mark.parametrize("touch", [False, True])
def test_every_part_that_offers_the_figure_can_be_answered_on_it(open_browser, server, touch):
    page = open_browser(has_touch=touch)
    attempt, answered = start_quiz(page), {}
    for number, question in enumerate(server.questions(attempt), 1):
        page.goto(f"{attempt}/tasks/{number}")
        for part in question.parts:
            section, key = page.locator(f"[data-part={part.id}][data-picks]"), question.key[part.id]
            if not key or not section.count():
                continue
            section.get_by_role("button", name="Answer on the figure").click()
            for ref in key if isinstance(key, list) else re.findall(r"\w+", key):
                click_on(page, ref, touch)
            answered[number, part.id] = part.field.type
    assert set(answered.values()) == {"choice", "selection", "sequence"}

    press(page, "Review and hand in")
    press(page, "Hand in")
    for number, part in answered:
        page.goto(f"{attempt}/tasks/{number}")
        expect(page.locator(f"[data-part={part}] .part-head .score.right")).to_be_visible()


def test_arcs_are_ticked_by_keyboard_and_the_figure_follows_the_boxes(page):
    page.goto(f"{start_quiz(page)}/tasks/{CONSISTENCY}")
    page.get_by_role("button", name="Answer on the figure").press("Enter")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    second = box(page, "violations").nth(1)
    arc = node(page, second.get_attribute("value"))
    expect(second).to_be_checked()
    expect(arc).to_have_attribute("aria-pressed", "true")
    second.uncheck()
    expect(arc).to_have_attribute("aria-pressed", "false")


def test_the_last_node_of_a_path_can_be_taken_back(task):
    box(task, "path").fill("s a")
    click_on(task, "G")
    expect(box(task, "path")).to_have_value("s a-G")
    click_on(task, "G")
    expect(box(task, "path")).to_have_value("s a")

    box(task, "cost").focus()
    click_on(task, "G")
    expect(box(task, "path")).to_have_value("s a")


def test_the_replay_steps_forward_and_back_on_the_figure(task, server):
    trace = server.questions(task.url)[ASTAR - 1].key["trace"]
    press(task, "Check this task")
    press(task, "Check anyway")
    player = task.locator(".player")

    def expect_step(index):
        expect(player.locator("dd").first).to_have_text(trace[index]["take"])
        lit = task.locator('.statement [data-marks~="path"]:not([data-ref*="-"])')
        assert {each.get_attribute("data-ref") for each in lit.all()} == set(
            trace[index]["take"].split("-")
        )

    for index in range(1, len(trace)):
        player.get_by_role("button", name="Forward").click()
        expect_step(index)
    player.get_by_role("button", name="Back").click()
    expect_step(-2)
    task.keyboard.press("ArrowLeft")
    expect_step(-3)
    waiting = trace[-3]["frontier"].split()[0][-1]
    expect(node(task, waiting)).to_have_attribute("data-marks", re.compile("open"))
