"""Each quiz from start to result, in Chromium against `frontier serve`."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from app.quizzes import built_in_quizzes
from tests.browser import keyboard
from tests.browser.student import MAIN, answer, new_attempt, press, start_quiz

# Written out here, so that the expected score owes nothing to the app or the grader.
WHOLLY_RIGHT = {"ghf-values": 3, "greedy-trace": 6, "consistency-repair": 8, "idastar-bounds": 9}


def partly_right(question):
    """The answers to give, and the points that the marking rules promise for them."""
    key = question.key
    if question.kind == "astar-trace":
        # The trace is worth 8, the path 3 and the cost 2. This cost is wrong.
        return key | {"cost": "999"}, 8 + 3
    if question.kind == "admissibility":
        # h* is worth 4, shared by the nodes other than goals. One of them is left out.
        costs = {node: cost for node, cost in key["true_costs"].items() if node != "S"}
        counted = len(key["true_costs"]) - len(question.problem.goals)
        return {"true_costs": costs}, 4 * Fraction(counted - 1, counted)
    if question.kind in WHOLLY_RIGHT:
        return key, WHOLLY_RIGHT[question.kind]
    return {}, 0


def take_by_keyboard(page, server):
    page.goto("/")
    keyboard.tab_to_and_press(page, "Start the quiz")
    attempt = page.url.removesuffix("/tasks/1")
    questions = server.questions(attempt)
    assert len(questions) == 19
    for question in questions:
        expect(page.locator("h1")).to_have_text(question.title)
        onward = "Review and hand in" if question is questions[-1] else "Next"
        keyboard.give_the_key(page, question, onward)
    keyboard.tab_to_and_press(page, "Hand in")
    return attempt


def take_in_part(page, server, student):
    """It opens only the tasks that the student answers."""
    attempt, points = new_attempt(page), []
    for number, question in enumerate(server.questions(attempt), 1):
        answers, earned = student(question)
        points.append(earned)
        if answers:
            page.goto(f"{attempt}/tasks/{number}")
            answer(page, question, answers)
            press(page, "Review")
    page.goto(f"{attempt}/review")
    press(page, "Hand in")
    return attempt, points


def two_places(points):
    exact = Decimal(points.numerator) / points.denominator
    return f"{exact.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}"


def test_three_attempts_one_by_keyboard_alone_are_marked_and_survive_a_restart(page, server):
    perfect = take_by_keyboard(page, server)
    expect(page.locator("#total")).to_have_text("100")
    blank, _ = take_in_part(page, server, lambda _: ({}, 0))
    expect(page.locator("#total")).to_have_text("0")
    partial, points = take_in_part(page, server, partly_right)
    total = two_places(sum(points))
    expect(page.locator("#total")).to_have_text(total)
    by_task = [score.split(" / ")[0] for score in page.locator("#tasks .score").all_inner_texts()]
    assert by_task == [two_places(each) for each in points]

    assert server.stop() == 0
    server.start()

    page.goto("/history")
    expect(page.locator(".score")).to_have_text([f"{total} / 100", "0 / 100", "100 / 100"])
    for attempt, score in {perfect: "100", blank: "0", partial: total}.items():
        page.goto(attempt)
        expect(page.locator("#total")).to_have_text(score)
    page.get_by_role("link", name="Trace A*", exact=True).click()
    expect(page.locator("[data-part=cost]")).to_contain_text("999")
    expect(page.locator("[data-part=cost] .lost")).to_contain_text("−2")


@pytest.mark.parametrize("quiz", sorted(built_in_quizzes().keys() - {MAIN}))
def test_each_other_quiz_scores_100_from_its_keys(page, server, quiz):
    questions = server.questions(start_quiz(page, quiz))
    assert len(questions) == len(built_in_quizzes()[quiz].tasks)
    for question in questions:
        expect(page.locator("h1")).to_have_text(question.title)
        answer(page, question, question.key)
        press(page, "Review and hand in" if question is questions[-1] else "Next")
    press(page, "Hand in")
    expect(page.locator("#total")).to_have_text("100")
