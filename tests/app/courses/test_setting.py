"""Setting an assessment."""

import io
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from app import housekeeping
from app.assessments import variants
from app.models import Assessment, Attempt, Task
from app.quizzes import read_quiz
from grader.codec import load_question
from tests.app.pages import visit

FILE = """title = "Final"
tasks = [{kind = "astar-trace", points = 2.5, level = "hard"}]
[settings]
minutes = 45
opens_at = 2030-06-01T09:00:00
"""


@pytest.fixture
def staff(school):
    return school.browser(school.instructor)


def load(staff, school, saved):
    page = visit(staff, f"{school.url}/new-assessment")
    return page.press("Load the file", {"file": (io.BytesIO(saved), "exam.toml")})


def issued(db):
    standing = select(Task.question).join(Attempt).where(Attempt.assessment_id.is_not(None))
    return [load_question(text) for text in db.scalars(standing.order_by(Task.id))]


def test_tasks_are_added_moved_and_removed(school, staff, db):
    page = visit(staff, f"{school.url}/new-assessment")
    page = page.press("Create it", {"title": "Week 1", "source": "own", "mode": "quiz"})
    for kind in ("admissibility", "greedy-trace"):
        page = page.press("Add this task", {"added": kind})
    page = page.press("↑").press("Remove")
    assert (
        "Task 2: the points must be above 0"
        in page.press("Save the tasks", {"points": ["1", "x"]}).text
    )
    page.press(
        "Save the tasks", {"points": ["1,5", "2"], "level_of": ["hard", ""], "level": "easy"}
    )
    made = db.scalars(select(Assessment)).one()
    quiz = read_quiz(made.quiz)
    assert [(t.kind, t.points, t.level) for t in quiz.tasks] == [
        ("astar-trace", 1.5, "hard"),
        ("greedy-trace", 2, None),
    ]
    assert (quiz.level, made.release_scores, made.published) == ("easy", "hand-in", False)


def test_a_saved_file_loads_as_the_same_assessment_with_another_seed(school, staff, db):
    school.course.time_zone = "Europe/Helsinki"
    opens, closes = (datetime(2030, month, 1, 7, tzinfo=UTC) for month in (1, 7))
    exam = school.set_exam(opens_at=opens, closes_at=closes, attempts=3, counts="last")
    saved = staff.get(f"{school.url_of(exam)}/file").data
    assert exam.seed.encode() not in saved
    assert load(staff, school, saved).path.endswith("/midterm-2/overview")
    copy = db.scalars(select(Assessment).filter_by(name="midterm-2")).one()
    differing = {c for c in Assessment.__table__.c.keys() if getattr(copy, c) != getattr(exam, c)}  # noqa: SIM118
    assert differing == {"id", "name", "seed", "published"}


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode(),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("astar-trace", "AStar_Trace").replace("minutes", "Minutes").encode(),
        FILE.replace("2030-06-01T09:00:00", '"2030-06-01 09:00"').encode(),
    ],
)
def test_a_file_loads_as_people_save_it(school, staff, saved):
    text = load(staff, school, saved).text
    assert "45 min" in text
    assert "Sat 1 Jun 2030, 09:00 UTC" in text
    assert "2.5" in text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("astar-trace", "a-star", "Task 1"),
        pytest.param("2.5", "9" * 5000, "not a TOML file", id="huge"),
        ("2.5", "-1", "points must be above 0"),
        ("minutes = 45", "minutes = 0", "minutes cannot be 0"),
        ("minutes = 45", "minuets = 45", "minuets"),
        ("minutes = 45", 'counts = "mean"', "Choose from best, last, first"),
        ("minutes = 45", "closes_at = 2030-01-01T09:00:00", "close after it opens"),
        ("T09:00:00", "", "needs a time of day"),
        ('"Final"', '"Final', "line 1"),
    ],
)
def test_a_bad_file_names_its_fault_and_creates_nothing(school, staff, db, old, new, words):
    assert words in load(staff, school, FILE.replace(old, new).encode()).text
    assert not db.scalars(select(Assessment)).all()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2030-03-31T03:30", "does not exist"),
        ("2030-10-27T03:30", "happens twice"),
        ("0001-01-01T00:00", "Check the year"),
        ("2030-07-01T12:00", "Mon 1 Jul 2030, 12:00 EEST"),
    ],
)
def test_times_are_typed_in_the_courses_zone(school, staff, typed, words):
    school.course.time_zone = "Europe/Helsinki"
    page = visit(staff, f"{school.url_of(school.set_exam())}/settings")
    assert words in page.press("Save the settings", {"closes_at": typed}).text


