"""Building the demo course: all the slow work first, and then one transaction."""

import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from app.assessments import editing, extra_time
from app.attempts.marked import marked_tasks
from app.courses.catalog import create_course
from app.courses.codes import new_code
from app.courses.members import set_dropped
from app.courses.record import record
from app.demo import people, replacing
from app.demo.sittings import Script, Sitting, sit, store
from app.demo.timetable import EXTRA_TIME, HOMEWORK, MIDTERM, Timetable
from app.marks.changing import override
from app.models import Allowance, Assessment, Attempt, Course, Member, Role, now

# Passes on some items, given how many there are and what to call the work.
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]


class SignIn(NamedTuple):
    role: Role
    username: str
    password: str


def build(db: Session, size: int, seed: str, progress: Progress) -> list[SignIn]:
    replacing.check_name_is_free(db)
    timetable = Timetable(size, seed, now())
    with _simulated(list(timetable.sittings()), progress) as scripts:
        # The commits of a session that joins a transaction take effect only when that one ends.
        with Session(db.connection(), expire_on_commit=False) as within:
            sign_ins = _fill(within, timetable, scripts)
        db.commit()
    return sign_ins


@contextmanager
def _simulated(sittings: list[Sitting], progress: Progress) -> Iterator[Iterable[Script]]:
    """Sat on every core. The scripts wait in a file, since a large class's would fill memory."""
    pool = ProcessPoolExecutor(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    with TemporaryFile() as spool:
        try:
            spool.writelines(progress(pool.map(_packed, sittings), len(sittings), "Sitting"))
        finally:
            pool.shutdown(cancel_futures=True)
        spool.seek(0)
        yield progress((pickle.load(spool) for _ in sittings), len(sittings), "Storing")


def _packed(sitting: Sitting) -> bytes:
    return pickle.dumps(sit(sitting))


def _fill(db: Session, timetable: Timetable, scripts: Iterable[Script]) -> list[SignIn]:
    instructor, assistant, *students = people.invent(timetable.size + 3, timetable.seed)
    replacing.remove_demo(db)
    course = Course(name=replacing.NAME, title="Introduction to AI (demo)", is_demo=True)
    create_course(db, course, None)
    _enrol(db, course, [instructor, assistant], students, timetable.absent)
    sign_ins = [
        SignIn(place.role, *people.give_password(db, place))
        for place in (instructor, assistant, students[0])
    ]
    teacher, marker = sign_ins[0].username, sign_ins[1].username

    exam = editing.create(db, course, MIDTERM, teacher, timetable.exam | {"published": True})
    quiz = editing.create(db, course, HOMEWORK, teacher, timetable.homework | {"published": True})
    _allow_extra_time(db, exam, students[0], teacher)
    for script in scripts:
        store(db, script, exam if script.assessment == exam.name else quiz, students[script.place])
    _override_the_worst(db, exam, students[0], marker)
    set_dropped(db, students[-1], True, teacher)
    return sign_ins


def _enrol(
    db: Session, course: Course, staff: list[Member], students: list[Member], absent: range
) -> None:
    """Every other absent student has never claimed their place."""
    staff[0].role, staff[1].role = "instructor", "assistant"
    for place in staff:
        place.student_id = place.section = None
    usernames = {place: str(place.role) for place in staff} | {students[0]: "student"}
    for position, place in enumerate(students[1:], 1):
        if position in absent[::2]:
            place.code = new_code()
        else:
            usernames[place] = place.login or ""
    people.open_accounts(db, usernames, replacing.found(db, course))
    for place in (*staff, *students):
        place.course_id = course.id
        db.add(place)
    db.flush()


def _allow_extra_time(db: Session, exam: Assessment, student: Member, author: str) -> None:
    """As if before the exam: time that is given afterwards would open it again."""
    db.add(Allowance(assessment_id=exam.id, member_id=student.id, multiplier=EXTRA_TIME))
    text = f"{exam.title}: {student.label}: {extra_time.describe(extra_time.Grant(EXTRA_TIME))}."
    record(db, exam.course_id, author, text, "Agreed with the disability office.")


def _override_the_worst(db: Session, exam: Assessment, student: Member, author: str) -> None:
    tasks = marked_tasks(db, Attempt.assessment_id == exam.id, Attempt.member_id == student.id)
    task = min(tasks, key=lambda task: task.share)
    points = min(task.points, Fraction(int(task.share * task.points) + 1))
    override(db, exam, task, points, author, "Your working on paper shows the right method.")
