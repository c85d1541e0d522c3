"""Starting an assessment, and ending it when the time is up."""

import random
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select, update
from sqlalchemy.orm import Session

from app.assessments import variants
from app.assessments.schedule import Terms, schedule_of
from app.assessments.seats import is_on_paper
from app.attempts.drafts import GRACE, MAX_TRIES, Contended
from app.attempts.issuing import start as start_alone
from app.attempts.submitting import hand_in
from app.models import Assessment, Attempt, Member, User, now
from app.quizzes import read_quiz
from app.refusal import Refusal


def attempts_of(db: Session, assessment: Assessment, member: Member) -> list[Attempt]:
    """Those that have been started, in order."""
    own = select(Attempt).filter_by(assessment_id=assessment.id, member_id=member.id)
    return list(db.scalars(own.where(Attempt.started_at.is_not(None)).order_by(Attempt.number)))


def next_number(made: Sequence[Any]) -> int:
    """There is a gap in the numbers where a sheet was moved to another student."""
    return int(made[-1].number) + 1 if made else 1


def obstacle(assessment: Assessment, terms: Terms, used: int, on_paper: bool) -> str:
    """Why no attempt can start now; empty if one can."""
    if on_paper:
        return "You sit this on paper."
    if not assessment.published:
        return "This is not open."
    if used >= terms.attempts:
        return "You have used every attempt." if terms.attempts > 1 else "You have sat this."
    if terms.opens_at and now() < terms.opens_at:
        return "This has not opened yet."
    return "This has closed." if terms.closes_at and now() >= terms.closes_at else ""


_MADE = (
    select(Attempt.id, Attempt.number, Attempt.finished_at)
    .filter_by(assessment_id=bindparam("assessment"), member_id=bindparam("member"))
    .where(Attempt.started_at.is_not(None))
    .order_by(Attempt.number)
)
_UNEDITED = select(Assessment.id).filter_by(id=bindparam("assessment"), revision=bindparam("seen"))
_BEGIN = (
    update(Attempt)
    # On PostgreSQL this waits for an edit that is under way. SQLite has one lock for everything.
    .where(Attempt.assessment_id.in_(_UNEDITED.with_for_update(read=True)))
    .filter_by(member_id=bindparam("member"), number=bindparam("next"), started_at=None)
    .returning(Attempt.id)
)


def start(db: Session, assessment: Assessment, member: Member, number: int) -> str:
    """The id of the attempt with this number, or of the one in progress. Asking twice is safe."""
    whose = {"assessment": assessment.id, "member": member.id}
    for _ in range(MAX_TRIES):
        seen, made = assessment.revision, db.connection().execute(_MADE, whose).all()
        for attempt in made:
            if attempt.number == number or not attempt.finished_at:
                return str(attempt.id)
        terms = schedule_of(db, assessment, member.id).terms(member.id)
        on_paper = is_on_paper(db, assessment, member)
        if reason := obstacle(assessment, terms, len(made), on_paper):
            raise Refusal(reason)
        values = {
            "started_at": (started_at := now()),
            "deadline": terms.deadline(started_at, None),
            "user_id": member.user_id,
            "title": assessment.title,
            "mode": assessment.mode,
        }
        which = whose | {"seen": seen, "next": next_number(made)}
        attempt_id = db.connection().scalar(_BEGIN, which | values)
        db.commit()
        if attempt_id:
            return attempt_id
        db.expire_all()
        if assessment.revision == seen:
            variants.issue(db, assessment, member.id, next_number(made))
    raise Contended


def preview(db: Session, assessment: Assessment, user: User, ticket: str) -> str:
    """An attempt that looks like a student's and counts for nothing."""
    quiz, profile = read_quiz(assessment.quiz), variants.profile_of(assessment)
    limit = timedelta(minutes=assessment.minutes) if assessment.minutes else None
    return start_alone(db, user, quiz, ticket, profile=profile, mode="preview", limit=limit)


def hand_in_overdue(db: Session, *conditions: ColumnElement[bool], most: int | None = None) -> int:
    """Hand in the last saved answers of every attempt whose time is up, or of `most` of them."""
    overdue = select(Attempt.id).where(Attempt.finished_at.is_(None), *conditions)
    due = db.scalars(overdue.where(Attempt.deadline < now() - GRACE)).all()
    # In any order, so that processes which do this at once share the work.
    chosen = random.sample(due, len(due))[:most]
    for attempt_id in chosen:
        hand_in(db, attempt_id, by_clock=True)
    return len(chosen)


BEING_SAT = (Attempt.mode == "exam") & Attempt.finished_at.is_(None)


def exam_being_sat(db: Session, user_id: int) -> str | None:
    hand_in_overdue(db, Attempt.user_id == user_id)
    return db.scalar(select(Attempt.id).where(Attempt.user_id == user_id, BEING_SAT))
