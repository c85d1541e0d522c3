"""Forgetting a guest who has not been back."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from app.models import User, now

GUEST_LIFETIME = timedelta(days=90)
GUESTS_AT_ONCE = 100


def note_visit(db: Session, guest: User) -> None:
    if not guest.seen_at or now() - guest.seen_at > timedelta(days=1):
        with suppress(OperationalError):  # a page can be read even when nothing can be stored
            guest.seen_at = now()
            db.commit()
        db.rollback()


def expire_guests(db: Session) -> None:
    # A visit is noted only once a day.
    idle = User.username.is_(None) & (User.seen_at < now() - GUEST_LIFETIME - timedelta(days=1))
    for guest_id in db.scalars(select(User.id).where(idle).limit(GUESTS_AT_ONCE)).all():
        db.execute(delete(User).where(User.id == guest_id, idle))
        db.commit()
