"""What a student does in the browser."""

import re

from playwright.sync_api import expect

from app.rendering.forms import inputs_for

MAIN, ASTAR = "informed-search", 8


def press(page, label):
    with page.expect_navigation():
        page.get_by_role("button", name=label, exact=True).click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def start_quiz(page, name=MAIN):
    """Start from the home page, and return the attempt's address."""
    page.goto("/")
    if name != MAIN:
        page.locator(f"#quiz-{name} > summary").click()
    with page.expect_navigation():
        page.locator(f'[action="/quizzes/{name}/start"]').get_by_role(
            "button", name="Start"
        ).click()
    return page.url.removesuffix("/tasks/1")


def new_attempt(page):
    """As `start_quiz`, but with no page drawn on the way."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.request.get("/").text())
    reply = page.request.post(f"/quizzes/{MAIN}/start", form=dict(hidden))
    return reply.url.removesuffix("/tasks/1")


def as_text(page):
    """Leave the trace editor, if the page shows one, for the plain fields."""
    if page.locator(".editing").count():
        page.get_by_role("button", name="Type it as text").click()


def answer(page, question, answers):
    as_text(page)
    for name, value in inputs_for(question.view(), answers).items():
        boxes = page.locator(f'[name="{name}"]')
        if boxes.first.get_attribute("type") in ("radio", "checkbox"):
            for option in value if isinstance(value, list) else [value]:
                page.locator(f'[name="{name}"][value="{option}"]').check()
        else:
            boxes.fill(value)


def node(page, ref):
    return page.locator(f'.statement .drawing [data-ref="{ref}"]')


def click_on(page, ref, touch=False):
    """On the node's name or the edge's cost: the middle of a whole group may be empty."""
    label = node(page, ref).locator("text").first
    (label.tap if touch else label.click)()


def box(page, part):
    return page.locator(f'[name="part-{part}"]')


def expect_state(page, words):
    expect(page.locator("#save-state")).to_contain_text(words, timeout=10_000)


def entries(row):
    pieces = [] if row["frontier"] in ("", "empty") else row["frontier"].split(", ")
    return dict(piece.split() for piece in pieces)


def decisions(trace):
    """For each row of a key: the entry to take, the children to add and the entries to strike."""
    waiting = {}
    for row in trace:
        after = entries(row)
        added = {path: value for path, value in after.items() if path not in waiting}
        struck = waiting.keys() - after.keys() - {row["take"]} if row["frontier"] else set()
        yield row["take"], added, struck
        waiting = after


def entry(page, action, path):
    return page.locator(f'button.{action}[data-path="{path}"]')


def by_pointer(page, trace, touch=False):
    def push(button):
        (button.tap if touch else button.click)()

    for take, added, struck in decisions(trace):
        push(entry(page, "take", take))
        for path, value in added.items():
            click_on(page, path.split("-")[-1], touch)
            page.keyboard.type(value)
        for path in struck:
            push(entry(page, "strike", path))
