"""The limits on guessing and on creating, and whom each is counted against.

A whole class may share one address, so no limit by address applies to signing in, or to anyone
who is in a course.
"""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from flask import after_this_request, current_app, request, session
from sqlalchemy import select
from werkzeug import Response

from app import limits
from app.limits import Budget, Limit
from app.models import Member, User
from app.refusal import Refusal
from app.web import db, is_over_https, visitor
from config import SIGN_IN_LIFETIME

_OTHER_WAYS = "A reset code from your course's staff works at once."
WRONG_PASSWORDS = Limit("wrong passwords in one browser", 10, 15, _OTHER_WAYS)
WRONG_PASSWORDS_OF_STRANGERS = Limit(
    "wrong passwords for one account",
    50,
    15,
    f"A browser that you have signed in from before still works. {_OTHER_WAYS}",
)
WRONG_CODES = Limit("wrong codes of one account", 20, 15, "Check the code with the staff.")
WRONG_CODES_OF_STRANGERS = Limit(
    "wrong codes from one address", 200, 15, "Or sign in or sign up first, and enter the code then."
)
TASKS_OF_A_GUEST = Limit("tasks of a guest", 1_000, 24 * 60, "Or create an account, to go on now.")
TASKS_OF_AN_ACCOUNT = Limit("tasks of an account", 5_000, 24 * 60, "Exams are not affected.")
TASKS_OF_AN_ADDRESS = Limit("tasks from one address", 100_000, 24 * 60, "Courses are not affected.")

FAMILIAR, MOST_FAMILIAR = "frontier-familiar", 20


def _browser() -> str:
    """Settled by the first form that it was shown, so that counting rewrites no cookie."""
    return str(session.get("csrf_token") or secrets.token_hex())


def _sign(device: str, username: str) -> str:
    """Proof of having signed in on this device once, which does not tell who."""
    secret = str(current_app.secret_key).encode()
    return hmac.digest(secret, f"familiar {device} {username}".encode(), "sha256")[:12].hex()


def _familiar_cookie() -> list[str]:
    """The device's name, then a sign for each account."""
    pieces = request.cookies.get(FAMILIAR, "").split(".")
    return [piece for piece in pieces if piece.isascii() and piece.isalnum()] or [
        secrets.token_hex(8)
    ]


def become_familiar(username: str) -> None:
    device, *signs = _familiar_cookie()
    value = ".".join([*dict.fromkeys([device, _sign(device, username), *signs])][:MOST_FAMILIAR])

    @after_this_request
    def keep(response: Response) -> Response:
        response.set_cookie(
            FAMILIAR, value, SIGN_IN_LIFETIME, secure=is_over_https(), httponly=True
        )
        return response


def password_budgets(username: str) -> list[Budget]:
    """Guesses made elsewhere never count against a browser that the account's owner has used."""
    device, *signs = _familiar_cookie()
    if _sign(device, username) in signs:
        return [WRONG_PASSWORDS.of(username, device)]
    return [WRONG_PASSWORDS.of(username, _browser()), WRONG_PASSWORDS_OF_STRANGERS.of(username)]


@contextmanager
def guessing_a_code() -> Iterator[None]:
    who = visitor()
    if who and who.username:
        budgets = [WRONG_CODES.of(who.id)]
    else:
        budgets = [WRONG_CODES.of(_browser()), WRONG_CODES_OF_STRANGERS.of(request.remote_addr)]
    limits.check(db(), budgets)
    try:
        yield
    except Refusal:
        limits.spend(db(), budgets)
        raise


def count_new_tasks(who: User | None, tasks: int) -> None:
    """For practice and its PDFs, which anyone may ask for."""
    if who and who.username:
        budgets = [TASKS_OF_AN_ACCOUNT.of(who.id)]
    else:
        budgets = [TASKS_OF_A_GUEST.of(_browser())]
    if not (who and db().scalar(select(Member.id).filter_by(user_id=who.id).limit(1))):
        budgets.append(TASKS_OF_AN_ADDRESS.of(request.remote_addr))
    limits.check(db(), budgets)
    limits.spend(db(), budgets, tasks)
