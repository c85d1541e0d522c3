"""What a student does in the browser."""

from playwright.sync_api import expect

from tests.app.pages import inputs_for

ASTAR = 8


def press(page, label):
    with page.expect_navigation():
        page.get_by_role("button", name=label, exact=True).click()


def start_quiz(page):
    """Start from the home page, and return the attempt's address."""
    page.goto("/")
    with page.expect_navigation():
        page.get_by_role("button", name="Start").click()
    return page.url.removesuffix("/tasks/1")


def answer(page, question, answers):
    for name, value in inputs_for(question, answers).items():
        boxes = page.locator(f'[name="{name}"]')
        if boxes.first.get_attribute("type") in ("radio", "checkbox"):
            for option in value if isinstance(value, list) else [value]:
                page.locator(f'[name="{name}"][value="{option}"]').check()
        else:
            boxes.fill(value)


def box(page, part):
    return page.locator(f'[name="part-{part}"]')


def expect_state(page, words):
    expect(page.locator("#save-state")).to_contain_text(words, timeout=10_000)
