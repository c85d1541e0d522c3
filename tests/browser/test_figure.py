"""Answering on the figure, and the replay of a worked solution."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.keyboard import FOCUS
from tests.browser.student import ASTAR, answer, box, click_on, new_attempt, node, press

BEAM, CONSISTENCY, REPAIR, COMBINE = 4, 10, 12, 15
PICKED = ("nodes", "arcs", "edges", "path")


@pytest.mark.parametrize("touch", [False, True])
def test_every_part_that_offers_the_figure_can_be_answered_on_it(open_browser, server, touch):
    page = open_browser(has_touch=touch)
    attempt, answered = new_attempt(page), {}
    for number, question in enumerate(server.questions(attempt), 1):
        if not any(getattr(part.field, "of", "") in PICKED for part in question.parts):
            continue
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

    press(page, "Review")
    press(page, "Hand in")
    for number, part in answered:
        if page.url != (url := f"{attempt}/tasks/{number}"):
            page.goto(url)
        expect(page.locator(f"[data-part={part}] .part-head .score.right")).to_be_visible()


def test_arcs_are_ticked_by_keyboard_and_the_figure_follows_the_boxes(page):
    page.goto(f"{new_attempt(page)}/tasks/{CONSISTENCY}")
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("button", name="Answer on the figure").press("Enter")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Answer on the figure")).to_be_in_viewport()
    assert page.evaluate(FOCUS)["isShown"]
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
    player.get_by_text("The highlights in words").click()
    for mark in ("open", "done"):
        lit = task.locator(f'.statement [data-marks~="{mark}"]').all()
        listed = player.locator(f"[data-lists={mark}]").inner_text().split(", ")
        assert set(listed) - {"none"} == {each.get_attribute("data-ref") for each in lit}


def test_the_replay_of_a_repair_redraws_the_tags(page, server):
    page.goto(f"{new_attempt(page)}/tasks/{REPAIR}")
    question = server.questions(page.url)[REPAIR - 1]
    press(page, "Check this task")
    press(page, "Check anyway")
    for key, h in (("End", question.key["h"]), ("Home", question.problem.h)):
        page.get_by_role("slider").press(key)
        for name, value in h.items():
            expect(node(page, name).locator("text.tag")).to_have_text(str(value))


def test_in_a_low_window_the_drawing_makes_room_for_the_rules(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{new_attempt(page)}/tasks/{BEAM}")
    assert page.locator(".statement").evaluate("e => e.scrollHeight - e.clientHeight") <= 1


def test_on_a_phone_the_table_of_heuristics_stays_in_view_under_the_graph(open_browser):
    page = open_browser(viewport={"width": 360, "height": 740})
    page.goto(f"{new_attempt(page)}/tasks/{COMBINE}")
    last = page.locator(".part input").last
    last.focus()
    table = page.locator(".statement > .scrolls")
    expect(table).to_contain_text("h₂")
    shown = (page.locator(".statement .drawing"), table, last)
    for each in shown:
        expect(each).to_be_in_viewport(ratio=0.99)
    for upper, lower in pairwise(each.bounding_box() for each in shown):
        assert upper["y"] + upper["height"] <= lower["y"] + 1


def test_a_right_step_that_carries_a_slip_says_so(task, server):
    question = server.questions(task.url)[ASTAR - 1]
    trace = [dict(row) for row in question.key["trace"]]
    trace[0]["frontier"] += "0"
    trace[1]["frontier"] += "1"
    answer(task, question, question.key | {"trace": trace})
    press(task, "Check this task")
    first, second = task.locator(".yours .faulty").all()[:2]
    expect(first).not_to_contain_text("Worked from")
    expect(second).to_contain_text("Worked from your own step 1")
