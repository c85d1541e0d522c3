"""Creating, finding and authenticating users."""

import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.models import Attempt, User
from app.refusal import Refusal

# OWASP's least setting, at which a whole class can sign in within a minute.
_hasher = PasswordHasher(memory_cost=19456, time_cost=2, parallelism=1)


MAX_USERNAME = 254  # the longest email address
USERNAME_RULE = f"Use up to {MAX_USERNAME} characters, without spaces."


class UsernameTaken(Exception):
    pass


def new_login_key() -> str:
    return secrets.token_urlsafe(24)


def new_password() -> str:
    return secrets.token_urlsafe(12)


def normal_username(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold()


def guest_with(db: Session, login_key: str) -> User:
    """The guest with this key, who is created by whichever request comes first."""
    db.add(User(login_key=login_key))
    try:
        db.commit()
    except IntegrityError:
        db.rollback()
    return db.scalars(select(User).where(User.login_key == login_key)).one()


def create_account(db: Session, username: str, password: str, guest: User | None) -> User:
    """A guest becomes the account, and so keeps their attempts."""
    user = guest or User()
    _give_password(user, password)
    user.username = normal_username(username)
    db.add(user)
    try:
        db.commit()
    except IntegrityError as error:
        db.rollback()
        raise UsernameTaken from error
    return user


def is_username(typed: str) -> bool:
    name = normal_username(typed)
    return 0 < len(name) <= MAX_USERNAME and name.isprintable() and " " not in name


def with_username(db: Session, username: str) -> User | None:
    return db.scalar(select(User).where(User.username == normal_username(username)))


def find_account(db: Session, username: str) -> User:
    if account := with_username(db, username):
        return account
    raise Refusal(f"There is no account called {username}.")


def authenticate(db: Session, username: str, password: str) -> User | None:
    user = with_username(db, username)
    return user if user and has_password(user, password) else None


def has_password(user: User, password: str) -> bool:
    try:
        return user.password_hash is not None and _hasher.verify(user.password_hash, password)
    except VerifyMismatchError:
        return False


def change_password(db: Session, user: User, password: str) -> None:
    _give_password(user, password)
    db.commit()


def _give_password(user: User, password: str) -> None:
    user.password_hash = _hasher.hash(password)
    user.login_key = new_login_key()


def absorb_guest(db: Session, guest: User, account: User) -> None:
    db.execute(update(Attempt).where(Attempt.user_id == guest.id).values(user_id=account.id))
    db.execute(delete(User).where(User.id == guest.id))
    db.commit()
