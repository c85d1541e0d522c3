"""Attempts at a glance: each task's state and score, and the totals, in one query."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session, aliased

from app.models import Attempt, Draft, Marking, Progress, Submission, Task
from grader.codec import load_mark
from grader.fields import Answers
from grader.marks import Mark
from grader.question import Level


@dataclass(frozen=True)
class Score:
    earned: Fraction
    possible: Fraction


@dataclass(frozen=True)
class TaskLine:
    number: int
    title: str
    topic: str
    level: Level
    points: Fraction
    progress: Progress
    flagged: bool
    tutored: bool
    share: Fraction | None  # of the points, once it is marked

    @property
    def score(self) -> Score | None:
        return None if self.share is None else Score(self.share * self.points, self.points)


@dataclass(frozen=True)
class Outline:
    id: str
    title: str
    started_at: datetime
    finished_at: datetime | None
    tasks: tuple[TaskLine, ...]

    @property
    def score(self) -> Score:
        return _total(self.tasks)

    @property
    def topics(self) -> dict[str, Score]:
        names = dict.fromkeys(task.topic for task in self.tasks)
        return {name: _total(task for task in self.tasks if task.topic == name) for name in names}

    @property
    def levels(self) -> list[Level]:
        return list(dict.fromkeys(task.level for task in self.tasks))

    @property
    def to_do(self) -> list[TaskLine]:
        """The open tasks that still lack an answer to some part."""
        return [task for task in self.tasks if task.share is None and task.progress != "answered"]


def _total(tasks: Iterable[TaskLine]) -> Score:
    earned = possible = Fraction(0)
    for task in tasks:
        earned += (task.share or 0) * task.points
        possible += task.points
    return Score(earned, possible)


_any_mark, _any_submission = aliased(Marking), aliased(Submission)
_COUNTS = Marking.id == (
    select(func.max(_any_mark.id))
    .join(_any_submission, _any_mark.submission_id == _any_submission.id)
    .where(_any_submission.task_id == Task.id)
    .correlate(Task)
    .scalar_subquery()
)
_LINES = (
    select(
        *(Attempt.id, Attempt.title, Attempt.started_at, Attempt.finished_at),
        *(Task.number, Task.title, Task.topic, Task.level, Task.points),
        *(Draft.progress, Draft.flagged, Draft.tutor != "unused", Marking.score),
    )
    .select_from(Attempt)
    .join(Task)
    .join(Draft)
    .outerjoin(Marking, _COUNTS)
    .order_by(Attempt.started_at.desc(), Attempt.id, Task.number)
)
_MARKED = select(Submission.answers, Marking.detail).select_from(Task).join(Marking, _COUNTS)
_MARKED = _MARKED.join(Submission, Marking.submission_id == Submission.id)


def _outlines(db: Session, *conditions: ColumnElement[bool]) -> list[Outline]:
    rows: Iterable[Sequence[Any]] = db.connection().execute(_LINES.where(*conditions))
    attempts = groupby(rows, lambda row: row[:4])
    return [
        Outline(attempt_id, title, started, finished, tuple(TaskLine(*row[4:]) for row in lines))
        for (attempt_id, title, started, finished), lines in attempts
    ]


def find_outline(db: Session, user_id: int, attempt_id: str) -> Outline | None:
    """The attempt, if it is this user's."""
    return next(iter(_outlines(db, Attempt.id == attempt_id, Attempt.user_id == user_id)), None)


def _newest(user_id: int, limit: int) -> Select[str]:
    own = select(Attempt.id).where(Attempt.user_id == user_id).correlate(None)
    return own.order_by(Attempt.started_at.desc(), Attempt.id).limit(limit)


def history(db: Session, user_id: int, limit: int, skip: int = 0) -> list[Outline]:
    return _outlines(db, Attempt.id.in_(_newest(user_id, limit).offset(skip)))


def unfinished(db: Session, user_id: int, limit: int) -> list[Outline]:
    newest = _newest(user_id, limit).where(Attempt.finished_at.is_(None))
    return _outlines(db, Attempt.id.in_(newest))


def marked_answers(db: Session, task_id: int) -> tuple[Answers, Mark]:
    """What was submitted for a closed task, and the mark that counts."""
    answers, detail = db.execute(_MARKED.where(Task.id == task_id)).one()
    return json.loads(answers), load_mark(detail)


def misconceptions(db: Session, attempt_id: str) -> dict[str, list[int]]:
    """The code of each misconception that was recognised, with the numbers of its tasks."""
    query = _MARKED.add_columns(Task.number).where(Task.attempt_id == attempt_id)
    found: dict[str, list[int]] = {}
    for _, detail, number in db.execute(query.order_by(Task.number)).all():
        for code in load_mark(detail).misconceptions:
            found.setdefault(code, []).append(number)
    return found
