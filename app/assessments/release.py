"""Whether students may see their scores and the solutions yet."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.assessments.schedule import Schedule
from app.models import Allowance, Assessment, Attempt, Course, Member, now


class Released(NamedTuple):
    scores: bool
    solutions: bool  # the questions again, with keys and the reason for each lost point


def released(db: Session, assessment: Assessment) -> Released:
    return released_of(db, [assessment])[assessment.id]


def released_of(db: Session, assessments: Sequence[Assessment]) -> dict[int, Released]:
    """By id, in the same few queries however many there are."""
    closed = [
        each
        for each in assessments
        if "closed" in (each.release_scores, each.release_solutions)
        and each.closes_at
        and max(each.closes_at, each.held_until or each.closes_at) <= now()
    ]
    over = {each.id for each in closed} - _still_being_sat(db, closed) if closed else set()
    return {each.id: _by_policy(each, each.id in over) for each in assessments}


def _by_policy(assessment: Assessment, is_over: bool) -> Released:
    if not assessment.published:  # a draft's sheets can be marked
        return Released(False, False)
    policies = (assessment.release_scores, assessment.release_solutions)
    scores, solutions = (p == "hand-in" or (p == "closed" and is_over) for p in policies)
    # A solution shows the marks, so it waits for them.
    return Released(scores, scores and solutions)


def _still_being_sat(db: Session, closed: list[Assessment]) -> set[int]:
    """The ids of those that someone is in the middle of, or has an allowance to start."""
    by_id, started = {each.id: each for each in closed}, Attempt.started_at.is_not(None)
    used = select(func.count(Attempt.id)).where(
        started, Attempt.assessment_id == Allowance.assessment_id, Attempt.member_id == Member.id
    )
    allowed = (
        select(Allowance, Course, used.scalar_subquery())
        .join_from(Allowance, Member)
        .join(Course)
        .where(Allowance.assessment_id.in_(by_id), ~Member.dropped)
    )
    found = set()
    for own, course, count in db.execute(allowed):
        schedule = Schedule(by_id[own.assessment_id], course.zone, {own.member_id: own})
        terms = schedule.terms(own.member_id)
        if terms.closes_at and now() < terms.closes_at and count < terms.attempts:
            found.add(own.assessment_id)
    # Read last, so that an attempt which starts in between is seen by one query or the other.
    unfinished = select(Assessment.id).join(Attempt).where(started, Attempt.finished_at.is_(None))
    return found.union(db.scalars(unfinished.where(Assessment.id.in_(by_id)).distinct()))
