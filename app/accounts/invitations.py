"""One-time links that let an account create courses."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from app.models import Invitation, User, now
from app.refusal import Refusal

LIFETIME = timedelta(days=7)
NOT_VALID = "This link has been used, has expired or is mistyped. Ask for a new one."
_AN_INSTRUCTOR = select(User.id).where(User.is_instructor).exists()


def invite(db: Session, is_first: bool = False) -> str:
    token = secrets.token_urlsafe(18)
    db.add(Invitation(token_hash=_hash(token), is_first=is_first, expires_at=now() + LIFETIME))
    db.commit()
    return token


def invite_the_first(db: Session) -> str | None:
    """A token in place of the last start's, for as long as there is no instructor."""
    if db.scalar(select(_AN_INSTRUCTOR)):
        return None
    db.execute(delete(Invitation).where(Invitation.is_first))
    return invite(db, is_first=True)


def is_valid(db: Session, token: str) -> bool:
    return db.scalar(select(Invitation.token_hash).where(_valid(token))) is not None


def accept(db: Session, token: str, user: User) -> None:
    if not db.connection().execute(delete(Invitation).where(_valid(token))).rowcount:
        db.rollback()
        raise Refusal(NOT_VALID)
    user.is_instructor = True
    db.commit()


def _valid(token: str) -> ColumnElement[bool]:
    in_date = (Invitation.token_hash == _hash(token)) & (Invitation.expires_at > now())
    return in_date & ~(Invitation.is_first & _AN_INSTRUCTOR)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
