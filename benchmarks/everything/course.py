"""The course that is timed. It starts small, with real work, and grows by copies of that."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from itertools import cycle

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.users import create_account
from app.assessments import editing
from app.courses.catalog import create_course, find_course
from app.courses.codes import new_code
from app.courses.members import students
from app.courses.record import record
from app.demo import people
from app.demo.sittings import Sitting, sit, store
from app.demo.students import Student
from app.models import (
    Allowance,
    Assessment,
    Attempt,
    Course,
    Member,
    PrintJob,
    PrintPiece,
    Sheet,
    now,
)
from app.paper import scripts, sheets
from app.paper.plan import Plan
from app.paper.sheet_codes import new_sheet_code
from app.quizzes import Quiz, QuizTask
from benchmarks.everything.copying import copy_attempts

NAME, EXAM, ON_PAPER = "bench", "exam", "on-paper"
INSTRUCTOR, PASSWORD = "instructor", "only for a benchmark"
# One student in so many has extra time, and one in so many has not claimed their place.
EXTRA_TIME, UNCLAIMED = 20, 25


def found(db: Session, size: int, quizzes: Sequence[Quiz], kinds: Iterable[str]) -> None:
    """Simulated students sit each quiz, and the first of them practises each kind once.

    The first quiz is the one called `EXAM`, and the last is also printed.
    """
    instructor = create_account(db, INSTRUCTOR, PASSWORD, None)
    instructor.is_instructor = True
    course = create_course(db, Course(name=NAME, title="Benchmark"), instructor)
    places, opened = _enrol(db, course, range(size)), now() - timedelta(days=7)
    closed = {"opens_at": opened, "closes_at": opened + timedelta(hours=2), "published": True}

    def sat(quiz: Quiz, assessment: Assessment, place: Member) -> None:
        student = Student.of(secrets.token_hex(8))
        sitting = Sitting("", quiz, 0, student, opened, opened + timedelta(minutes=90))
        store(db, sit(sitting), assessment, place)

    for quiz in (replace(quizzes[0], title=EXAM), *quizzes[1:]):
        assessment = editing.create(db, course, quiz, INSTRUCTOR, closed | {"minutes": 90})
        for place in places:
            sat(quiz, assessment, place)
    for kind in kinds:
        alone = Assessment(mode="practice", title="Review"), Member(user_id=places[0].user_id)
        sat(Quiz("Review", (QuizTask(kind, Fraction(10)),)), *alone)
    printed = replace(quizzes[-1], title=ON_PAPER)
    _print(
        db, editing.create(db, course, printed, INSTRUCTOR, closed | {"mode": "paper"}), places[0]
    )


def _enrol(db: Session, course: Course, numbers: range) -> list[Member]:
    places = list(people.invent(len(numbers), secrets.token_hex(8)))
    for number, place in zip(numbers, places, strict=True):  # unlike any enrolled before
        place.login, place.student_id = f"{place.login}.{number}", f"{number:08}"
        place.email = f"{place.login}@example.org"
    claimed = {place: place.login or "" for n, place in enumerate(places, 1) if n % UNCLAIMED}
    people.open_accounts(db, claimed, now())
    for place in places:
        place.course_id, place.code = course.id, None if place in claimed else new_code()
    db.add_all(places)
    db.commit()
    return places


def _print(db: Session, assessment: Assessment, place: Member) -> None:
    """One sheet, which is marked, and a finished job whose file is a megabyte of filler."""
    next(sheets.copies(db, assessment, Plan(member_id=place.id)))
    script = scripts.script_for(db, assessment, db.scalars(select(Sheet)).one(), place.id)
    keyed = [scripts.Keyed(asked.key) for asked, *_ in scripts.as_marked(db, assessment, script)]
    scripts.mark_script(db, assessment, script, script.revision, keyed, INSTRUCTOR)
    options = {"paper": "a4", "large_print": False, "keys": "none", "file_each": False}
    job = PrintJob(assessment_id=assessment.id, plan=vars(Plan()), options=options, total=1)
    job.state = "done"
    db.add(job)
    db.flush()
    db.add(PrintPiece(job_id=job.id, file="sheets.pdf", number=0, data=bytes(10**6)))
    db.commit()


def grow(db: Session, size: int, practised: int) -> None:
    """To this many students, the first of whom has answered this many practice questions."""
    course = find_course(db, NAME)
    first = sorted(students(db, course.id), key=lambda place: place.id)
    added = _enrol(db, course, range(len(first), size))
    for assessment in editing.assessments_of(db, course):
        if assessment.mode == "paper":
            _copy_sheet(db, assessment, added)
            continue
        give_copies(db, assessment, added)
        for place in added[::EXTRA_TIME]:
            db.add(Allowance(assessment_id=assessment.id, member_id=place.id, minutes=20))
            record(db, course.id, INSTRUCTOR, f"{place.label} now has 20 more min.")
    own = db.scalars(select(Attempt.id).filter_by(user_id=first[0].user_id, mode="practice")).all()
    hours = range(practised - len(own))
    starts = ({"started_at": now() - timedelta(days=7, hours=ago)} for ago in hours)
    copy_attempts(db, zip(cycle(own), starts))
    db.commit()


def give_copies(db: Session, assessment: Assessment, places: Iterable[Member]) -> None:
    """Of the attempts that the assessment has, in turn."""
    made = db.execute(select(Attempt.id, Attempt.user_id).filter_by(assessment_id=assessment.id))
    copies = (
        (attempt_id, {"member_id": place.id, "user_id": user_id and place.user_id})
        for (attempt_id, user_id), place in zip(cycle(made.all()), places)
    )
    copy_attempts(db, copies)


def _copy_sheet(db: Session, assessment: Assessment, places: list[Member]) -> None:
    sheet = db.scalars(select(Sheet).filter_by(assessment_id=assessment.id).limit(1)).one()
    same = {"assessment_id": assessment.id, "kind": sheet.kind, "questions": sheet.questions}
    codes = {new_sheet_code(secrets.token_hex(16)) for _ in places} - {sheet.code}
    db.add_all(Sheet(code=c, member_id=p.id, **same) for c, p in zip(codes, places, strict=False))
