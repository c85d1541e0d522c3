"""Who has started, saved and finished. No question, answer or mark is read."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.models import Assessment, Attempt, Draft, Member, Task


class Sitting(NamedTuple):
    member_id: int
    number: int
    started_at: datetime
    finished_at: datetime | None
    deadline: datetime | None
    timed_out: bool
    answered: int
    saved_at: datetime | None


def latest_sittings(db: Session, assessment: Assessment) -> dict[int, Sitting]:
    """By the student's id."""
    query = (
        select(
            *(Attempt.member_id, Attempt.number, Attempt.started_at, Attempt.finished_at),
            *(Attempt.deadline, Attempt.timed_out),
            *(func.count().filter(Draft.progress != "blank"), func.max(Draft.saved_at)),
        )
        .select_from(Attempt)
        .join(Task)
        .join(Draft)
        .where(Attempt.assessment_id == assessment.id, Attempt.started_at.is_not(None))
        .group_by(Attempt.id)
        .order_by(Attempt.number)
    )
    return {each.member_id: each for each in map(Sitting._make, db.execute(query))}


def turnout(db: Session, course_id: int) -> dict[int | None, int]:
    """How many of the course's students have handed in, by the assessment's id."""
    query = (
        select(Attempt.assessment_id, func.count(Attempt.member_id.distinct()))
        .join(Member)
        .where(Member.course_id == course_id, ~Member.dropped, Attempt.finished_at.is_not(None))
        .group_by(Attempt.assessment_id)
    )
    return dict(db.execute(query).all())
