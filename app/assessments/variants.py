"""Each student's own questions, made from the assessment's secret seed."""

import hmac
import secrets

from sqlalchemy import Select, delete, func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.attempts.issuing import issue_tasks
from app.models import Assessment, Attempt, Course, Member, PaperSeat, now
from app.quizzes import read_quiz
from grader.solver.rules import Profile

DELETED_AT_ONCE = 20  # so that no save waits long for the lock


def profile_of(owner: Course | Assessment | Attempt) -> Profile:
    return Profile(owner.profile, owner.overrides)


def issue(db: Session, assessment: Assessment, member_id: int, number: int = 1) -> None:
    """Store a student's attempt, not yet started, unless it is there or the tasks have changed."""
    attempt_id = secrets.token_hex(12)
    seed = hmac.digest(assessment.seed.encode(), attempt_id.encode(), "sha256").hex()
    attempt = Attempt(
        id=attempt_id,
        mode=assessment.mode,
        title=assessment.title,
        assessment_id=assessment.id,
        member_id=member_id,
        number=number,
        profile=assessment.profile,
        overrides=assessment.overrides,
        tasks=issue_tasks(read_quiz(assessment.quiz), seed, profile_of(assessment)),
    )
    # A write that changes nothing takes the lock, so the tasks cannot change until the commit.
    same = (Assessment.id == assessment.id) & (Assessment.seed == assessment.seed)
    if db.connection().execute(update(Assessment).where(same).values(id=Assessment.id)).rowcount:
        db.add(attempt)
    try:
        db.commit()
    except IntegrityError:  # another process got there first
        db.rollback()


def withdraw(db: Session, assessment: Assessment) -> None:
    """Those not started are only disowned here: deleting a large class's takes seconds."""
    unstarted = update(Attempt).filter_by(assessment_id=assessment.id, started_at=None)
    db.execute(unstarted.values(assessment_id=None, member_id=None))


def clear_away(db: Session) -> bool:
    """Delete a few that were withdrawn, if there are any."""
    withdrawn = select(Attempt.id).filter_by(assessment_id=None, finished_at=None, started_at=None)
    if ids := db.scalars(withdrawn.limit(DELETED_AT_ONCE)).all():
        db.execute(delete(Attempt).where(Attempt.id.in_(ids)))
        db.commit()
    return bool(ids)


def _seat(assessment_id: object) -> Select[int]:
    return select(PaperSeat.member_id).filter_by(assessment_id=assessment_id, member_id=Member.id)


def how_many_issued(db: Session, assessment: Assessment) -> int:
    """To those who sit it online."""
    firsts = select(func.count(Attempt.id)).filter_by(assessment_id=assessment.id, number=1)
    online = ~_seat(assessment.id).exists()
    return db.scalars(firsts.join(Member).where(~Member.dropped, online)).one()


def not_yet_issued(db: Session, limit: int) -> list[tuple[Assessment, int]]:
    """Assessments still to close, each with a student who lacks a variant; the soonest first."""
    has_one = select(Attempt.id).filter_by(assessment_id=Assessment.id, member_id=Member.id)
    wanted = (
        select(Assessment, Member.id)
        .join(Member, Member.course_id == Assessment.course_id)
        .where(Assessment.published, Member.role == "student", ~Member.dropped)
        .where(Assessment.closes_at.is_(None) | (Assessment.closes_at > now()))
        .where(Assessment.mode != "paper", ~has_one.exists(), ~_seat(Assessment.id).exists())
        .order_by(Assessment.opens_at.nulls_first())
    )
    return [(assessment, member_id) for assessment, member_id in db.execute(wanted.limit(limit))]
