"""Starting an assessment, and ending it when the time is up."""

import random
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from app.assessments import variants
from app.assessments.schedule import Terms, schedule_of
from app.attempts.drafts import GRACE, MAX_TRIES, Contended
from app.attempts.issuing import start as start_alone
from app.attempts.outlines import Outline
from app.attempts.submitting import hand_in
from app.models import Assessment, Attempt, Member, User, now
from app.quizzes import read_quiz
from app.refusal import Refusal


def attempts_of(db: Session, assessment: Assessment, member: Member) -> list[Attempt]:
    """Those that have been started, in order."""
    own = select(Attempt).filter_by(assessment_id=assessment.id, member_id=member.id)
    return list(db.scalars(own.where(Attempt.started_at.is_not(None)).order_by(Attempt.number)))


def next_number(made: Sequence[Attempt] | Sequence[Outline]) -> int:
    """There is a gap in the numbers where a sheet was moved to another student."""
    return made[-1].number + 1 if made else 1


def obstacle(assessment: Assessment, terms: Terms, used: int) -> str:
    """Why no attempt can start now; empty if one can."""
    if assessment.mode == "paper":
        return "This is sat on paper."
    if not assessment.published:
        return "This is not open."
    if used >= terms.attempts:
        return "You have used every attempt." if terms.attempts > 1 else "You have sat this."
    if terms.opens_at and now() < terms.opens_at:
        return "This has not opened yet."
    return "This has closed." if terms.closes_at and now() >= terms.closes_at else ""


def start(db: Session, assessment: Assessment, member: Member, number: int) -> str:
    """The id of the attempt with this number, or of the one in progress. Asking twice is safe."""
    for _ in range(MAX_TRIES):
        made = attempts_of(db, assessment, member)
        for attempt in made:
            if attempt.number == number or not attempt.finished_at:
                return attempt.id
        _check_may_start(db, assessment, member, len(made))
        waiting = (
            (Attempt.assessment_id == assessment.id)
            & (Attempt.member_id == member.id)
            & (Attempt.number == next_number(made))
            & Attempt.started_at.is_(None)
        )
        if attempt_id := _begin(db, assessment, member, waiting, len(made)):
            return attempt_id
        variants.issue(db, assessment, member.id, next_number(made))
        db.expire_all()
    raise Contended


def _check_may_start(db: Session, assessment: Assessment, member: Member, used: int) -> Terms:
    terms = schedule_of(db, assessment, member.id).terms(member.id)
    if reason := obstacle(assessment, terms, used):
        db.rollback()
        raise Refusal(reason)
    return terms


def _begin(
    db: Session, assessment: Assessment, member: Member, waiting: ColumnElement[bool], used: int
) -> str | None:
    started_at = now()
    # On PostgreSQL, wait for any edit of the assessment. SQLite has one lock for everything.
    db.execute(select(Assessment.id).filter_by(id=assessment.id).with_for_update(read=True))
    begin = update(Attempt).where(waiting).values(started_at=started_at, user_id=member.user_id)
    attempt_id = db.connection().scalar(begin.returning(Attempt.id))
    if attempt_id:
        # Read again under the lock, in case the times were changed a moment ago.
        db.expire_all()
        deadline = _check_may_start(db, assessment, member, used).deadline(started_at, None)
        db.execute(
            update(Attempt)
            .filter_by(id=attempt_id)
            .values(deadline=deadline, title=assessment.title, mode=assessment.mode)
        )
    db.commit()
    return attempt_id


def preview(db: Session, assessment: Assessment, user: User, ticket: str) -> str:
    """An attempt that looks like a student's and counts for nothing."""
    quiz, profile = read_quiz(assessment.quiz), variants.profile_of(assessment)
    limit = timedelta(minutes=assessment.minutes) if assessment.minutes else None
    return start_alone(db, user, quiz, ticket, profile=profile, mode="preview", limit=limit)


def hand_in_overdue(db: Session, *conditions: ColumnElement[bool]) -> int:
    """Hand in the last saved answers of every attempt whose time is up."""
    overdue = select(Attempt.id).where(Attempt.finished_at.is_(None), *conditions)
    due = db.scalars(overdue.where(Attempt.deadline < now() - GRACE)).all()
    # In any order, so that processes which do this at once share the work.
    for attempt_id in random.sample(due, len(due)):
        hand_in(db, attempt_id, by_clock=True)
    return len(due)


BEING_SAT = (Attempt.mode == "exam") & Attempt.finished_at.is_(None)


def exam_being_sat(db: Session, user_id: int) -> str | None:
    hand_in_overdue(db, Attempt.user_id == user_id)
    return db.scalar(select(Attempt.id).where(Attempt.user_id == user_id, BEING_SAT))
