from random import Random

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from app.accounts.invitations import invite_the_first
from app.accounts.users import authenticate, create_account
from app.assessments.editing import assessments_of
from app.assessments.release import released
from app.cli import main
from app.courses import joining
from app.courses.catalog import find_course
from app.courses.members import students
from app.demo.students import Student
from app.demo.timetable import Timetable
from app.marks import regrading
from app.marks.gradebook import gradebook
from app.models import Allowance, Base, Member, User, now
from generators.catalog import generate
from grader.marking import mark
from tests.app.school import School


@pytest.fixture
def demo(db):
    def demo(size=1):
        db.close()
        arguments = ["demo", "--students", str(size), "--seed", "test"]
        return CliRunner().invoke(main, arguments)

    return demo


def sign_ins(result):
    assert result.exit_code == 0, result.output
    rows = [line.split() for line in result.stdout.splitlines() if "demo-" in line]
    return {role: (username, password) for role, username, password in rows}


def everything(db):
    return {name: db.execute(select(table)).all() for name, table in Base.metadata.tables.items()}


def test_it_builds_a_course_in_which_every_page_has_something(demo, db):
    printed = sign_ins(demo(10))
    course = find_course(db, "demo")
    for role in ("instructor", "assistant", "student"):
        assert joining.place_of(db, authenticate(db, *printed[role]), course.id).role == role
    assert invite_the_first(db)

    enrolled = students(db, course.id)
    for detail in ("email", "login", "student_id"):
        assert len({getattr(student, detail) for student in enrolled} - {None}) == 10
    assert all(student.name and student.section for student in enrolled)
    assert sum(bool(student.code and not student.user_id) for student in enrolled) == 1
    assert len(students(db, course.id, dropped_too=True)) == 11

    exam, homework = assessments_of(db, course)
    assert (exam.name, released(db, exam)) == ("midterm", (True, True))
    assert homework.opens_at < now() < homework.closes_at
    assert any(row.in_progress for row in gradebook(db, homework).rows)
    assert db.scalars(select(Allowance)).one().multiplier > 1

    counted = gradebook(db, exam).counted
    assert len(counted) == 9
    assert len({attempt.score.earned for attempt in counted}) > 5
    assert any(attempt.misconceptions for attempt in counted)
    assert sum(bool(line.comment) for attempt in counted for line in attempt.tasks) == 1
    for attempt in counted:
        assert exam.opens_at <= attempt.started_at < attempt.finished_at <= attempt.deadline
        taken = (attempt.finished_at - attempt.started_at).total_seconds()
        assert sum(attempt.seconds) == taken
    options = regrading.Options(fresh_keys=True)
    again = regrading.work_out(exam, regrading.to_regrade(db, exam, options), options)
    assert (again.looked_at, again.differences, again.reworded) == (10 * 19, [], 0)


def test_nine_in_ten_sit_the_exam_whatever_the_size():
    for size in range(1, 80):
        sittings = Timetable(size, "", now()).sittings()
        sat = {s.place for s in sittings if s.assessment == "midterm" and s.place < size}
        assert 10 * len(sat) >= 9 * size


def test_an_abler_student_scores_more():
    questions = [generate("admissibility", seed) for seed in range(30)]

    def total(ability):
        rng = Random(1)
        return sum(mark(q, Student(q.seed, ability, 1).answer(q, rng)).score for q in questions)

    assert total(-2) < total(0) < total(2)


def test_a_real_course_of_that_name_is_left_alone(demo, app, db):
    School(app, db, "demo")
    before, result = everything(db), demo()
    assert result.exit_code == 1
    assert "A real course is called demo" in result.stderr
    assert everything(db) == before


def test_running_it_again_replaces_only_its_own(demo, school, db):
    school.sit(school.set_exam(), school.add())
    namesake = create_account(db, "demo-instructor", "a real password", None)
    db.refresh(namesake)
    real, first = everything(db), sign_ins(demo(2))
    assert first["instructor"][0] != "demo-instructor"

    visitor = create_account(db, "demo-visitor", "a real password", None)
    joining.join(db, find_course(db, "demo"), visitor, {"name": "A visitor"})
    # A demo account that has come to matter.
    promoted = authenticate(db, *first["assistant"])
    db.add(Member(course_id=real["courses"][0].id, user_id=promoted.id, role="assistant"))
    db.commit()

    second, after = sign_ins(demo(1)), everything(db)
    assert all(set(map(repr, rows)) <= set(map(repr, after[name])) for name, rows in real.items())
    assert authenticate(db, "demo-visitor", "a real password")
    assert authenticate(db, *first["assistant"])
    assert second["student"][0] == first["student"][0]
    assert not authenticate(db, *first["student"])
    # The two that were kept, two staff, the student and the one who dropped.
    assert db.scalar(select(func.count(User.id))) == len(real["users"]) + 6


def test_a_failure_at_the_last_step_leaves_the_old_demo(demo, db, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device", "data")

    sign_ins(demo())
    before = everything(db)
    monkeypatch.setattr("app.demo.building.set_dropped", fail)
    assert "No space left" in demo().stderr
    assert everything(db) == before
