"""Which guest or account a browser belongs to."""

from flask import session
from flask_login import LoginManager, login_user

from app import guards
from app.access import load_visitor
from app.accounts import users
from app.accounts.forms import SignUpForm
from app.models import User
from app.web import db, visitor

login_manager = LoginManager()
# It ties a cookie to an address, and laptops change theirs in the middle of a quiz.
login_manager.session_protection = None
login_manager.user_loader(load_visitor)


def reserve_guest_key() -> str:
    """Settle a newcomer's key before they start, so both halves of a double click are one guest."""
    return str(session.setdefault("guest_key", users.new_login_key()))


def expect_a_start() -> None:
    """For a page with a start button."""
    if visitor() is None:
        reserve_guest_key()


def visitor_or_new_guest(tasks: int) -> User:
    """Who is about to get this many new tasks."""
    guards.count_new_tasks(visitor(), tasks)
    return visitor() or remember(users.guest_with(db(), reserve_guest_key()))


def remember(who: User) -> User:
    session.pop("guest_key", None)
    session.permanent = True
    login_user(who)
    if who.username:
        guards.become_familiar(who.username)
    return who


def account_in_use() -> User | None:
    return who if (who := visitor()) and who.username else None


def signed_up(form: SignUpForm) -> User | None:
    """The new account, signed in. If there is none, the form says why."""
    try:
        return remember(
            users.create_account(db(), form.username.data, form.password.data, visitor())
        )
    except users.UsernameTaken:
        form.username.errors.append("That username is taken. Choose another, or sign in.")
        return None
