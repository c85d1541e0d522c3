"""Courses, their people and their assessments."""

from datetime import datetime
from fractions import Fraction
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import JSON, ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, Exact, Moment, now, part_of

Role = Literal["instructor", "assistant", "student"]
Counts = Literal["best", "last", "first"]
Release = Literal["hand-in", "closed", "withheld"]


class Course(Base):
    __tablename__ = "courses"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(40), unique=True)  # in addresses and commands
    title: Mapped[str] = mapped_column(Text)
    time_zone: Mapped[str] = mapped_column(String(64), default="UTC")
    profile: Mapped[str] = mapped_column(String(40), default="standard")
    overrides: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    join_code: Mapped[str | None] = mapped_column(String(16), unique=True)
    is_demo: Mapped[bool] = mapped_column(default=False)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Member(Base):
    """A place in a course. It has no account until someone claims it with its code."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("user_id", "course_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(part_of("courses"), index=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    role: Mapped[Role] = mapped_column(String(16), default="student")
    # One use claims the place or, once it is claimed, resets who signs in to it.
    code: Mapped[str | None] = mapped_column(String(16), unique=True)
    dropped: Mapped[bool] = mapped_column(default=False)
    # Joined with the course's code, so the identifiers are only what the student typed.
    self_declared: Mapped[bool] = mapped_column(default=False)

    name: Mapped[str | None] = mapped_column(Text)
    email: Mapped[str | None] = mapped_column(Text)
    student_id: Mapped[str | None] = mapped_column(Text)
    login: Mapped[str | None] = mapped_column(Text)  # the username in the LMS, not in Frontier
    section: Mapped[str | None] = mapped_column(Text)
    lms_keys: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)  # cells, as imported

    @property
    def label(self) -> str:
        return self.name or self.email or self.login or self.student_id or "Unnamed"


class Assessment(Base):
    __tablename__ = "assessments"
    __table_args__ = (UniqueConstraint("course_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(part_of("courses"))
    name: Mapped[str] = mapped_column(String(40))  # in addresses and commands
    title: Mapped[str] = mapped_column(Text)
    mode: Mapped[Literal["exam", "quiz", "paper"]] = mapped_column(String(16), default="exam")
    published: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=0)  # goes up with each edit, allowances too

    # What variants are made from. These stay as they are once a student has started.
    quiz: Mapped[str] = mapped_column(Text)  # a quiz file's text
    profile: Mapped[str] = mapped_column(String(40))
    overrides: Mapped[dict[str, Any]] = mapped_column(JSON)
    seed: Mapped[str] = mapped_column(String(64))  # secret, and replaced when any of those change

    opens_at: Mapped[datetime | None] = mapped_column(Moment)
    closes_at: Mapped[datetime | None] = mapped_column(Moment)
    minutes: Mapped[int | None]
    attempts: Mapped[int] = mapped_column(default=1)
    counts: Mapped[Counts] = mapped_column(String(16), default="best")
    release_scores: Mapped[Release] = mapped_column(String(16), default="closed")
    release_solutions: Mapped[Release] = mapped_column(String(16), default="closed")
    # After an outage, results wait for the staff to make up the time.
    held_until: Mapped[datetime | None] = mapped_column(Moment)
    # By task number: {"ruling": "dropped" or "credited", "reason": …}.
    rulings: Mapped[dict[str, dict[str, str]]] = mapped_column(JSON, default=dict)


class Allowance(Base):
    """What one student gets beyond the assessment's own times and attempts."""

    __tablename__ = "allowances"

    assessment_id: Mapped[int] = mapped_column(part_of("assessments"), primary_key=True)
    member_id: Mapped[int] = mapped_column(part_of("members"), primary_key=True)
    multiplier: Mapped[Fraction] = mapped_column(Exact, default=Fraction(1))
    minutes: Mapped[int] = mapped_column(default=0)
    days: Mapped[int] = mapped_column(default=0)  # by the calendar, on the closing time alone
    attempts: Mapped[int] = mapped_column(default=0)
    # Time that is given after the closing has passed runs from when it is given.
    open_until: Mapped[datetime | None] = mapped_column(Moment)


class Change(Base):
    """One line of a course's record of who changed what, and why. Lines are only ever added."""

    __tablename__ = "changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(part_of("courses"), index=True)
    made_at: Mapped[datetime] = mapped_column(Moment, default=now)
    author: Mapped[str] = mapped_column(Text)
    text: Mapped[str] = mapped_column(Text)
    reason: Mapped[str] = mapped_column(Text, default="")
