"""Attempts at a glance: each task's state and score, and the totals.

Every total on a page or in a file comes from here, so that they all agree.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Self

from sqlalchemy import ColumnElement, Executable, Select, Text, bindparam, case, cast, func, select
from sqlalchemy.orm import Session

from app.database.json_array import JsonArray
from app.models import Assessment, Attempt, Draft, Marking, Mode, Progress, Task
from app.models.attempts import Source
from grader.numbers import rounded
from grader.question import Level


@dataclass(frozen=True)
class Score:
    earned: Fraction
    possible: Fraction

    @cached_property
    def percent(self) -> Fraction:
        return 100 * self.earned / self.possible if self.possible else Fraction(0)

    @cached_property
    def shown(self) -> str:
        return rounded(self.earned)

    @cached_property
    def shown_in_percent(self) -> str:
        return rounded(self.percent)


@dataclass(frozen=True, eq=False)
class TaskLine:
    """A class has few different ones, so attempts share them, and what is worked out from them."""

    number: int
    title: str
    topic: str
    level: Level
    points: Fraction  # 0 if the task is dropped
    progress: Progress
    flagged: bool
    tutored: bool
    share: Fraction | None  # of the points, once it is marked; 1 if everyone is credited
    source: Source | None
    comment: str | None  # of an override or a regrade
    codes: str | None  # of the misconceptions, with spaces between
    ruling: str = ""  # "dropped" or "credited"
    ruling_reason: str = ""

    @cached_property
    def score(self) -> Score | None:
        return None if self.share is None else Score(self.share * self.points, self.points)

    @cached_property
    def ratios(self) -> tuple[int, int, int, int]:
        """The points earned and the points possible, each as a numerator and a denominator."""
        earned = self.score.earned if self.score else 0
        return *earned.as_integer_ratio(), *self.points.as_integer_ratio()

    @property
    def misconceptions(self) -> list[str]:
        return (self.codes or "").split()

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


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
    seconds: tuple[int, ...]  # for which each task was in view
    # Both are true for staff. A student's own view has them from `as_released`.
    shows_scores: bool = True
    shows_solutions: bool = True

    @cached_property
    def score(self) -> Score:
        return _total(self.tasks)

    @property
    def topics(self) -> dict[str, Score]:
        by_topic: dict[str, list[TaskLine]] = {}
        for task in self.tasks:
            by_topic.setdefault(task.topic, []).append(task)
        return {topic: _total(tasks) for topic, tasks in by_topic.items()}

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
        tasks = tuple(t.but(**hidden) if hidden and t.share is not None else t for t in self.tasks)
        return replace(self, tasks=tasks, shows_scores=scores, shows_solutions=solutions)


def _total(tasks: Iterable[TaskLine]) -> Score:
    """Exact, and many times faster than adding fractions, each of which would be reduced."""
    earned, earned_over, possible, possible_over = 0, 1, 0, 1
    for task in tasks:
        a, b, c, d = task.ratios
        earned, earned_over = earned * b + a * earned_over, earned_over * b
        possible, possible_over = possible * d + c * possible_over, possible_over * d
    return _score(earned, earned_over, possible, possible_over)


@lru_cache(maxsize=4096)
def _score(earned: int, earned_over: int, possible: int, possible_over: int) -> Score:
    return Score(Fraction(earned, earned_over), Fraction(possible, possible_over))


# An attempt's tasks come as one text, with a line for each: its seconds, a space and an array.
# A row for each task would take a large class three times as long to read.
_ARRAY = JsonArray(
    *(Task.number, Task.title, Task.topic, Task.level, Task.points),
    *(Draft.progress, Draft.flagged, Draft.tutor),
    *(Marking.score, Marking.source, Marking.reason, Marking.misconceptions),
)
_TASKS = (
    select(func.aggregate_strings(cast(Draft.seconds, Text) + " " + _ARRAY, "\n"))
    .join_from(Task, Draft)
    # A reopened task keeps its old mark on record, but has none that counts.
    .outerjoin(Marking, Marking.id == case((Draft.closed, Draft.mark_id)))
    .where(Task.attempt_id == Attempt.id)
)
_ATTEMPTS = (
    select(
        *(Attempt.id, Attempt.title, Attempt.mode, Attempt.started_at, Attempt.finished_at),
        *(Attempt.deadline, Attempt.timed_out, Attempt.assessment_id, Attempt.member_id),
        *(Attempt.number, cast(Assessment.rulings, Text), _TASKS.scalar_subquery()),
    )
    .outerjoin_from(Attempt, Assessment)
    .where(Attempt.started_at.is_not(None))
)


def outlines(db: Session, *conditions: ColumnElement[bool]) -> list[Outline]:
    """The started attempts that meet the conditions, the newest first, in one query."""
    return _read(db, _ATTEMPTS.where(*conditions))


def _read(db: Session, query: Executable, **values: object) -> list[Outline]:
    rows: Iterable[Sequence[Any]] = db.connection().execute(query, values)
    found = [_outline(facts, rulings or "{}", text) for *facts, rulings, text in rows if text]
    # Not in the database, which would move every attempt's text about.
    found.sort(key=lambda attempt: attempt.id)
    return sorted(found, key=lambda attempt: attempt.started_at, reverse=True)


_rulings = lru_cache(maxsize=256)(json.loads)


def _outline(facts: list[Any], rulings: str, text: str) -> Outline:
    lines = text.split("\n")
    tasks: list[Any] = [None] * len(lines)
    seconds = [0] * len(lines)
    for line in lines:  # in any order
        time, _, array = line.partition(" ")
        task = _task_line(array)
        tasks[task.number - 1], seconds[task.number - 1] = task, int(time)
    for number, ruling in _rulings(rulings).items():
        tasks[int(number) - 1] = _ruled(tasks[int(number) - 1], **ruling)
    fields: list[Any] = [*facts, tuple(tasks), tuple(seconds)]
    return Outline(*fields)


@lru_cache(maxsize=16_384)
def _task_line(array: str) -> TaskLine:
    *task, points, progress, flagged, tutor, share, source, comment, codes = json.loads(array)
    draft = progress, bool(flagged), tutor != "unused"
    mark = share and Fraction(share), source, comment, codes
    fields: list[Any] = [*task, Fraction(points), *draft, *mark]
    return TaskLine(*fields)


@lru_cache(maxsize=4096)
def _ruled(task: TaskLine, ruling: str, reason: str) -> TaskLine:
    task = task.but(ruling=ruling, ruling_reason=reason)
    if ruling == "dropped":
        return task.but(points=Fraction(0))
    return task if task.share is None else task.but(share=Fraction(1))


_OWN = _ATTEMPTS.where(Attempt.id == bindparam("id"), Attempt.user_id == bindparam("user_id"))


def find_outline(db: Session, user_id: int, attempt_id: str) -> Outline | None:
    """The attempt, if it is this user's."""
    return next(iter(_read(db, _OWN, id=attempt_id, user_id=user_id)), None)


def _newest(user_id: int, limit: int) -> Select[str]:
    own = select(Attempt.id).where(Attempt.user_id == user_id).correlate(None)
    return own.order_by(Attempt.started_at.desc(), Attempt.id).limit(limit)


def history(db: Session, user_id: int, limit: int, skip: int = 0) -> list[Outline]:
    return outlines(db, Attempt.id.in_(_newest(user_id, limit).offset(skip)))


def unfinished(db: Session, user_id: int, limit: int) -> list[Outline]:
    newest = _newest(user_id, limit).where(Attempt.finished_at.is_(None))
    return outlines(db, Attempt.id.in_(newest))
