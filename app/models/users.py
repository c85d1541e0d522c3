"""Accounts, the links that make one an instructor's, and the counts behind rate limits."""

from datetime import datetime

from sqlalchemy import String, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, Moment, now


class User(Base):
    """An account or, without a username, a guest."""

    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    # What the cookie holds. Replacing it signs every browser out.
    login_key: Mapped[str] = mapped_column(String(64), unique=True)
    username: Mapped[str | None] = mapped_column(String(254), unique=True)
    password_hash: Mapped[str | None] = mapped_column(Text)
    is_instructor: Mapped[bool] = mapped_column(default=False)  # may create courses, and invite
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)
    seen_at: Mapped[datetime | None] = mapped_column(Moment, default=now)  # of a guest, to the day

    # What Flask-Login asks of a user.
    is_active = is_authenticated = True
    is_anonymous = False

    def get_id(self) -> str:
        return self.login_key


class Invitation(Base):
    """A one-time link. Only its hash is kept."""

    __tablename__ = "invitations"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    is_first: Mapped[bool]  # printed by the server, and good only while there is no instructor
    expires_at: Mapped[datetime] = mapped_column(Moment)


class Counter(Base):
    __tablename__ = "counters"

    key: Mapped[str] = mapped_column(String(64), primary_key=True)  # a hash
    used: Mapped[int]
    expires_at: Mapped[datetime] = mapped_column(Moment, index=True)
