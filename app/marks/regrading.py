"""Marking a class's answers again, with today's grader and perhaps with today's keys."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from app.assessments.variants import profile_of
from app.attempts.marked import MarkedTask, marked_tasks
from app.attempts.submitting import marking_of
from app.courses.record import record
from app.marks.changing import add_mark
from app.models import Assessment, Attempt, Draft, Marking, Task
from app.quizzes import read_quiz
from app.refusal import Refusal
from grader.codec import dump_question
from grader.marking import mark
from grader.question import Question

Outcome = Literal["raised", "lowered", "kept: would be lower", "kept: overridden"]
WRITES_AT_ONCE = 50  # so that a student's save never waits long for the lock


@dataclass(frozen=True)
class Options:
    task: int | None = None
    may_lower: bool = False
    replace_overrides: bool = False
    fresh_keys: bool = False


@dataclass(frozen=True)
class Difference:
    task: MarkedTask
    marking: Marking
    outcome: Outcome

    @property
    def applies(self) -> bool:
        return self.outcome in ("raised", "lowered")

    @property
    def points(self) -> tuple[Fraction, Fraction]:
        """Before and after."""
        return self.task.share * self.task.points, self.marking.score * self.task.points


@dataclass
class Regrade:
    """What a regrade would do. Working it out changes nothing."""

    looked_at: int = 0
    differences: list[Difference] = field(default_factory=list)
    reworded: int = 0  # questions that today's generator would not ask, and so cannot key afresh

    @property
    def changes(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.applies]


def _scope(assessment: Assessment, options: Options) -> Iterator[ColumnElement[bool]]:
    yield Attempt.assessment_id == assessment.id
    if options.task:
        yield Task.number == options.task


def to_regrade(
    db: Session, assessment: Assessment, options: Options, *among: ColumnElement[bool]
) -> Iterator[MarkedTask]:
    return marked_tasks(db, *_scope(assessment, options), *among)


def how_many(db: Session, assessment: Assessment, options: Options) -> int:
    tasks = select(func.count()).select_from(Attempt).join(Task).join(Draft)
    return db.scalars(tasks.where(Draft.closed, *_scope(assessment, options))).one()


def work_out(assessment: Assessment, tasks: Iterable[MarkedTask], options: Options) -> Regrade:
    regrade = Regrade()
    for task in tasks:
        regrade.looked_at += 1
        if task.is_on_paper_only:  # there is nothing here to mark
            continue
        stored = question = task.question
        if options.fresh_keys:
            fresh = _keyed_afresh(assessment, task.number, stored)
            regrade.reworded += fresh is None
            question = fresh or stored
        # A diagnosis never changes a score, and is the slow part.
        score = mark(question, task.answers, diagnose=False).score
        is_override = task.source == "override" and not options.replace_overrides
        if score == (task.mark.score if is_override else task.share):
            continue
        marking = marking_of(mark(question, task.answers))
        marking.corrected_question = None if question == stored else dump_question(question)
        outcome: Outcome = "raised" if score > task.share else "lowered"
        if is_override:
            outcome = "kept: overridden"
        elif outcome == "lowered" and not options.may_lower:
            outcome = "kept: would be lower"
        regrade.differences.append(Difference(task, marking, outcome))
    return regrade


def _keyed_afresh(assessment: Assessment, number: int, stored: Question) -> Question | None:
    """The question from its seed or own graph again, provided the student saw just the same."""
    task = read_quiz(assessment.quiz).tasks[number - 1]
    try:
        fresh = task.question(stored.seed, stored.level, profile_of(assessment))
    except Refusal:  # today's release would not ask about that graph
        return None
    return fresh if fresh.view() == stored.view() else None


def apply(db: Session, assessment: Assessment, regrade: Regrade, author: str, why: str) -> int:
    """Store the new marks, and say how many. One that was changed meanwhile is left alone."""
    changes, stored = regrade.changes, 0
    for start in range(0, len(changes), WRITES_AT_ONCE):
        stored += add_marks(db, changes[start : start + WRITES_AT_ONCE], author, why)
        db.commit()
    put_on_record(db, assessment, regrade.looked_at, stored, author, why)
    db.commit()
    return stored


def add_marks(db: Session, changes: list[Difference], author: str, why: str) -> int:
    for change in changes:
        marking = change.marking
        marking.source, marking.author, marking.reason = "regrade", author, why
    return sum(add_mark(db, change.task, change.marking) for change in changes)


def put_on_record(
    db: Session, assessment: Assessment, looked_at: int, stored: int, author: str, why: str
) -> None:
    text = f"{assessment.title}: regraded {looked_at:,} answers, and changed {stored:,}."
    record(db, assessment.course_id, author, text, why)
