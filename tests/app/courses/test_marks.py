"""The gradebook, overrides, rulings and regrades."""

from dataclasses import replace
from fractions import Fraction

import pytest
from sqlalchemy import select

from app.assessments import editing
from app.assessments.extra_time import Grant, allow
from app.attempts import submitting
from app.attempts.marked import marked_task
from app.marks import changing, regrading
from app.marks.gradebook import gradebook
from app.models import Marking, Task
from app.quizzes import Quiz, QuizTask
from grader.codec import dump_question, load_question
from tests.app.pages import visit


@pytest.fixture
def exam(school):
    return school.set_exam(release_scores="hand-in", release_solutions="hand-in")


@pytest.fixture
def staff_page(school, exam):
    return lambda path: visit(school.browser(school.instructor), f"{school.url_of(exam)}/{path}")


def totals(db, exam):
    db.expire_all()
    return {row.member.id: row.counted.score.earned for row in gradebook(db, exam).rows}


def stored_mark(db, attempt_id, number, share):
    """As a faulty grader would have left it."""
    db.get(Marking, marked_task(db, attempt_id, number).mark_id).score = share
    db.commit()


@pytest.mark.parametrize(("counts", "earned"), [("best", 13), ("last", 0), ("first", 6)])
def test_the_chosen_attempt_counts(school, db, counts, earned):
    student, exam = school.add(), school.set_exam(attempts=4, counts=counts)
    for number, right in enumerate(([2], [1], [], [1, 2]), 1):
        school.sit(exam, student, right, hand_in=number < 4, number=number)
    assert totals(db, exam) == {student.id: earned}


def test_an_override_is_recorded_and_its_comment_reaches_the_student(school, exam, staff_page):
    student, assistant = school.add(), school.add("assistant")
    attempt_id = school.sit(exam, student, right=[2])
    page = visit(school.browser(assistant), f"{school.url_of(exam)}/marking/1").follow(student.name)
    assert "Fill this in" in page.press("Change the mark", {"points": "4"}).text
    assert "from 0 to 13" in page.press("Change the mark", {"points": "14", "reason": "x"}).text
    page.press("Change the mark", {"points": "4,5", "reason": "Right on <b>paper</b>"})

    result = visit(school.browser(student), f"/attempts/{attempt_id}")
    assert "10.5 of 19" in result.text
    assert "Right on <b>paper</b>" in result.text
    assert "Right on <b>paper</b>" in result.follow("Trace A*").text
    assert "10.5" in staff_page("gradebook").text
    record = visit(school.browser(assistant), f"{school.url}/changes").text
    assert f"task 1 of {student.name} from 0 to 4.5.Right on" in record


def test_an_override_survives_the_reopening_of_an_untouched_task(school, exam, db):
    student = school.add()
    attempt_id = school.sit(exam, student, right=[])
    changing.override(db, exam, marked_task(db, attempt_id, 1), Fraction(4), "test", "why")
    allow(db, exam, student, Grant(), "test", insist=True)
    submitting.hand_in(db, attempt_id)
    assert totals(db, exam) == {student.id: 4}


def test_credit_and_dropping_cover_later_sitters_and_can_be_undone(school, exam, db, staff_page):
    early, late = school.add(), school.add()
    attempt_id = school.sit(exam, early, right=[2])

    def rule(number, ruling):
        typed = {"ruling": ruling, "reason": "A misprint"}
        return staff_page(f"marking/{number}").press("Apply to everyone", typed)

    rule(1, "credited")
    school.sit(exam, late, right=[])
    assert totals(db, exam) == {early.id: 19, late.id: 13}
    rule(2, "dropped")
    result = visit(school.browser(early), f"/attempts/{attempt_id}")
    assert "13 of 13" in result.text
    assert "Dropped from the total. A misprint" in result.text
    assert "At least one task has to count" in rule(1, "dropped").text
    rule(1, "marked"), rule(2, "marked")
    assert totals(db, exam) == {early.id: 6, late.id: 0}


