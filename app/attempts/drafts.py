"""Reading a task with its draft, and saving to it.

All thinking is done before the write, which is one statement that holds only if the draft is
still open and still at the revision that was read.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from fractions import Fraction
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select, text, update
from sqlalchemy.orm import Session

from app.attempts.merging import Work
from app.models import Attempt, Draft, Mode, Progress, Task, Tutor, User, now
from app.models.base import Moment
from grader.codec import load_question
from grader.fields import Answers, TableField
from grader.question import PartView, Question, QuestionView
from grader.reading import is_blank, read_cells

MAX_TRIES = 25
# What was typed in the last moment is still on its way when the deadline passes.
GRACE = timedelta(seconds=5)


def has_passed(deadline: datetime | None) -> bool:
    return deadline is not None and now() > deadline + GRACE


class Contended(Exception):
    """Other requests kept changing the draft, so nothing was written."""


@dataclass(frozen=True)
class IssuedTask:
    work: Work
    id: int
    attempt_id: str
    number: int
    points: Fraction
    stored_question: str
    revision: int
    closed: bool
    tutor: Tutor
    seconds: int
    mark_id: int | None
    mode: Mode
    deadline: datetime | None
    progress: Progress

    @property
    def is_overdue(self) -> bool:
        return has_passed(self.deadline)

    @property
    def question(self) -> Question:
        return load_question(self.stored_question)

    @property
    def view(self) -> QuestionView:
        return _view(self.stored_question)


# A question never changes, and every save needs its fields.
@lru_cache(maxsize=2048)
def _view(stored_question: str) -> QuestionView:
    return load_question(stored_question).view()


_TASKS = (
    select(
        *(Task.id, Task.attempt_id, Task.number, Task.points, Task.question),
        *(Draft.revision, Draft.closed, Draft.tutor, Draft.seconds, Draft.mark_id),
        *(Attempt.mode, Attempt.deadline, Draft.progress, Draft.work),
    )
    .select_from(Task)
    .join(Draft)
    .join(Attempt)
)
_OWN_TASK = _TASKS.join(User).where(
    User.login_key == bindparam("login_key"),
    Task.attempt_id == bindparam("attempt_id"),
    Task.number == bindparam("number"),
)
_SAVE = text(
    "UPDATE drafts SET work = :work, progress = :progress, revision = revision + 1, "
    "seconds = :seconds, saved_at = :now "
    "WHERE task_id = :task_id AND revision = :revision AND NOT closed"
).bindparams(bindparam("now", type_=Moment))


def _issued(row: Row[*tuple[Any, ...]]) -> IssuedTask:
    *columns, work = row
    return IssuedTask(Work(**json.loads(work)), *columns)


def find_task(db: Connection, login_key: str, attempt_id: str, number: int) -> IssuedTask | None:
    """The task, if the attempt is this user's."""
    wanted = {"login_key": login_key, "attempt_id": attempt_id, "number": number}
    row = db.execute(_OWN_TASK, wanted).first()
    return _issued(row) if row else None


def open_tasks(db: Session, attempt_id: str) -> list[IssuedTask]:
    query = _TASKS.where(Task.attempt_id == attempt_id, ~Draft.closed).order_by(Task.number)
    return [_issued(row) for row in db.execute(query)]


def drafts_of(db: Session, attempt_id: str) -> list[Draft]:
    own = select(Draft).join(Task).where(Task.attempt_id == attempt_id)
    return list(db.scalars(own.order_by(Task.number)))


def read_again(db: Connection, task: IssuedTask) -> IssuedTask:
    """After a write has lost a race."""
    return _issued(db.execute(_TASKS.where(Task.id == task.id)).one())


def save(
    db: Connection, task: IssuedTask, change: Callable[[Work], Work], seconds: int = 0
) -> IssuedTask:
    """Apply a change, and return the task as stored. If that is closed, nothing was written.

    It is one statement, so the connection may commit by itself. Otherwise the caller does.
    """
    current = task
    for _ in range(MAX_TRIES):
        work = change(current.work)
        if current.closed or (work == current.work and seconds <= current.seconds):
            return current
        state = progress(task.view, work.answers)
        values = {
            "work": json.dumps(vars(work)),
            "progress": state,
            "seconds": max(current.seconds, seconds),
            "now": now(),
            "task_id": task.id,
            "revision": current.revision,
        }
        if db.execute(_SAVE, values).rowcount:
            return replace(current, revision=current.revision + 1, work=work, progress=state)
        current = read_again(db, task)
    raise Contended


def set_flag(db: Session, task: IssuedTask, flagged: bool) -> None:
    db.execute(update(Draft).where(Draft.task_id == task.id).values(flagged=flagged))
    db.commit()


def set_tutor(db: Session, task: IssuedTask, on: bool) -> None:
    """Once the tutor has been on, the task's record says so."""
    if on or task.tutor == "on":
        still_open = (Draft.task_id == task.id) & ~Draft.closed
        db.execute(update(Draft).where(still_open).values(tutor="on" if on else "off"))
        db.commit()


def progress(view: QuestionView, answers: Answers) -> Progress:
    if not answers:
        return "blank"
    return "answered" if all(is_complete(part, answers) for part in view.parts) else "partial"


def is_complete(part: PartView, answers: Answers) -> bool:
    field, answer = part.field, answers.get(part.id)
    if is_blank(field, answer):
        return False
    if isinstance(field, TableField):
        typed = read_cells(answer, field)
        return all(typed[cell.id] or cell.default for cell in field.cells)
    return True
