"""Taking a quiz without JavaScript, from the home page to the history."""

from fractions import Fraction

import pytest
from sqlalchemy import select

from app.attempts.marked import marked_task
from app.marks.changing import add_mark
from app.models import Marking, Task, User
from app.quizzes import built_in_quizzes
from app.rendering.forms import inputs_for
from grader.misconceptions import MISCONCEPTIONS
from tests.app.pages import visit


def strip(page):
    return [element for element in page.elements if "aria-label" in element and "title" in element]


def test_the_built_in_quiz_has_19_kinds_and_100_points():
    quiz = built_in_quizzes()["informed-search"]
    assert (len({task.kind for task in quiz.tasks}), quiz.points) == (19, 100)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_keys_typed_into_the_pages_earn_100(client, question_of, level):
    page = visit(client, "/").press("Start the quiz", {"level": level})
    for number in range(1, 20):
        question = question_of(page)
        assert question.level == level
        page = page.press("Check this task", inputs_for(question.view(), question.key))
        assert "Worked solution" in page.text, question.kind
        page = visit(client, page.path.split("/tasks")[0])
        assert page.path.endswith(f"/tasks/{number + 1}") or number == 19
    assert "100 of 100 points" in page.text


def test_looking_around_creates_no_user(client, db):
    for path in ("/", "/history", "/sign-in", "/sign-up"):
        assert visit(client, path).status == 200
    assert db.scalars(select(User)).all() == []


def test_the_home_page_continues_at_the_first_unanswered_task(task, client, question_of):
    question = question_of(task)
    task.press("Save", inputs_for(question.view(), question.key))
    home = visit(client, "/")
    assert "1 of 2 done" in home.text
    link = next(e["href"] for e in home.elements if e.get("href", "").startswith("/attempts"))
    assert visit(client, link).path.endswith("/tasks/2")
    assert question_of(home.press("Start a new quiz")) != question


def test_the_strip_and_the_review_show_what_is_left(task):
    page = task.press("Flag for later", {"part-cost": "3"}).press("Next")
    assert [button["data-state"] for button in strip(page)] == ["partial", "blank"]
    assert strip(page)[0]["aria-label"].endswith("partly answered, flagged")
    review = page.press("Review and hand in")
    assert "1 task has no answer. 1 task is only partly answered." in review.text
    assert "Flagged" in review.text
    assert "flagged" not in strip(task.reload().press("Remove the flag"))[0]["aria-label"]


def test_checking_with_blanks_asks_first(task):
    page = task.press("Check this task", {"part-cost": "x"})
    assert "Part (b) is blank. Part (c) has something that cannot be read." in page.text
    assert "Worked solution" in page.press("Check anyway").text


@pytest.mark.parametrize("ticked", [[], ["none"], ["S", "none"]])
def test_blank_none_and_none_with_others_are_different_answers(task, ticked):
    page = task.press("Next").press("Save", {"part-overestimates": ticked})
    assert page.fields().getlist("part-overestimates") == ticked


def test_a_wrong_method_is_named_on_the_task_and_in_the_result(task, question_of):
    question = question_of(task)
    trap = next(trap for trap in question.traps if trap.code == "ignores-h")
    page = task.press("Check this task", inputs_for(question.view(), question.key | trap.answers))
    lesson = MISCONCEPTIONS["ignores-h"].lesson
    assert lesson in page.text
    assert any(element.get("class") == "faulty" for element in page.elements)
    review = visit(task.client, task.path.replace("tasks/1", "review"))
    assert f"{lesson} See task 1." in review.press("Hand in").text


def test_try_another_is_one_new_task_of_the_same_kind_and_level(client, short_quiz, question_of):
    task = visit(client, "/").press("Start the quiz", {"level": "hard"})
    marked = task.press("Check this task").press("Check anyway")
    another = marked.press("Try another like this")
    old, new = question_of(task), question_of(another)
    assert (new.kind, new.level) == (old.kind, "hard")
    assert new.seed != old.seed
    assert marked.press("Try another like this").path == another.path
    another.press("Check this task", inputs_for(new.view(), new.key))
    assert "1 task · hard 13 / 13" in visit(client, "/history").text


def test_the_newest_mark_counts_and_totals_are_rounded_once(task, db):
    result = task.press("Review").press("Hand in")
    for old, issued in zip(
        db.scalars(select(Marking)).all(), db.scalars(select(Task)).all(), strict=True
    ):
        third = Fraction(1, 3) / issued.points
        marked = marked_task(db, issued.attempt_id, issued.number)
        assert add_mark(db, marked, Marking(score=third, detail=old.detail))
    db.commit()
    text = result.reload().text
    assert "0.33 / 13" in text
    assert "0.67 of 19 points" in text


def test_a_long_history_comes_in_pages(task, client, monkeypatch):
    monkeypatch.setattr("app.attempts.views.ATTEMPTS_A_PAGE", 1)
    visit(client, "/").press("Start a new quiz", {"level": "easy"})
    newest, oldest = visit(client, "/history").text, visit(client, "/history/2").text
    assert ("easy" in newest, "Older attempts" in newest) == (True, True)
    assert ("medium" in oldest, "Older attempts" in oldest) == (True, False)
