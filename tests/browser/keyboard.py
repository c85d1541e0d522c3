"""What a student does with the keyboard alone. The page is only read, to see where the focus is."""

import pytest

from app.rendering.forms import inputs_for
from tests.browser.student import decisions

FOCUS = """() => {
    const { name, type, value, className, dataset, textContent } = document.activeElement;
    const ringed = document.activeElement.closest(".option") ?? document.activeElement;
    const band = ringed.querySelector(":scope > .reach"); // along an edge of the figure
    const isShown = band
        ? getComputedStyle(band).stroke !== "rgba(0, 0, 0, 0)"
        : getComputedStyle(ringed).outlineStyle !== "none";
    return { name, type, value, className, path: dataset.path, text: textContent.trim(), isShown };
}"""
MOST_KEYS = 150


def stops(page, key="Tab"):
    """Each control that the key leads to in turn."""
    for _ in range(MOST_KEYS):
        page.keyboard.press(key)
        focus = page.evaluate(FOCUS)
        assert focus["isShown"], f"the focus cannot be seen on {focus}"
        yield focus
    pytest.fail(f"{key} never reached what was wanted")


def enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def skip_to_the_content(page):
    assert next(stops(page))["text"] == "Skip to the content"
    page.keyboard.press("Enter")


def tab_to_and_press(page, text):
    skip_to_the_content(page)
    next(focus for focus in stops(page) if focus["text"] == text)
    enter(page)


def build_trace(page, trace):
    """In the editor, from its first entry."""

    def go_to(path):
        for _ in range(MOST_KEYS):
            focus = page.evaluate(FOCUS)
            if (focus["className"], focus["path"]) == ("take", path):
                return
            keys = {"value": "Enter", "child": "Shift+Tab"}
            page.keyboard.press(keys.get(focus["className"], "ArrowRight"))
        pytest.fail(f"the keyboard never reached {path}")

    for take, added, struck in decisions(trace):
        go_to(take)
        page.keyboard.press("Enter")
        for path, value in added.items():
            page.keyboard.type(path[-1].lower() + value)
        for path in struck:
            go_to(path)
            page.keyboard.press("Delete")


def give_the_key(page, question, onward):
    """From the top of a task's page to the button called `onward`."""
    traces = {p.id: question.key[p.id] for p in question.parts if p.field.type == "trace"}
    left = inputs_for(question.view(), {p: a for p, a in question.key.items() if p not in traces})
    skip_to_the_content(page)
    for focus in stops(page):
        wanted = left.get(focus["name"])
        if focus["text"] == onward:
            break
        if focus["className"] == "take" and traces:
            build_trace(page, traces.pop(next(iter(traces))))
        elif wanted is None:
            continue
        elif focus["type"] == "checkbox":
            if focus["value"] in wanted:
                page.keyboard.press("Space")
        elif focus["type"] == "radio":
            if focus["value"] == wanted:
                page.keyboard.press("Space")
            else:
                next(each for each in stops(page, "ArrowDown") if each["value"] == wanted)
        else:
            page.keyboard.type(wanted)
    enter(page)
