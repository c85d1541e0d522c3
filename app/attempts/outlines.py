"""Attempts at a glance: each task's state and score, and the totals.

Every total on a page or in a file comes from here, so that they all agree.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Executable, Select, bindparam, case, select
from sqlalchemy.orm import Session

from app.models import Assessment, Attempt, Draft, Marking, Mode, Progress, Task
from app.models.attempts import Source
from grader.question import Level


@dataclass(frozen=True)
class Score:
    earned: Fraction
    possible: Fraction

    @property
    def percent(self) -> Fraction:
        return 100 * self.earned / self.possible if self.possible else Fraction(0)


# A class has few different scores. Pairs of ints are many times quicker to look up than fractions.
@lru_cache(maxsize=4096)
def _score(share: tuple[int, int], points: tuple[int, int]) -> Score:
    return Score(Fraction(*share) * Fraction(*points), Fraction(*points))


class TaskLine(NamedTuple):
    number: int
    title: str
    topic: str
    level: Level
    points: Fraction  # 0 if the task is dropped
    progress: Progress
    flagged: bool
    tutored: bool
    seconds: int
    share: Fraction | None  # of the points, once it is marked; 1 if everyone is credited
    source: Source | None
    comment: str | None  # of an override or a regrade
    codes: str | None  # of the misconceptions, with spaces between
    ruling: str = ""  # "dropped" or "credited"
    ruling_reason: str = ""

    @property
    def score(self) -> Score | None:
        if self.share is None:
            return None
        return _score(self.share.as_integer_ratio(), self.points.as_integer_ratio())

    @property
    def misconceptions(self) -> list[str]:
        return (self.codes or "").split()


@dataclass(frozen=True)
class Outline:
    id: str
    title: str
    mode: Mode
    started_at: datetime
    finished_at: datetime | None
    deadline: datetime | None
    timed_out: bool
    assessment_id: int | None
    member_id: int | None
    number: int
    tasks: tuple[TaskLine, ...]
    # Both are true for staff. A student's own view has them from `as_released`.
    shows_scores: bool = True
    shows_solutions: bool = True

    @cached_property
    def score(self) -> Score:
        return _total(self.tasks)

    @property
    def topics(self) -> dict[str, Score]:
        names = dict.fromkeys(task.topic for task in self.tasks)
        return {name: _total([t for t in self.tasks if t.topic == name]) for name in names}

    @property
    def levels(self) -> list[Level]:
        return list(dict.fromkeys(task.level for task in self.tasks))

    @property
    def to_do(self) -> list[TaskLine]:
        """The open tasks that still lack an answer to some part."""
        return [task for task in self.tasks if task.share is None and task.progress != "answered"]

    @property
    def misconceptions(self) -> dict[str, list[int]]:
        """The code of each misconception that was recognised, with the numbers of its tasks."""
        found: dict[str, list[int]] = {}
        for task in self.tasks:
            for code in task.misconceptions:
                found.setdefault(code, []).append(task.number)
        return found

    def as_released(self, scores: bool, solutions: bool) -> Self:
        """Without what is not yet released, so that no template can show it."""
        hidden: dict[str, Any] = {} if solutions else {"codes": None}
        if not scores:
            hidden |= {"share": None, "source": None, "comment": None}
        tasks = tuple(t if t.share is None else t._replace(**hidden) for t in self.tasks)
        return replace(self, tasks=tasks, shows_scores=scores, shows_solutions=solutions)


def _total(tasks: Sequence[TaskLine]) -> Score:
    points = [task.points.as_integer_ratio() for task in tasks]
    shares = [(task.share or 0).as_integer_ratio() for task in tasks]
    earned = [(a * c, b * d) for (a, b), (c, d) in zip(shares, points, strict=True)]
    return Score(_sum(earned), _sum(points))


def _sum(ratios: list[tuple[int, int]]) -> Fraction:
    """Exact, and several times faster than adding fractions one by one."""
    common = lcm(*(denominator for _, denominator in ratios))
    return Fraction(sum(n * (common // denominator) for n, denominator in ratios), common)


_ATTEMPTS = (
    select(
        *(Attempt.id, Attempt.title, Attempt.mode, Attempt.started_at, Attempt.finished_at),
        *(Attempt.deadline, Attempt.timed_out, Attempt.assessment_id, Attempt.member_id),
        *(Attempt.number, Assessment.rulings),
    )
    .outerjoin(Assessment)
    .where(Attempt.started_at.is_not(None))
    .order_by(Attempt.started_at.desc(), Attempt.id)
)
_LINES = (
    select(
        *(Task.attempt_id, Task.number, Task.title, Task.topic, Task.level, Task.points),
        *(Draft.progress, Draft.flagged, Draft.tutor != "unused", Draft.seconds),
        *(Marking.score, Marking.source, Marking.reason, Marking.misconceptions),
    )
    .select_from(Attempt)
    .join(Task)
    .join(Draft)
    # A reopened task keeps its old mark on record, but has none that counts.
    .outerjoin(Marking, Marking.id == case((Draft.closed, Draft.mark_id)))
    .where(Attempt.started_at.is_not(None))
    .order_by(Task.attempt_id, Task.number)
)


def outlines(db: Session, *conditions: ColumnElement[bool]) -> list[Outline]:
    """The started attempts that meet the conditions, the newest first, in two queries."""
    return _read(db, _ATTEMPTS.where(*conditions), _LINES.where(*conditions))


def _read(db: Session, heads: Executable, bodies: Executable, **values: object) -> list[Outline]:
    read = db.connection().execute
    # Attempts first: one that is finished by then has all of its marks in the second query.
    attempts: Iterable[Sequence[Any]] = read(heads, values).all()
    # Rows that are let go at once never reach the garbage collector's slow, full passes.
    rows: Iterable[Sequence[Any]] = read(bodies, values).yield_per(100)
    lines = {
        attempt_id: [TaskLine(*row[1:]) for row in its_rows]
        for attempt_id, its_rows in groupby(rows, itemgetter(0))
    }
    found = []
    for attempt in attempts:
        if tasks := lines.get(attempt[0]):
            for number, ruling in (attempt[-1] or {}).items():
                tasks[int(number) - 1] = _ruled(tasks[int(number) - 1], **ruling)
            fields: list[Any] = [*attempt[:-1], tuple(tasks)]
            found.append(Outline(*fields))
    return found


def _ruled(task: TaskLine, ruling: str, reason: str) -> TaskLine:
    task = task._replace(ruling=ruling, ruling_reason=reason)
    if ruling == "dropped":
        return task._replace(points=Fraction(0))
    return task if task.share is None else task._replace(share=Fraction(1))


_OWN = (Attempt.id == bindparam("id")) & (Attempt.user_id == bindparam("user_id"))
_OWN_QUERIES = _ATTEMPTS.where(_OWN), _LINES.where(_OWN)


def find_outline(db: Session, user_id: int, attempt_id: str) -> Outline | None:
    """The attempt, if it is this user's."""
    return next(iter(_read(db, *_OWN_QUERIES, id=attempt_id, user_id=user_id)), None)


def _newest(user_id: int, limit: int) -> Select[str]:
    own = select(Attempt.id).where(Attempt.user_id == user_id).correlate(None)
    return own.order_by(Attempt.started_at.desc(), Attempt.id).limit(limit)


def history(db: Session, user_id: int, limit: int, skip: int = 0) -> list[Outline]:
    return outlines(db, Attempt.id.in_(_newest(user_id, limit).offset(skip)))


def unfinished(db: Session, user_id: int, limit: int) -> list[Outline]:
    newest = _newest(user_id, limit).where(Attempt.finished_at.is_(None))
    return outlines(db, Attempt.id.in_(newest))
