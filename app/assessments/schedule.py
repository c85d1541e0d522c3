"""When a student may sit an assessment, and for how long."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.courses.times import days_later
from app.models import Allowance, Assessment, Attempt, Course

NO_ALLOWANCE = Allowance(multiplier=Fraction(1), minutes=0, days=0, attempts=0)


@dataclass(frozen=True)
class Terms:
    """One student's times and attempts, with their allowance counted in."""

    opens_at: datetime | None
    closes_at: datetime | None
    limit: timedelta | None
    extra: timedelta
    attempts: int

    def deadline(self, started_at: datetime, reopened_until: datetime | None) -> datetime | None:
        ends = filter(None, (self.closes_at, started_at + self.limit if self.limit else None))
        due = min(ends, default=None)
        return max(due, reopened_until) if due and reopened_until else due


@dataclass(frozen=True)
class Schedule:
    assessment: Assessment
    zone: ZoneInfo
    allowances: dict[int, Allowance]

    def terms(self, member_id: int | None) -> Terms:
        return self.terms_with(self.allowances.get(member_id or 0, NO_ALLOWANCE))

    def terms_with(self, own: Allowance) -> Terms:
        set_for_all = self.assessment
        opens, closes = set_for_all.opens_at, set_for_all.closes_at
        limit = timedelta(minutes=set_for_all.minutes) if set_for_all.minutes else None
        # Without a time limit, the time that everyone has is from opening to closing.
        usual = limit or (closes - opens if opens and closes else timedelta())
        scaled = round(int(usual.total_seconds()) * (own.multiplier - 1))
        extra = timedelta(seconds=scaled, minutes=own.minutes)
        if closes:
            closes = days_later(closes, own.days, self.zone) + extra
            closes = max(closes, own.open_until or closes)
        attempts = set_for_all.attempts + own.attempts
        return Terms(opens, closes, limit and limit + extra, extra, attempts)

    def deadline(self, attempt: Attempt) -> datetime | None:
        terms = self.terms(attempt.member_id)
        return attempt.started_at and terms.deadline(attempt.started_at, attempt.reopened_until)


_ALL = select(Allowance).filter_by(assessment_id=bindparam("assessment"))
_ONE = _ALL.filter_by(member_id=bindparam("member"))


def schedule_of(db: Session, assessment: Assessment, member_id: int | None = None) -> Schedule:
    """For the whole class or, which is less to read, for one student."""
    whose = {"assessment": assessment.id, "member": member_id}
    found = db.scalars(_ONE if member_id else _ALL, whose)
    zone = db.get_one(Course, assessment.course_id).zone
    return Schedule(assessment, zone, {allowance.member_id: allowance for allowance in found})
