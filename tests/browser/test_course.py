"""An instructor's whole way, from an empty server to scores for an LMS."""

import csv
import io
import re
import time
from datetime import UTC, datetime, timedelta

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from app.rendering.forms import inputs_for
from benchmarks.client import Server
from grader.codec import load_question
from tests.app.school import fake
from tests.browser.student import answer, box, click_on, expect_state, follow, press

NAMES = [f"{letter} {fake.last_name()}" for letter in "ABC"]
ROSTER = "Name;Email;Student ID;Username\n" + "".join(
    f"{name};s{number}@example.edu;00{number};s{number}\n" for number, name in enumerate(NAMES)
)


@pytest.fixture
def server(tmp_path):
    fresh = Server(tmp_path / "data")
    fresh.command += ["--workers", "1"]  # which starts in half the time
    with fresh:
        yield fresh


def sign_up(page, button="Create the account"):
    page.get_by_label("Username").fill(fake.unique.user_name())
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill("long enough")
    press(page, button)


def download(page, role, name):
    with page.expect_download() as started:
        page.get_by_role(role, name=name).click()
    return started.value.path().read_bytes()


def rows_of(saved):
    return list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))


@pytest.fixture
def staff(server, open_browser):
    """The first instructor, on the People page of a new course with a roster."""
    page = open_browser(timezone_id="Europe/Oslo")
    page.goto(re.search(r"http\S+/invitations/\S+", server.printed)[0])
    sign_up(page)
    page.get_by_label("Title").fill("Search")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    press(page, "Create the course")
    follow(page, "People")
    follow(page, "Import a roster")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.locator("[type=file]").set_input_files(file)
    press(page, "Preview")
    press(page, "Import")
    return page


def new_assessment(staff, *choices):
    follow(staff, "Assessments")
    follow(staff, "New assessment")
    staff.get_by_label("Title").fill("Midterm")
    for choice in choices:
        staff.get_by_label(choice).check()
    press(staff, "Create it")


def test_from_the_first_start_to_each_export(server, staff, open_browser):
    follow(staff, "Hand out the codes")
    links = [row[-1] for row in rows_of(download(staff, "link", "Download"))[1:]]
    new_assessment(staff, "My own choice")
    staff.get_by_label("Kind of the task to add").select_option("admissibility")
    press(staff, "Add this task")
    press(staff, "Save the tasks")
    follow(staff, "Settings")
    staff.get_by_label("Time limit").fill("30")
    press(staff, "Save the settings")
    press(staff, "Publish")

    first, second = open_browser(), open_browser()
    first.clock.install(time=datetime.now(UTC) - timedelta(minutes=5))  # a slow laptop
    for student, link in zip((first, second), links, strict=False):
        student.goto(link)
        sign_up(student, "Create the account and join")
        follow(student, "Open")
        press(student, "Start the exam")
    expect(first.locator("#clock")).to_have_text(re.compile(r"^(30:00|29:\d\d) left"))
    trace = server.questions(first.url)[0]
    answer(first, trace, trace.key)
    expect_state(first, "Saved")

    follow(staff, "Live")
    staff.get_by_role("searchbox").fill(NAMES[0])
    expect(staff.get_by_role("row", name="Working")).to_have_count(1)
    follow(staff, "Give")
    staff.get_by_label("Extra minutes").fill("10")
    press(staff, "Save the extra time")
    first.clock.fast_forward("00:21")
    expect(first.locator("#clock")).to_have_text(re.compile(r"^39:\d\d left"))

    # The other student's time runs out while they type.
    trace = server.questions(second.url)[0]
    server.change(
        "UPDATE attempts SET deadline = ? WHERE id = ?",
        f"{datetime.now(UTC) + timedelta(seconds=4):%Y-%m-%d %H:%M:%S.%f}",
        second.url.split("/")[-3],
    )
    second.reload()
    box(second, "cost").fill(trace.key["cost"])
    expect(second.locator("#clock")).to_contain_text("Time is up", timeout=10_000)
    expect(second.get_by_text("You answered 1 of 2 tasks")).to_be_visible(timeout=20_000)
    expect(staff.get_by_role("row", name="Handed in by the clock")).to_be_visible(timeout=10_000)
    press(first, "Review")
    press(first, "Hand in")

    follow(staff, "Gradebook")
    follow(staff, NAMES[0])
    follow(staff, "Admissibility")
    staff.get_by_label("Points").fill("1/3")
    staff.get_by_label("Comment").fill("For the idea")
    press(staff, "Change the mark")
    server.change("UPDATE marks SET score = '0' WHERE score = '1'")  # a fault for the regrade
    follow(staff, "Marking")
    follow(staff, "Regrade")
    press(staff, "Do a dry run")
    press(staff, "Apply the regrade")
    expect(staff.get_by_role("row", name=NAMES[0])).to_contain_text("10.33")

    follow(staff, "Settings")
    staff.get_by_label("Students see their scores").select_option("hand-in")
    press(staff, "Save the settings")
    first.reload()
    expect(first.locator("#total")).to_have_text("10.33")
    expect(first.get_by_text("For the idea")).to_be_visible()

    for format in ("csv", "xlsx", "canvas", "moodle", "blackboard", "brightspace"):
        follow(staff, "Export")
        staff.locator(f"[name=format][value={format}]").check()
        press(staff, "Review")
        expect(staff.get_by_role("region", name="Left out")).to_contain_text(NAMES[2])
        saved = download(staff, "button", "Download")
        if format == "xlsx":
            assert 10.33 in list(openpyxl.load_workbook(io.BytesIO(saved)).active.values)[1]
        else:
            assert sum("10.33" in row for row in rows_of(saved)) == 1, format


