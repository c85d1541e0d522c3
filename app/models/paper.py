"""Printed sheets, what staff key in from them, and the jobs that print them."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, LargeBinary, String
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, Moment, now, part_of

SheetKind = Literal["student", "copy", "version"]
JobState = Literal["waiting", "running", "done", "failed"]


class PaperSeat(Base):
    """A student who sits this assessment on paper, and so cannot start it online."""

    __tablename__ = "paper_seats"

    assessment_id: Mapped[int] = mapped_column(part_of("assessments"), primary_key=True)
    member_id: Mapped[int] = mapped_column(part_of("members"), primary_key=True)


class Sheet(Base):
    """One set of printed questions. Many students write on copies of one version."""

    __tablename__ = "sheets"

    id: Mapped[int] = mapped_column(primary_key=True)
    assessment_id: Mapped[int] = mapped_column(part_of("assessments"), index=True)
    code: Mapped[str] = mapped_column(String(16), unique=True)  # random, so it tells nothing
    kind: Mapped[SheetKind] = mapped_column(String(16))
    number: Mapped[int | None]  # of a copy or a version
    member_id: Mapped[int | None] = mapped_column(part_of("members"), index=True)  # printed on it
    questions: Mapped[list[str]] = mapped_column(JSON, deferred=True)


class Script(Base):
    """What one student wrote on a sheet. Marking it makes an attempt."""

    __tablename__ = "scripts"

    id: Mapped[int] = mapped_column(primary_key=True)
    sheet_id: Mapped[int] = mapped_column(part_of("sheets"), index=True)
    member_id: Mapped[int] = mapped_column(part_of("members"), index=True)
    attempt_id: Mapped[str | None] = mapped_column(part_of("attempts"), index=True)
    revision: Mapped[int] = mapped_column(
        default=0
    )  # goes up with each change to it or to its marks
    # Keyed in and not yet marked: by task, its "answers", its "points" and the "mark" it had.
    # Under "by": the page that wrote this, its request's number, and the revision that it made.
    typed: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class PrintJob(Base):
    __tablename__ = "print_jobs"

    id: Mapped[int] = mapped_column(primary_key=True)
    assessment_id: Mapped[int] = mapped_column(part_of("assessments"), index=True)
    plan: Mapped[dict[str, Any]] = mapped_column(JSON)
    options: Mapped[dict[str, Any]] = mapped_column(JSON)
    state: Mapped[JobState] = mapped_column(String(16), default="waiting")
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int]
    messages: Mapped[list[str]] = mapped_column(JSON, default=list)
    heard_at: Mapped[datetime] = mapped_column(Moment, default=now)  # its last sign of life


class PrintPiece(Base):
    """A piece of a job's file. Any server can send it, and writing it holds up no save."""

    __tablename__ = "print_pieces"

    job_id: Mapped[int] = mapped_column(part_of("print_jobs"), primary_key=True)
    file: Mapped[str] = mapped_column(String(16), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes] = mapped_column(LargeBinary)
