"""A regrade that was asked for on a page, and how far it has got."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, Moment, now, part_of

RegradeState = Literal["trying", "tried", "applying", "applied", "failed"]


class RegradeJob(Base):
    """A dry run, or the applying of one. An assessment keeps only its latest."""

    __tablename__ = "regrade_jobs"

    id: Mapped[str] = mapped_column(String(32), primary_key=True)  # random, so never used again
    assessment_id: Mapped[int] = mapped_column(part_of("assessments"), unique=True)
    state: Mapped[RegradeState] = mapped_column(String(16))
    options: Mapped[dict[str, Any]] = mapped_column(JSON)
    author: Mapped[str] = mapped_column(Text)
    reason: Mapped[str] = mapped_column(Text)
    asked_at: Mapped[datetime] = mapped_column(Moment, default=now)  # of the dry run

    # Attempts are taken in the order of their ids.
    last_attempt_id: Mapped[str] = mapped_column(String(32), default="")
    attempts_done: Mapped[int] = mapped_column(default=0)
    attempts: Mapped[int]

    looked_at: Mapped[int] = mapped_column(default=0)
    reworded: Mapped[int] = mapped_column(default=0)
    differences: Mapped[int] = mapped_column(default=0)
    changes: Mapped[int] = mapped_column(default=0)  # that would be made, or that were
    # The first of the differences.
    listed: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
