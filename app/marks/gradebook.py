"""Each student's result in an assessment."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Self

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.assessments.sitting import hand_in_overdue
from app.attempts.drafts import has_passed
from app.attempts.outlines import Outline, outlines
from app.courses.members import students
from app.models import Assessment, Attempt, Member, RegradeJob
from app.models.courses import Counts
from app.quizzes import read_quiz
from generators.catalog import find_kind

# After a deadline a whole class is overdue. Housekeeping marks it, and no page waits for that.
MOST_HANDED_IN = 5


@dataclass(frozen=True)
class Column:
    """One task of the assessment."""

    number: int
    kind: str
    title: str
    topic: str
    points: Fraction  # 0 if it is dropped
    ruling: str


@dataclass(frozen=True)
class Row:
    member: Member
    attempts: Sequence[Outline]  # in order, finished or not
    counted: Outline | None  # the finished one that counts

    @classmethod
    def of(cls, member: Member, attempts: Iterable[Outline], counts: Counts) -> Self:
        in_order = sorted(attempts, key=attrgetter("number"))
        return cls(member, in_order, counted(in_order, counts))

    @property
    def in_progress(self) -> Outline | None:
        return next((attempt for attempt in self.attempts if not attempt.finished_at), None)

    @property
    def is_being_marked(self) -> bool:
        return any(not each.finished_at and has_passed(each.deadline) for each in self.attempts)


@dataclass(frozen=True)
class Gradebook:
    assessment: Assessment
    columns: list[Column]
    rows: list[Row]  # by name
    is_being_regraded: bool

    @cached_property
    def possible(self) -> Fraction:
        return sum((column.points for column in self.columns), Fraction(0))

    @cached_property
    def counted(self) -> list[Outline]:
        return [row.counted for row in self.rows if row.counted]

    @cached_property
    def unsettled(self) -> str:
        """Why its marks are about to change, if they are."""
        if count := sum(row.is_being_marked for row in self.rows):
            return f"Attempts that ran out of time and are still being marked: {count:,}."
        return "A regrade has reached only part of the class." if self.is_being_regraded else ""


def gradebook(db: Session, assessment: Assessment, people: list[Member] | None = None) -> Gradebook:
    """For these people, by default every student who is not dropped."""
    conditions = [Attempt.assessment_id == assessment.id]
    if people is None:
        people = students(db, assessment.course_id)
    elif len(people) <= 500:  # far fewer than a query may name
        conditions.append(Attempt.member_id.in_([member.id for member in people]))
    hand_in_overdue(db, *conditions, most=MOST_HANDED_IN)
    # Before the marks, or a regrade that ended in between would go unnoticed.
    regrade = db.scalar(select(RegradeJob.state).filter_by(assessment_id=assessment.id))
    made = defaultdict(list)
    for attempt in outlines(db, *conditions):
        made[attempt.member_id].append(attempt)
    rows = [Row.of(member, made[member.id], assessment.counts) for member in people]
    return Gradebook(assessment, columns(assessment), rows, regrade == "applying")


def counted(attempts: Sequence[Outline], counts: Counts) -> Outline | None:
    finished = [attempt for attempt in attempts if attempt.finished_at]
    if len(finished) > 1 and counts == "best":
        return max(finished, key=lambda attempt: attempt.score.earned)
    return finished[-1 if counts == "last" else 0] if finished else None


def columns(assessment: Assessment) -> list[Column]:
    found = []
    for number, task in enumerate(read_quiz(assessment.quiz).tasks, 1):
        kind = find_kind(task.kind)
        ruling = assessment.rulings.get(str(number), {}).get("ruling", "")
        points = Fraction(0) if ruling == "dropped" else task.points
        found.append(Column(number, task.kind, kind.title, kind.topic, points, ruling))
    return found
