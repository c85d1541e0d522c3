"""A course's record of changes."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.models import Change


def record(db: Session, course_id: int, author: str, text: str, reason: str = "") -> None:
    """Add a line in the caller's transaction, so that it stands or falls with the change."""
    db.add(Change(course_id=course_id, author=author, text=text, reason=reason))


def changes(db: Session, course_id: int, limit: int, skip: int) -> list[Change]:
    newest = select(Change).filter_by(course_id=course_id).order_by(Change.id.desc())
    return list(db.scalars(newest.limit(limit).offset(skip)))
