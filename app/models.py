"""The tables. Tasks, submissions and marks are only ever added; a draft is replaced in place."""

from datetime import UTC, datetime
from fractions import Fraction
from typing import Literal

from sqlalchemy import (
    DateTime,
    Dialect,
    ForeignKey,
    MetaData,
    String,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from grader.question import Level

Mode = Literal["practice"]
Progress = Literal["blank", "partial", "answered"]
Tutor = Literal["unused", "on", "off"]


def now() -> datetime:
    return datetime.now(UTC)


class Exact(TypeDecorator[Fraction]):
    """A fraction as text ("13/3"), so that no database rounds it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Fraction | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Fraction | None:
        return None if value is None else Fraction(value)


class Moment(TypeDecorator[datetime]):
    """A time in UTC, stored without its zone because SQLite has none."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # A migration can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class User(Base):
    """An account or, without a username, a guest."""

    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    # What the cookie holds. Replacing it signs every browser out.
    login_key: Mapped[str] = mapped_column(String(64), unique=True)
    username: Mapped[str | None] = mapped_column(String(254), unique=True)
    password_hash: Mapped[str | None] = mapped_column(Text)
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)

    # What Flask-Login asks of a user.
    is_active = is_authenticated = True
    is_anonymous = False

    def get_id(self) -> str:
        return self.login_key


class Attempt(Base):
    __tablename__ = "attempts"

    id: Mapped[str] = mapped_column(String(32), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    mode: Mapped[Mode] = mapped_column(String(16))
    title: Mapped[str] = mapped_column(Text)
    started_at: Mapped[datetime] = mapped_column(Moment, default=now)
    finished_at: Mapped[datetime | None] = mapped_column(Moment)

    tasks: Mapped[list["Task"]] = relationship(order_by="Task.number", lazy="raise")


class Task(Base):
    """An issued question. Lists read the short columns, so they never parse a question."""

    __tablename__ = "tasks"
    __table_args__ = (UniqueConstraint("attempt_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    attempt_id: Mapped[str] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"))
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

    task_id: Mapped[int] = mapped_column(
        ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
    )
    revision: Mapped[int] = mapped_column(default=0)
    closed: Mapped[bool] = mapped_column(default=False)
    flagged: Mapped[bool] = mapped_column(default=False)
    progress: Mapped[Progress] = mapped_column(String(16), default="blank")
    tutor: Mapped[Tutor] = mapped_column(String(16), default="unused")
    work: Mapped[str] = mapped_column(Text, default="{}")


class Submission(Base):
    """The answers that were made final, from one revision of the draft."""

    __tablename__ = "submissions"
    __table_args__ = (UniqueConstraint("task_id", "revision"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    task_id: Mapped[int] = mapped_column(ForeignKey("tasks.id", ondelete="CASCADE"))
    revision: Mapped[int]
    submitted_at: Mapped[datetime] = mapped_column(Moment, default=now)
    answers: Mapped[str] = mapped_column(Text)


class Marking(Base):
    """A mark given to a submission. The newest one for a task counts."""

    __tablename__ = "marks"

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), index=True
    )
    score: Mapped[Fraction] = mapped_column(Exact)  # the share of the task's points
    marked_at: Mapped[datetime] = mapped_column(Moment, default=now)
    detail: Mapped[str] = mapped_column(Text)

    submission: Mapped[Submission] = relationship(lazy="raise")
