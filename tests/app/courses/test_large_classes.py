"""Work that is too long for one request: a regrade, a deadline's marking, withdrawing variants."""

from fractions import Fraction

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from app import housekeeping
from app.assessments import editing
from app.attempts.marked import marked_task
from app.marks import changing, regrade_jobs, regrading
from app.marks.gradebook import gradebook
from app.models import Attempt, Change, Marking, RegradeJob, Task
from app.quizzes import Quiz, QuizTask
from tests.app.pages import visit

QUIZ = Quiz("Midterm", (QuizTask("ghf-values", 6),))


@pytest.fixture
def exam(school):
    return school.set_exam(QUIZ)


@pytest.fixture
def staff_page(school, exam):
    return lambda path: visit(school.browser(school.instructor), f"{school.url_of(exam)}/{path}")


@pytest.fixture
def mismarked(school, exam, db, monkeypatch):
    """Three right answers with no points, of which a request regrades only one."""
    monkeypatch.setattr(regrade_jobs, "ANSWERS_A_STEP", 1)
    monkeypatch.setattr(regrade_jobs, "STEPS_AT_ONCE", 1)
    for _ in range(3):
        school.sit(exam, school.add())
    db.execute(update(Marking).values(score=Fraction(0)))
    db.commit()


def keep_house(db):
    while housekeeping.do_a_round(db):
        pass


def totals(db, exam):
    return sorted(attempt.score.earned for attempt in gradebook(db, exam).counted)


@pytest.mark.usefixtures("mismarked")
def test_housekeeping_finishes_a_regrade(db, exam, staff_page):
    page = staff_page("regrade").press("Do a dry run", {"reason": "A fault"})
    assert "1 of 3 attempts marked" in page.text
    keep_house(db)
    tried = page.reload()
    assert "Of 3 marks, 3 would change" in tried.text
    assert tried.text.count("Raised") == 3
    assert totals(db, exam) == [0, 0, 0]

    assert "1 of 3 attempts marked" in tried.press("Apply the regrade").text
    assert totals(db, exam) == [0, 0, 6]
    assert "applied or replaced" in tried.press("Apply the regrade").text
    assert "under way" in staff_page("regrade").press("Do a dry run").text
    keep_house(db)
    assert "changed 3 of 3" in staff_page("regrade").text
    assert totals(db, exam) == [6, 6, 6]
    [line] = db.scalars(select(Change).filter_by(reason="A fault"))
    assert line.text == "Midterm: regraded 3 answers, and changed 3."


@pytest.mark.usefixtures("mismarked")
def test_no_export_holds_half_a_regrade(db, exam, staff_page, frontier):
    staff_page("regrade").press("Do a dry run")
    assert "part of the class" not in staff_page("gradebook").text
    keep_house(db)
    staff_page("regrade").press("Apply the regrade")
    assert "only part of the class" in staff_page("gradebook").text
    refused = staff_page("export").press("Review", {"format": "csv"}).press("Download")
    assert (refused.status, "only part of the class" in refused.text) == (422, True)
    assert "Students exported: 3." in frontier("export ai --format csv -o scores.csv").output
    assert totals(db, exam) == [6, 6, 6]


@pytest.mark.usefixtures("mismarked")
def test_a_regrade_replaces_only_the_overrides_that_its_dry_run_showed(db, exam, staff_page):
    first, second, _ = (marked_task(db, each.id, 1) for each in gradebook(db, exam).counted)
    changing.override(db, exam, first, Fraction(1), "test", "Before")
    staff_page("regrade").press("Do a dry run", {"replace_overrides": "y", "reason": "A fault"})
    keep_house(db)
    changing.override(db, exam, second, Fraction(2), "test", "After")
    assert "Reason: A fault" in staff_page("regrade").press("Apply the regrade").text
    keep_house(db)
    assert totals(db, exam) == [2, 6, 6]


