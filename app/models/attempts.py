"""Attempts. Tasks, submissions and marks are only ever added; a draft is replaced in place."""

import json
from datetime import datetime
from fractions import Fraction
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, Index, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.models.base import Base, Exact, Moment, now, part_of
from grader.question import Level

Mode = Literal["practice", "preview", "quiz", "exam", "paper"]
Progress = Literal["blank", "partial", "answered"]
Tutor = Literal["unused", "on", "off"]
Source = Literal["grader", "regrade", "override"]


class Attempt(Base):
    """An assessment's attempt may be issued ahead. Until it starts it has no user."""

    __tablename__ = "attempts"
    __table_args__ = (
        UniqueConstraint("assessment_id", "member_id", "number"),
        Index(None, "finished_at", "deadline"),
        Index(None, "assessment_id", "finished_at", "started_at"),
    )

    id: Mapped[str] = mapped_column(String(32), primary_key=True)
    user_id: Mapped[int | None] = mapped_column(part_of("users"), index=True)
    mode: Mapped[Mode] = mapped_column(String(16))
    title: Mapped[str] = mapped_column(Text)
    started_at: Mapped[datetime | None] = mapped_column(Moment)
    finished_at: Mapped[datetime | None] = mapped_column(Moment)

    assessment_id: Mapped[int | None] = mapped_column(part_of("assessments"))
    member_id: Mapped[int | None] = mapped_column(part_of("members"), index=True)
    # In practice it is above 1 only for a question that the student has had before.
    number: Mapped[int] = mapped_column(default=1)
    # The course's rules, so that "another like this" follows them too.
    profile: Mapped[str] = mapped_column(String(40), default="standard")
    overrides: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    deadline: Mapped[datetime | None] = mapped_column(Moment)
    reopened_until: Mapped[datetime | None] = mapped_column(Moment)  # the deadline is no earlier
    timed_out: Mapped[bool] = mapped_column(default=False)  # handed in by the clock
    key_seen: Mapped[bool] = mapped_column(default=False)  # its student has opened a solution

    tasks: Mapped[list["Task"]] = relationship(order_by="Task.number", lazy="raise")


class Task(Base):
    """An issued question. Lists read the short columns, so they never parse a question."""

    __tablename__ = "tasks"
    __table_args__ = (
        UniqueConstraint("attempt_id", "number"),
        # A row fills a page of the database, so lists are read from this instead.
        Index(
            "ix_tasks_short_columns", "attempt_id", "number", "title", "topic", "level", "points"
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    attempt_id: Mapped[str] = mapped_column(part_of("attempts"))
    number: Mapped[int]
    level: Mapped[Level] = mapped_column(String(16))
    title: Mapped[str] = mapped_column(Text)
    topic: Mapped[str] = mapped_column(Text)
    points: Mapped[Fraction] = mapped_column(Exact)
    question: Mapped[str] = mapped_column(Text)

    draft: Mapped["Draft"] = relationship(lazy="raise")


class Draft(Base):
    """The work on a task so far. Saving and submitting both update this row, so they take turns."""

    __tablename__ = "drafts"

    task_id: Mapped[int] = mapped_column(part_of("tasks"), primary_key=True)
    revision: Mapped[int] = mapped_column(default=0)
    closed: Mapped[bool] = mapped_column(default=False)
    flagged: Mapped[bool] = mapped_column(default=False)
    progress: Mapped[Progress] = mapped_column(String(16), default="blank")
    tutor: Mapped[Tutor] = mapped_column(String(16), default="unused")
    seconds: Mapped[int] = mapped_column(default=0)  # for which the task's page was in view
    saved_at: Mapped[datetime | None] = mapped_column(Moment)
    mark_id: Mapped[int | None] = mapped_column(ForeignKey("marks.id"), index=True)  # the newest
    work: Mapped[str] = mapped_column(Text, default="{}")


class Submission(Base):
    """The answers that were made final, from one revision of the draft."""

    __tablename__ = "submissions"
    __table_args__ = (UniqueConstraint("task_id", "revision"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    task_id: Mapped[int] = mapped_column(part_of("tasks"))
    revision: Mapped[int]
    submitted_at: Mapped[datetime] = mapped_column(Moment, default=now)
    answers: Mapped[str] = mapped_column(Text)

    @property
    def given(self) -> dict[str, Any]:
        return dict(json.loads(self.answers))


class Marking(Base):
    """A mark given to a submission. The newest one for a task counts."""

    __tablename__ = "marks"

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = mapped_column(part_of("submissions"), index=True)
    score: Mapped[Fraction] = mapped_column(Exact)  # the share of the task's points
    marked_at: Mapped[datetime] = mapped_column(Moment, default=now)
    source: Mapped[Source] = mapped_column(String(16), default="grader")
    author: Mapped[str] = mapped_column(Text, default="")
    reason: Mapped[str] = mapped_column(Text, default="")  # which the student sees
    misconceptions: Mapped[str] = mapped_column(Text, default="")  # codes, with spaces between
    detail: Mapped[str] = mapped_column(Text)  # the grader's own mark, even under an override
    # Where a regrade corrected the key: the question as it was marked.
    corrected_question: Mapped[str | None] = mapped_column(Text)

    submission: Mapped[Submission] = relationship(lazy="raise")
