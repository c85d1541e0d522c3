"""Whether students may see their scores and the solutions yet."""

from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.assessments.schedule import schedule_of
from app.models import Assessment, Attempt, Member, now


class Released(NamedTuple):
    scores: bool
    solutions: bool  # the questions again, with keys and the reason for each lost point


def released(db: Session, assessment: Assessment) -> Released:
    if not assessment.published:  # a draft's sheets can be marked
        return Released(False, False)
    policies = (assessment.release_scores, assessment.release_solutions)
    is_over = "closed" in policies and nobody_can_sit(db, assessment)
    scores, solutions = (p == "hand-in" or (p == "closed" and is_over) for p in policies)
    # A solution shows the marks, so it waits for them.
    return Released(scores, scores and solutions)


def nobody_can_sit(db: Session, assessment: Assessment) -> bool:
    if not assessment.closes_at or now() < max(
        assessment.closes_at, assessment.held_until or assessment.closes_at
    ):
        return False
    started = (Attempt.assessment_id == assessment.id) & Attempt.started_at.is_not(None)
    if db.scalar(select(Attempt.id).where(started, Attempt.finished_at.is_(None)).limit(1)):
        return False
    schedule = schedule_of(db, assessment)
    terms = {member_id: schedule.terms(member_id) for member_id in schedule.allowances}
    later = [member for member, own in terms.items() if own.closes_at and now() < own.closes_at]
    used = select(func.count()).where(started, Attempt.member_id == Member.id).scalar_subquery()
    enrolled = select(Member.id, used).where(Member.id.in_(later), ~Member.dropped)
    return all(count >= terms[member].attempts for member, count in db.execute(enrolled))