@pytest.mark.usefixtures("mismarked")
def test_a_dry_run_that_was_replaced_cannot_be_applied(db, exam, staff_page):
    pages = []
    for typed in ({}, {"may_lower": "y"}):
        staff_page("regrade").press("Do a dry run", typed)
        keep_house(db)
        pages.append(staff_page("regrade"))
    assert "applied or replaced" in pages[0].press("Apply the regrade").text
    assert totals(db, exam) == [0, 0, 0]


@pytest.mark.usefixtures("mismarked")
def test_a_step_that_two_processes_take_counts_once(app, db, exam, monkeypatch):
    regrade_jobs.try_out(db, exam, regrading.Options(), "test", "")
    work_out = regrading.work_out

    def overtaken(*arguments):
        found = work_out(*arguments)
        monkeypatch.setattr(regrading, "work_out", work_out)
        with Session(app.extensions["engine"]) as rival:
            regrade_jobs.advance_any(rival)
        return found

    monkeypatch.setattr(regrading, "work_out", overtaken)
    keep_house(db)
    job = db.scalars(select(RegradeJob)).one()
    assert (job.state, job.looked_at, job.changes, len(job.listed)) == ("tried", 3, 3, 3)


@pytest.mark.usefixtures("mismarked")
def test_a_fault_ends_a_regrade_and_not_housekeeping(db, exam, staff_page):
    staff_page("regrade").press("Do a dry run")
    db.execute(update(Task).values(question="{}"))
    db.commit()
    with pytest.raises(ValueError, match="required"):
        keep_house(db)
    assert not housekeeping.do_a_round(db)
    assert "stopped at a fault" in staff_page("regrade").text


def test_no_page_waits_for_a_whole_class_to_be_marked(
    school, exam, db, staff_page, wait, frontier, monkeypatch
):
    monkeypatch.setattr("app.marks.gradebook.MOST_HANDED_IN", 1)
    students = [school.add() for _ in range(6)]
    for student in students:
        school.sit(exam, student, hand_in=False)
    wait(minutes=61)
    visit(school.browser(students[0]), school.url)
    assert db.scalar(func.count(Attempt.finished_at)) == 1
    book = staff_page("gradebook").text
    assert "still being marked: 4" in book
    assert book.count("Being marked") == 4
    review = staff_page("export").press("Review", {"format": "csv"})
    assert "still being marked: 3" in review.text
    assert review.text.count("Being marked") == 3
    refused = review.press("Download")
    assert (refused.status, "still being marked: 2" in refused.text) == (422, True)
    assert "Students exported: 6." in frontier("export ai --format csv -o scores.csv").output


@pytest.mark.parametrize("change", ["tasks", "delete"])
def test_housekeeping_deletes_withdrawn_variants_and_nothing_else(school, exam, db, task, change):
    school.add()
    kept = school.set_exam(QUIZ)
    keep_house(db)
    [old] = db.scalars(select(Attempt.id).filter_by(assessment_id=exam.id))
    if change == "tasks":
        editing.set_tasks(db, exam, Quiz("Midterm", (QuizTask("admissibility", 6),)), "test")
    else:
        editing.remove(db, exam, "test")
    assert db.get(Attempt, old).assessment_id is None
    keep_house(db)
    assert db.scalar(select(Task.id).filter_by(attempt_id=old)) is None
    left = {None, kept.id} | ({exam.id} if change == "tasks" else set())
    assert sorted(db.scalars(select(Attempt.assessment_id)), key=str) == sorted(left, key=str)
    assert task.reload().status == 200


def test_a_comment_may_hold_any_text(school, exam, db):
    comment = 'Line one\nline "two", \\n, [3] \x1f\r\u2028 é 😀'
    task = marked_task(db, school.sit(exam, school.add()), 1)
    changing.override(db, exam, task, Fraction(1, 3), "test", comment)
    [attempt] = gradebook(db, exam).counted
    assert (attempt.tasks[0].comment, attempt.score.earned) == (comment, Fraction(1, 3))