def test_saving_untouched_settings_changes_nothing(school, staff):
    exam = school.set_exam()
    visit(staff, f"{school.url_of(exam)}/settings").press("Save the settings")
    assert ": set " not in visit(staff, f"{school.url}/changes").text


def test_a_past_time_keeps_the_offset_that_it_had(school, staff):
    school.course.time_zone = "America/New_York"
    winter, summer = datetime(2025, 2, 25, 4, 59, tzinfo=UTC), datetime(2025, 3, 12, tzinfo=UTC)
    text = visit(staff, school.url_of(school.set_exam(opens_at=winter, closes_at=summer))).text
    assert "24 Feb 2025, 23:59 EST" in text
    assert "11 Mar 2025, 20:00 EDT" in text


def test_variants_are_issued_ahead_and_are_what_students_get(school, db):
    first, _, exam = school.add(), school.add(), school.set_exam()
    school.set_exam(published=False)
    assert housekeeping.do_a_round(db)
    assert not housekeeping.do_a_round(db)
    ahead = issued(db)
    assert len({question.seed for question in ahead}) == 4
    waiting = db.scalar(select(Attempt.id).filter_by(member_id=first.id))
    assert school.browser(first).get(f"/attempts/{waiting}/tasks/1").status_code == 404
    assert school.sit(exam, first) == waiting
    assert issued(db) == ahead


def test_new_rules_reach_only_assessments_that_nobody_has_started(school, staff, db):
    student, started, fresh = school.add(), school.set_exam(), school.set_exam()
    school.sit(started, student)
    variants.issue(db, fresh, student.id)
    page = visit(staff, f"{school.url}/settings")
    typed = {"profile": "mit", "ties": "fifo", "prune_on_equal": "False"}
    assert page.press("Save the settings", typed).fields("")["prune_on_equal"] == "False"
    db.expire_all()
    assert (fresh.profile, fresh.overrides) == ("mit", {"ties": "fifo", "prune_on_equal": False})
    assert (started.profile, started.overrides) == ("standard", {})
    assert len(issued(db)) == 2


def test_once_started_it_cannot_be_edited_withdrawn_or_deleted(school, staff):
    exam = school.set_exam()
    overview, editor = (visit(staff, f"{school.url_of(exam)}/{p}") for p in ("overview", "tasks"))
    school.sit(exam, school.add())
    assert "tasks cannot change" in editor.press("Remove").text
    assert "cannot be withdrawn" in overview.press("Withdraw").text
    assert "cannot be deleted" in overview.press("Delete this assessment").text


def test_a_preview_looks_like_the_exam_and_counts_for_nothing(school, staff):
    school.add()
    exam = school.set_exam(published=False)
    page = visit(staff, school.url_of(exam)).press("Preview as a student")
    assert "min left" in page.text
    assert "Check this task" not in page.text
    assert "Your result" in page.press("Review").press("Hand in").text
    assert "0 of 1 student handed in" in visit(staff, f"{school.url_of(exam)}/gradebook").text


def test_a_stale_settings_page_changes_only_what_was_edited(school, staff, db):
    exam = school.set_exam()
    stale = visit(staff, f"{school.url_of(exam)}/settings")
    stale.press("Save the settings", {"minutes": "5", "closes_at": "2031-01-01T10:00"})
    stale.press("Save the settings", {"title": "Final"})
    db.refresh(exam)
    assert (exam.title, exam.minutes, exam.closes_at.year) == ("Final", 5, 2031)


def test_a_quiz_that_becomes_an_exam_stops_releasing_at_once(school, staff, db):
    quiz = school.set_exam(mode="quiz")
    visit(staff, f"{school.url_of(quiz)}/settings").press("Save the settings", {"mode": "exam"})
    db.refresh(quiz)
    assert (quiz.release_scores, quiz.release_solutions) == ("closed", "closed")
