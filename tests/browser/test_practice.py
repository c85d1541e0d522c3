"""Practice and the notes on a phone."""

from playwright.sync_api import expect

from tests.browser.student import press


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_the_notes_to_a_question_and_its_link(open_browser):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = open_browser(viewport={"width": 360, "height": 740}, permissions=clipboard)
    page.goto("/notes/comparing-algorithms")
    page.get_by_role("button", name="Forward").click()
    expect(page.locator(".player")).to_contain_text("Depth-first search")
    expect(page.locator('.drawing [data-marks~="path"]').first).to_be_in_viewport()
    assert fits(page)

    for label in ("Practise this topic", "Check this task", "Check anyway", "Next question"):
        press(page, label)
    press(page, "Share this question")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    for path in ("/", "/practice", "/progress"):
        page.goto(path)
        expect(page.get_by_text("1 due for review")).to_be_visible()
        assert fits(page), path
