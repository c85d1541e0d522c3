"""What must be there before a request can be made: an open quiz, a new account, a draft."""

import secrets
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random
from typing import Any

from sqlalchemy import select

from app.accounts.users import new_login_key
from app.assessments import editing, variants
from app.attempts import drafts, issuing, submitting
from app.attempts.merging import Work
from app.attempts.task_form import TaskForm
from app.courses.members import save_student, students
from app.exports.files import as_csv
from app.models import Assessment, Attempt, Member, Script, Sheet, User, now
from app.practice.links import Link
from app.quizzes import read_quiz
from app.rendering.forms import inputs_for
from benchmarks.everything import course
from benchmarks.everything.copying import copy_attempts
from benchmarks.everything.site import Site
from benchmarks.quiz import mistaken


def name() -> str:
    return f"n{secrets.token_hex(6)}"


def account(site: Site) -> User:
    """In no course, and with the instructor's password."""
    user = User(username=name(), login_key=new_login_key())
    user.password_hash = site.instructor.password_hash
    site.db.add(user)
    site.db.commit()
    return user


def practised_account(site: Site) -> User:
    """With a copy of the student's practice."""
    own = select(Attempt.id).filter_by(user_id=site.student.id, mode="practice")
    user = account(site)
    copy_attempts(site.db, [(each, {"user_id": user.id}) for each in site.db.scalars(own)])
    return user


def place(site: Site) -> Member:
    """Not yet claimed."""
    return save_student(site.db, Member(course_id=site.course.id), {"name": name()}, "")


def open_quiz(site: Site) -> str:
    """The exam's tasks as the student's practice, each with a wrong method saved."""
    attempt_id = issuing.start(site.db, site.student, read_quiz(site.exam.quiz), name())
    for task in drafts.open_tasks(site.db, attempt_id):
        work = Work(mistaken(Random(), task.question))
        drafts.save(site.db.connection(), task, partial(_replaced, work))
    site.db.commit()
    return attempt_id


def _replaced(new: Work, _old: Work) -> Work:
    return new


def marked_quiz(site: Site) -> str:
    attempt_id = open_quiz(site)
    submitting.hand_in(site.db, attempt_id)
    return attempt_id


def heaviest_task(site: Site) -> int:
    """The number of the exam's task that is worth most, which is a long trace."""
    points = [task.points for task in read_quiz(site.exam.quiz).tasks]
    return points.index(max(points)) + 1


def right_answers(site: Site, attempt_id: str, number: int) -> dict[str, Any]:
    """As the task's page would send them."""
    task = drafts.open_tasks(site.db, attempt_id)[number - 1]
    seen = TaskForm.showing(task.view, task.work).seen
    return inputs_for(task.view, task.question.key) | {f"seen-{p}": v for p, v in seen.items()}


def shared_link() -> dict[str, Any]:
    return Link("astar-trace", "medium", f"{issuing.new_shared_seed()}/1", "standard", ()).address


def draft(site: Site, **settings: object) -> Assessment:
    quiz = replace(read_quiz(site.exam.quiz), title=name())
    return editing.create(site.db, site.course, quiz, "", settings)


def open_assessment(site: Site) -> Assessment:
    """The student's variant is issued. It is no exam, which would lock them out of the rest."""
    assessment = draft(site, published=True, mode="quiz", closes_at=now() + timedelta(hours=1))
    variants.issue(site.db, assessment, site.place.id)
    return assessment


def issued_to_all(site: Site) -> Assessment:
    assessment = open_assessment(site)
    others = [each for each in students(site.db, site.course.id) if each is not site.place]
    course.give_copies(site.db, assessment, others)
    return assessment


def script(site: Site) -> Script:
    """The student's, which is marked."""
    return site.db.scalars(select(Script).filter_by(member_id=site.place.id)).one()


def unused_sheet(site: Site) -> Sheet:
    marked = site.db.get_one(Sheet, script(site).sheet_id)
    sheet = Sheet(assessment_id=marked.assessment_id, kind="copy", number=1, code=name())
    sheet.questions = marked.questions
    site.db.add(sheet)
    site.db.commit()
    return sheet


def roster(site: Site) -> bytes:
    """The class as a file."""
    listed = (each for each in students(site.db, site.course.id) if each.email)
    rows = ([m.label, m.email or "", m.student_id or "", m.section or ""] for m in listed)
    return as_csv([["Name", "Email", "Student ID", "Section"], *rows])