@pytest.mark.parametrize("fresh_keys", [False, True])
def test_a_regrade_with_nothing_changed_moves_no_score(school, exam, db, fresh_keys):
    for right in ([1, 2], [1], []):
        school.sit(exam, school.add(), right)
    options = regrading.Options(may_lower=True, fresh_keys=fresh_keys)
    found = regrading.work_out(exam, regrading.to_regrade(db, exam, options), options)
    assert (found.looked_at, found.differences, found.reworded) == (6, [], 0)


def test_by_default_a_regrade_lowers_nothing_and_keeps_overrides(school, exam, db, staff_page):
    low, high, by_hand = (school.add() for _ in range(3))
    stored_mark(db, school.sit(exam, low), 1, Fraction(0))
    stored_mark(db, school.sit(exam, high, right=[]), 2, Fraction(1))
    task = marked_task(db, school.sit(exam, by_hand), 1)
    changing.override(db, exam, task, Fraction(1), "test", "Copied")
    before = totals(db, exam)

    tried = staff_page("regrade").press("Do a dry run", {"reason": "A fault in the marker"})
    assert "Of 6 marks, 1 would change" in tried.text
    assert "Kept: would be lower" in tried.text
    assert totals(db, exam) == before
    assert "changed 1 of 6" in tried.press("Apply the regrade").text
    assert totals(db, exam) == {low.id: 19, high.id: 6, by_hand.id: 7}
    assert "Regraded. A fault in the marker" in staff_page(f"students/{low.id}").text

    everything = {"may_lower": "y", "replace_overrides": "y"}
    staff_page("regrade").press("Do a dry run", everything).press("Apply the regrade")
    assert totals(db, exam) == {low.id: 19, high.id: 0, by_hand.id: 19}


def test_a_wrong_key_is_corrected_for_the_whole_class(school, exam, db, staff_page):
    tasks = (QuizTask("astar-trace", 13), QuizTask("ghf-values", 6))
    editing.set_tasks(db, exam, Quiz("Midterm", tasks), "test")
    students, attempts = [school.add() for _ in range(3)], []
    for student in students:
        attempts.append(school.sit(exam, student, hand_in=False))
        task = db.scalars(select(Task).filter_by(attempt_id=attempts[-1], number=2)).one()
        right = load_question(task.question)
        task.question = dump_question(replace(right, key=right.key | {"h": "99"}))
        db.commit()
        submitting.hand_in(db, attempts[-1])
    assert max(totals(db, exam).values()) < 19

    tried = staff_page("regrade").press("Do a dry run", {"task": "2", "fresh_keys": "y"})
    tried.press("Apply the regrade")
    assert set(totals(db, exam).values()) == {19}
    assert (
        "none would change" in staff_page("regrade").press("Do a dry run", {"may_lower": "y"}).text
    )
    assert "6 / 6" in visit(school.browser(students[0]), f"/attempts/{attempts[0]}/tasks/2").text


def test_eighths_total_one_on_every_page(school):
    quiz = Quiz("Eighths", (QuizTask("admissibility", Fraction(1, 8)),) * 8)
    student, exam = school.add(), school.set_exam(quiz, release_scores="hand-in")
    attempt_id = school.sit(exam, student, right=range(1, 9))
    own, staff = school.browser(student), school.browser(school.instructor)
    assert "1 of 1 points" in visit(own, f"/attempts/{attempt_id}").text
    for client, url in (
        (own, "/history"),
        (own, school.url),
        (staff, f"{school.url}/people/{student.id}"),
        (staff, f"{school.url_of(exam)}/students/{student.id}"),
    ):
        assert "1 / 1" in visit(client, url).text
    assert "<td>1</td><td>100</td>" in visit(staff, f"{school.url_of(exam)}/gradebook").html


def test_all_answers_to_a_task_can_be_read_from_the_lowest(school, exam, staff_page):
    best, worst = school.add(name="A"), school.add(name="B")
    school.sit(exam, best), school.sit(exam, worst, right=[])
    page = staff_page("marking").follow("Trace A*")
    assert "B 0 / 13 Not answered A 13 / 13" in page.follow("Show the lowest first").text
    assert "B · attempt 1" in page.follow("A").follow("Next student").text