def key_in(page, number, question):
    """The key of one task, by keyboard alone, from its first box to the next task's."""
    typed = inputs_for(question.view(), question.key)
    while (name := page.evaluate("document.activeElement.name")).startswith(f"part-t{number}_"):
        value = typed.pop(name.replace(f"t{number}_", ""), "")
        options = page.locator(f'[name="{name}"]:is([type=radio], [type=checkbox])')
        ids = options.evaluate_all("boxes => boxes.map(box => box.value)")
        if not ids:
            page.keyboard.insert_text(value)
        for option in ([value] if isinstance(value, str) else value) if ids else []:
            if (position := ids.index(option) + 1) > 9:
                options.nth(position - 1).press("Space")
            else:
                page.keyboard.press(str(position))
        if not (ids and isinstance(value, str)):  # picking a radio button moves on by itself
            page.keyboard.press("Enter")
        if not typed and page.evaluate("document.activeElement.name") == name:
            break
    assert not typed


def test_a_print_job_ends_with_the_server_and_can_be_run_again(server, staff):
    new_assessment(staff, "Paper")
    follow(staff, "Print")
    staff.get_by_label("Numbered copies").check()
    staff.get_by_label("How many").fill("600")
    press(staff, "Make the PDF")
    expect(staff.get_by_text(re.compile("^[1-9][0-9]* done"))).to_be_visible(timeout=60_000)
    assert server.stop() == 0
    give_up = time.monotonic() + 20
    while list(server.data.glob("printing-*")) and time.monotonic() < give_up:
        time.sleep(0.1)
    assert not list(server.data.glob("printing-*"))
    server.start()
    expect(staff.get_by_role("button", name="Run it again")).to_be_visible(timeout=20_000)


def test_a_printed_sheets_key_typed_by_keyboard_scores_100(server, staff):
    new_assessment(staff, "Paper")
    follow(staff, "Print")
    press(staff, "Make the PDF")
    staff.get_by_role("link", name="Download the sheets").wait_for(timeout=60_000)
    cover = pypdfium2.PdfDocument(download(staff, "link", "Download the sheets"))[0]
    code = re.search(r"\b[0-9A-Z]{4}-[0-9A-Z]{4}\b", cover.get_textpage().get_text_range())[0]

    follow(staff, "Key in")
    expect(staff.get_by_label("The sheet's code")).to_be_focused()
    with staff.expect_navigation():
        staff.keyboard.type(f"{code}\n")  # as a scanner does
    stored = "SELECT value FROM sheets, json_each(questions) WHERE code = ? ORDER BY json_each.key"
    for number, (text,) in enumerate(server.query(stored, code), 1):
        key_in(staff, number, load_question(text))
    with staff.expect_navigation():
        staff.keyboard.press("Control+Enter")
    expect(staff.get_by_role("status")).to_have_text(f"{NAMES[0]}: 100 of 100.")

    for link in ("Gradebook", NAMES[0], "Trace A*", "correct what was keyed in"):
        follow(staff, link)
    expect(staff.locator("[name^=part-t8_]").first).to_be_focused()


def test_an_edited_graph_goes_from_the_explorer_into_an_exam(server, staff):
    new_assessment(staff, "My own choice")
    staff.goto("/explore/graph")
    staff.locator("[name=text]").fill(
        "S Rome 2\nS F 1\nF Rome 3\nRome G 41\nh: S=1, Rome=1, F=1, G=0"
    )
    expect(staff.locator("#scene")).to_contain_text("costs 43")
    follow(staff, "Make a task of this graph")
    follow(staff, "Midterm")
    press(staff, "Add the task")
    follow(staff, "Overview")
    press(staff, "Preview as a student")
    staff.goto(staff.url.replace("/tasks/1", "/tasks/2"))
    for name in ("S", "Rome", "G"):
        click_on(staff, name)
    expect(staff.locator(".statement rect.node")).to_have_count(1)  # with room for "Rome"
    question = server.questions(staff.url)[1]
    assert question.key["cost"] == "43"
    answer(staff, question, question.key)
    expect_state(staff, "Saved")
