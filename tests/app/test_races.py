"""Requests that overlap. Most of these stop one halfway, and run the other in the gap."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from app.attempts import drafts, submitting
from app.models import Attempt, Marking, Submission, User
from tests.app.pages import visit


@pytest.fixture
def interrupt(monkeypatch):
    """Run another request, on its own thread, just before a function is first called."""

    def interrupt(module, name, request):
        original, replies = getattr(module, name), []

        def interrupted(*arguments):
            monkeypatch.setattr(module, name, original)
            with ThreadPoolExecutor(1) as pool:
                replies.append(pool.submit(request).result())
            return original(*arguments)

        monkeypatch.setattr(module, name, interrupted)
        return replies

    return interrupt


def count(db, table):
    return db.scalar(select(func.count()).select_from(table))


def submitted(db):
    return [json.loads(text) for text in db.scalars(select(Submission.answers).order_by("task_id"))]


def test_a_save_during_hand_in_is_marked(task, db, interrupt):
    review = task.press("Review")
    replies = interrupt(submitting, "mark", lambda: task.autosave({"part-cost": "9"}))
    assert "Your result" in review.press("Hand in").text
    assert replies[0].json["state"] == "saved"
    assert submitted(db) == [{"cost": "9"}, {}]


def test_a_save_overtaken_by_hand_in_is_not_acknowledged(task, db, interrupt):
    review = task.press("Review")
    interrupt(drafts, "progress", lambda: review.press("Hand in"))
    assert task.autosave({"part-cost": "9"}).json["state"] == "closed"
    assert submitted(db) == [{}, {}]


def test_a_save_during_a_check_leaves_the_task_open(task, db, interrupt):
    confirming = task.press("Check this task")
    interrupt(submitting, "mark", lambda: task.autosave({"part-cost": "9"}))
    assert confirming.press("Check anyway").fields()["part-cost"] == "9"
    assert submitted(db) == []


def test_a_save_overtaken_by_another_merges_with_it(task, interrupt):
    interrupt(drafts, "progress", lambda: task.autosave({"part-path": "SA"}, page="other"))
    task.autosave({"part-cost": "9"})
    fields = task.reload().fields()
    assert (fields["part-path"], fields["part-cost"]) == ("SA", "9")


@pytest.mark.parametrize(
    ("first", "then", "marks"), [("Review", "Hand in", 2), ("Check this task", "Check anyway", 1)]
)
def test_a_double_click_marks_once(task, db, interrupt, first, then, marks):
    page = task.press(first)
    replies = interrupt(submitting, "mark", lambda: page.press(then))
    assert (page.press(then).status, replies[0].status) == (200, 200)
    assert count(db, Marking) == marks


@pytest.mark.usefixtures("short_quiz")
def test_simultaneous_starts_make_one_guest_and_one_attempt(app, client, db):
    home = visit(client, "/")
    (action,), cookie = home.forms, client.get_cookie("frontier").value

    def start(_):
        twin = app.test_client()
        twin.set_cookie("frontier", cookie)
        return twin.post(action, data=home.fields(action)).location

    with ThreadPoolExecutor(4) as pool:
        (location,) = set(pool.map(start, range(4)))
    assert location.endswith("/tasks/1")
    assert (count(db, User), count(db, Attempt)) == (1, 1)


def test_the_last_acknowledged_save_is_the_one_handed_in(task, db):
    review = task.press("Review")

    def keep_typing():
        for number in range(1, 200):
            if task.autosave({"part-cost": number}, sequence=number).json.get("state") != "saved":
                return number - 1
        return number

    task.autosave({"part-cost": 0}, sequence=0)
    with ThreadPoolExecutor(1) as pool:
        last = pool.submit(keep_typing)
        while review.press("Hand in").status == 503:
            pass
    assert submitted(db)[0] == {"cost": str(last.result())}
