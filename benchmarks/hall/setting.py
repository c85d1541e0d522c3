"""The course, its accounts and its exam, made directly in the database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.accounts.users import create_account, new_login_key
from app.assessments import editing
from app.courses.catalog import create_course
from app.database import connect, migrate
from app.housekeeping import do_a_round
from app.models import Assessment, Attempt, Course, Draft, Member, Task, User, now
from app.quizzes import Quiz
from config import Settings
from grader.codec import load_question

EXAM = "/courses/hall/assessments/exam"
INSTRUCTOR, PASSWORD = "instructor", "only for a benchmark"


@contextmanager
def database(data: Path) -> Iterator[Session]:
    url = Settings.in_folder(data).database_url
    migrate(url)
    engine = connect(url)
    with Session(engine, expire_on_commit=False) as db:
        yield db
    engine.dispose()


def set_exam(data: Path, students: int, quiz: Quiz) -> None:
    """Published, with every variant issued and answered, so that marking has real work to do."""
    with database(data) as db:
        instructor = create_account(db, INSTRUCTOR, PASSWORD, None)
        course = create_course(db, Course(name="hall", title="Hall"), instructor)
        same = {"password_hash": instructor.password_hash}
        users = [User(username=f"s{n}", login_key=new_login_key(), **same) for n in range(students)]
        db.add_all(users)
        db.flush()
        db.add_all(Member(course_id=course.id, user_id=u.id, login=u.username) for u in users)
        editing.create(db, course, Quiz("Exam", quiz.tasks), "", {"published": True})
        while do_a_round(db):
            pass
        work = []
        for task_id, text in db.execute(select(Task.id, Task.question)):
            question = load_question(text)
            wrong = question.traps[0].answers if question.traps and task_id % 3 == 0 else {}
            work.append({"task_id": task_id, "work": json.dumps({"answers": question.key | wrong})})
        db.execute(update(Draft), work)
        db.commit()


def close_in(data: Path, seconds: float) -> None:
    with database(data) as db:
        exam = db.scalars(select(Assessment)).one()
        editing.change(db, exam, {"closes_at": now() + timedelta(seconds=seconds)}, "")


def questions_by_student(data: Path) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    with database(data) as db:
        query = select(Member.login, Task.question).select_from(Member).join(Attempt).join(Task)
        for login, text in db.execute(query.order_by(Task.number)):
            found.setdefault(str(login), []).append(text)
    return found
