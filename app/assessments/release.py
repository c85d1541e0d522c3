"""Whether students may see their scores and the solutions yet."""

from collections.abc import Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, select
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


_STARTED = Attempt.started_at.is_not(None)
_WANTED = Assessment.id.in_(bindparam("ids", expanding=True))
_USED = select(func.count(Attempt.id)).where(
    _STARTED, Attempt.assessment_id == Allowance.assessment_id, Attempt.member_id == Member.id
)
_GRANTED = ("assessment_id", "multiplier", "minutes", "days", "attempts", "open_until")
# However large the class, it has few different allowances.
_UNUSED_ALLOWANCES = (
    select(Course.time_zone, *(getattr(Allowance, name) for name in _GRANTED))
    .join_from(Allowance, Assessment)
    .join(Member, Member.id == Allowance.member_id)
    .join(Course, Course.id == Assessment.course_id)
    .where(_WANTED, ~Member.dropped)
    .where(_USED.scalar_subquery() < Assessment.attempts + Allowance.attempts)
    .distinct()
)
_UNFINISHED = select(Attempt.id).filter_by(assessment_id=Assessment.id, finished_at=None)
_BEING_SAT = select(Assessment.id).where(_WANTED, _UNFINISHED.where(_STARTED).exists())


def _still_being_sat(db: Session, closed: list[Assessment]) -> set[int]:
    """The ids of those that someone is in the middle of, or has an allowance to start."""
    by_id, found = {each.id: each for each in closed}, set()
    wanted = {"ids": list(by_id)}
    for zone, *granted in db.connection().execute(_UNUSED_ALLOWANCES, wanted).all():
        own = Allowance(**dict(zip(_GRANTED, granted, strict=True)))
        terms = Schedule(by_id[own.assessment_id], ZoneInfo(zone), {}).terms_with(own)
        if terms.closes_at and now() < terms.closes_at:
            found.add(own.assessment_id)
    # Read last, so that an attempt which starts in between is seen by one query or the other.
    return found.union(db.connection().scalars(_BEING_SAT, wanted))
