"""Moving deadlines: for one student by an allowance, or for all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.assessments.schedule import Schedule, Terms, schedule_of
from app.attempts.submitting import reopen
from app.courses.record import record
from app.courses.times import show_time
from app.models import Allowance, Assessment, Attempt, Member, now
from app.refusal import Refusal
from grader.numbers import rounded

NewDeadline = Callable[[Attempt], datetime | None]


@dataclass(frozen=True)
class Grant:
    """The whole of a student's allowance, which replaces what they had."""

    multiplier: Fraction = Fraction(1)
    minutes: int = 0
    days: int = 0
    attempts: int = 0


def describe(grant: Grant | Allowance) -> str:
    pieces = {
        f"{rounded(grant.multiplier)} × the time": grant.multiplier != 1,
        f"{grant.minutes} more min": grant.minutes,
        f"{grant.days} more {'day' if grant.days == 1 else 'days'}": grant.days,
        f"{grant.attempts} more {'attempt' if grant.attempts == 1 else 'attempts'}": grant.attempts,
    }
    return ", ".join(piece for piece, given in pieces.items() if given)


def lock(db: Session, assessment: Assessment) -> None:
    """Write first, so that no attempt starts or ends between what is read and what is written."""
    db.execute(
        update(Assessment).filter_by(id=assessment.id).values(revision=Assessment.revision + 1)
    )
    db.expire_all()


def allow(
    db: Session,
    assessment: Assessment,
    member: Member,
    grant: Grant,
    author: str,
    reason: str = "",
    insist: bool = False,
) -> str:
    """Give the allowance, and say what it comes to. To `insist` is to reopen any attempt.

    Time that is added after a student's has run out starts now, or it would be of no use.
    """
    lock(db, assessment)
    before = schedule_of(db, assessment, member.id).terms(member.id)
    allowance = db.merge(Allowance(assessment_id=assessment.id, member_id=member.id, **vars(grant)))
    db.flush()
    schedule = schedule_of(db, assessment, member.id)
    after = schedule.terms(member.id)
    if grant.multiplier != 1 and after.extra == timedelta(minutes=grant.minutes):
        db.rollback()
        raise Refusal("There is no time to multiply: set a time limit first, or give minutes.")
    added = after.extra - before.extra
    latest = _latest_attempts(db, assessment, member.id)
    if _unused(latest, after):
        allowance.open_until = _extended(before.closes_at, allowance.open_until, added)
    for attempt in latest:
        if _may_go_on(attempt) or insist:
            attempt.reopened_until = _extended(attempt.deadline, attempt.reopened_until, added)
            _move_all(db, [attempt], schedule.deadline)
        if insist and attempt.finished_at:
            db.rollback()
            raise Refusal("This attempt's time is over, so reopening it takes more minutes.")
    given = describe(grant) or "no extra time"
    text = f"{member.label} now has {given}. {_outcome(schedule, member, latest)}"
    record(db, assessment.course_id, author, f"{assessment.title}: {text}", reason)
    db.commit()
    return text


def _outcome(schedule: Schedule, member: Member, latest: list[Attempt]) -> str:
    terms = schedule.terms(member.id)
    is_working = any(not attempt.finished_at for attempt in latest)
    end = latest[0].deadline if is_working else terms.closes_at
    when = show_time(end, schedule.zone) if end else ""
    if not is_working and not _unused(latest, terms):
        return "Their attempt stays handed in."
    if not is_working and end and end <= now():
        return f"They still cannot start, since it closed for them on {when}. Give more days."
    return f"They can {'work' if is_working else 'sit it'}{when and f' until {when}'}."


def _may_go_on(attempt: Attempt) -> bool:
    """More time reopens what the clock handed in, unless the student has seen its solutions."""
    return not attempt.finished_at or (attempt.timed_out and not attempt.key_seen)


def _unused(latest: list[Attempt], terms: Terms) -> bool:
    """Whether the student has an attempt left to start."""
    return all(attempt.number < terms.attempts for attempt in latest)


def _extended(end: datetime | None, floor: datetime | None, added: timedelta) -> datetime | None:
    """The earliest that something which was to end at `end` may end now."""
    if end and end <= now():
        return now() + added if added > timedelta() else floor
    return floor + added if floor and floor == end else floor


def move_deadlines(db: Session, assessment: Assessment) -> str:
    """After the assessment's own times have changed. The caller holds the lock, and commits."""
    return _move_class(db, _latest_attempts(db, assessment), schedule_of(db, assessment).deadline)


def extend_everyone(
    db: Session, assessment: Assessment, added: timedelta, looking_back: timedelta, author: str
) -> str:
    """More time for all who are working or have lately run out of it, and a later closing."""
    lock(db, assessment)
    moment = now()
    affected = [
        attempt
        for attempt in _latest_attempts(db, assessment)
        if attempt.deadline
        and (attempt.deadline > moment - looking_back or not attempt.finished_at)
    ]
    if assessment.closes_at and assessment.closes_at > moment - looking_back:
        assessment.closes_at = max(assessment.closes_at, moment) + added
    elif not affected:
        db.rollback()
        raise Refusal("Nobody's time is running, or ran out that recently. Use the settings.")

    def extend(attempt: Attempt) -> datetime:
        attempt.reopened_until = max(attempt.deadline or moment, moment) + added
        return attempt.reopened_until

    reopened = _move_class(db, affected, extend)
    text = f"Everyone has {added // timedelta(minutes=1)} more min. {reopened}".strip()
    record(db, assessment.course_id, author, f"{assessment.title}: {text}")
    db.commit()
    return text


def _move_class(db: Session, attempts: list[Attempt], deadline_of: NewDeadline) -> str:
    """What became of those that the clock had handed in, as a sentence or two."""
    timed_out = [attempt for attempt in attempts if attempt.timed_out]
    _move_all(db, filter(_may_go_on, attempts), deadline_of)
    reopened = sum(not attempt.finished_at for attempt in timed_out)
    text = f"Of the attempts that ran out of time, {reopened} of {len(timed_out)} reopened."
    if seen := sum(attempt.key_seen for attempt in timed_out):
        text += f" Those whose solutions were opened stay handed in: {seen}."
    return text if timed_out else ""


def _latest_attempts(
    db: Session, assessment: Assessment, member_id: int | None = None
) -> list[Attempt]:
    query = select(Attempt).filter_by(assessment_id=assessment.id).order_by(Attempt.number)
    query = query.where(Attempt.started_at.is_not(None)).with_for_update()
    found = db.scalars(query.filter_by(member_id=member_id) if member_id else query)
    latest = {attempt.member_id: attempt for attempt in found}
    return [attempt for attempt in latest.values() if attempt.mode != "paper"]


def _move_all(db: Session, attempts: Iterable[Attempt], deadline_of: NewDeadline) -> None:
    """One that is handed in keeps its deadline, unless the new one gives it time to go on."""
    reopening = []
    for attempt in attempts:
        deadline = deadline_of(attempt)
        if not attempt.finished_at:
            attempt.deadline = deadline
        elif deadline is None or deadline > now():
            attempt.deadline = deadline
            reopening.append(attempt)
    if reopening:
        reopen(db, reopening)
