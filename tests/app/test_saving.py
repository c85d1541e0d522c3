"""No answer is lost, and none is overwritten by older work."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from config import MAX_REQUEST_BYTES
from grader.reading import MAX_ROWS, MAX_TEXT


def stored(page, part):
    return page.reload().fields()[f"part-{part}"]


def rows(page):
    return sum(name.endswith("-take") for name in page.fields())


@pytest.mark.parametrize("button", ["Next", "2", "Review", "History", "Save", "Flag for later"])
def test_every_button_saves(task, button):
    assert task.press(button, {"part-cost": "12"}).status == 200
    assert stored(task, "cost") == "12"


def test_enter_presses_a_button_that_only_saves(task):
    first = next(button for button in task.buttons if button["form"] == "answers")
    assert "name" not in first


def test_text_stays_text_and_an_untouched_page_changes_nothing(task):
    typed = {"part-path": '"><b>S</b> → é', "part-trace-2-frontier": "</textarea>A 1\nB 2"}
    page = task.press("Save", typed)
    assert {name: page.fields()[name] for name in typed} == typed
    assert "<b>" not in page.html
    assert page.autosave({}).json["seen"]["trace"] == page.fields()["seen-trace"]


def test_tabs_that_edit_different_parts_keep_both(task):
    assert task.autosave({"part-cost": "1"}, page="a").json["state"] == "saved"
    assert task.autosave({"part-path": "SA"}, page="b").json["state"] == "behind"
    assert (stored(task, "cost"), stored(task, "path")) == ("1", "SA")


@pytest.mark.parametrize(("button", "kept"), [("Keep this", "111"), ("Use this instead", "222")])
def test_tabs_that_edit_one_part_keep_both_until_the_student_chooses(task, button, kept):
    task.autosave({"part-cost": "111"}, page="a")
    receipt = task.autosave({"part-cost": "222"}, page="b").json
    assert receipt["state"] == "conflict"
    assert "111" in receipt["fragments"]["conflict-cost"]

    page = task.reload()
    assert page.fields()["part-cost"] == "111"
    assert "222" in page.text
    page = page.press(button)
    assert page.fields()["part-cost"] == kept
    assert "Two tabs" not in page.text


def test_a_stale_page_without_javascript_stays_to_show_the_conflict(task):
    task.press("Save", {"part-cost": "111"})
    page = task.press("Next", {"part-cost": "222"})
    assert page.path == task.path
    assert page.fields()["part-cost"] == "111"
    assert "222" in page.text
    assert "different versions" in page.press("Review").text


def test_a_stale_page_that_was_not_edited_erases_nothing(task):
    task.press("Save", {"part-cost": "1"})
    assert task.press("Next").path.endswith("/2")
    assert stored(task, "cost") == "1"


@pytest.mark.parametrize("newer", ["2", ""])
def test_a_late_request_changes_nothing(task, newer):
    task.autosave({"part-cost": newer}, sequence=2)
    assert task.autosave({"part-cost": "1"}, sequence=1).json["state"] != "saved"
    assert stored(task, "cost") == newer


@pytest.mark.parametrize("newer", ["12", ""])
def test_a_page_that_missed_a_reply_does_not_conflict_with_itself(task, newer):
    task.autosave({"part-cost": "1"}, sequence=1)
    assert task.autosave({"part-cost": newer}, sequence=2).json["state"] == "saved"
    assert stored(task, "cost") == newer


def test_a_stale_page_cannot_check_answers_that_it_does_not_show(task):
    task.autosave({"part-cost": "1"})
    page = task.press("Check this task")
    assert "changed in another tab" in page.text
    assert "Worked solution" not in page.text


def test_typing_into_a_checked_task_is_refused_and_handed_back(task):
    task.press("Check this task").press("Check anyway")
    assert task.autosave({"part-cost": "4321"}).json == {"state": "closed"}
    page = task.press("Next", {"part-cost": "4321"})
    assert page.status == 409
    assert "Not marked, from another tab: 4321" in page.text


def test_what_cannot_be_read_is_said_at_once(task):
    typed = {"part-cost": "twelve", "part-trace-1-take": "???x"}
    assert task.autosave(typed).json["problems"].keys() == typed.keys()
    assert "Could not read “twelve” as a number." in task.reload().text


def test_an_overlong_answer_is_refused_but_stays_on_the_page(task):
    typed = {"part-path": "S" * (MAX_TEXT + 1), "part-cost": "7"}
    assert task.autosave(typed).json["state"] == "refused"
    page = task.press("Next", typed)
    assert page.status == 422
    assert f"longer than {MAX_TEXT} characters" in page.text
    assert page.fields()["part-path"] == typed["part-path"]
    assert (stored(task, "path"), stored(task, "cost")) == ("", "7")
    page.press("Next", {"part-path": "S", "part-cost": "8"})
    assert (stored(task, "path"), stored(task, "cost")) == ("S", "8")


def test_an_oversized_request_is_refused(task):
    response = task.autosave({"part-path": "S" * MAX_REQUEST_BYTES})
    assert response.status_code == 413
    assert "at most 1 MB" in response.json["message"]


def test_an_option_that_is_not_offered_is_refused(task):
    assert task.press("Next").autosave({"part-overestimates": "?"}).json["state"] == "refused"


def test_a_bad_token_loses_nothing(task):
    typed = {"part-cost": "5", "csrf_token": "expired"}
    refusal = task.autosave(typed)
    assert (refusal.status_code, stored(task, "cost")) == (400, "")
    assert task.autosave(typed | {"csrf_token": refusal.json["csrf_token"]}).status_code == 200

    page = task.reload().press("Next", typed | {"part-cost": "6"})
    assert page.press("Send them again").path.endswith("/2")
    assert stored(task, "cost") == "6"


@pytest.mark.sqlite
def test_a_busy_database_is_never_reported_as_saved(app, task):
    engine = app.extensions["engine"]
    event.listen(engine, "checkout", lambda sqlite, *_: sqlite.execute("PRAGMA busy_timeout=0"))
    with closing(sqlite3.connect(engine.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        response, page = task.autosave({"part-cost": "5"}), task.press("Next", {"part-cost": "5"})
    assert (response.status_code, page.status) == (503, 503)
    assert "state" not in response.json
    page.press("Send them again")
    assert stored(task, "cost") == "5"


def test_a_trace_grows_on_request_up_to_the_limit(task):
    assert rows(task) == 10
    page = task.press("More rows")
    assert rows(page) == 15
    page = page.press("Save", {"part-trace-14-take": "S"})
    assert (rows(page), page.fields()["part-trace-14-take"]) == (17, "S")
    for _ in range(9):
        page = page.press("More rows")
    assert rows(page) == MAX_ROWS
    assert "More rows" not in page.text


def test_a_save_takes_three_statements_and_a_task_page_three(app, task):
    statements = []
    event.listen(app.extensions["engine"], "before_execute", lambda *_: statements.append(1))
    task.autosave({"part-cost": "1"})
    assert len(statements) == 3
    task.reload()
    assert len(statements) == 6
