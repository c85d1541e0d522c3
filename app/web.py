"""What every view needs: the request's database session, its user, and safe redirects."""

import re

from flask import abort, current_app, g, redirect, request
from flask_login import current_user
from sqlalchemy.orm import Session
from werkzeug import Response

from app.models import User

# One slash, then nothing that a browser would drop or read as a second one.
_LOCAL_PATH = re.compile(r"/(?!/)[\w\-./?=&%#]*", re.ASCII)


def db() -> Session:
    if "db" not in g:
        g.db = Session(current_app.extensions["engine"], expire_on_commit=False)
    session: Session = g.db
    return session


def close_db(_error: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()


def visitor() -> User | None:
    """The guest or account that this browser belongs to."""
    user = current_user._get_current_object()
    return user if isinstance(user, User) else None


def user() -> User:
    """The visitor, in a view that is refused without one."""
    return visitor() or abort(401)


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def is_over_https() -> bool:
    """The browser's own word counts too, in case a proxy is in front and not configured."""
    return request.is_secure or (request.origin or "").startswith("https://")


def see(url: str) -> Response:
    return redirect(url, 303)


def local(url: str | None, otherwise: str) -> str:
    """A destination that came with the request, if it is on this site."""
    return url if url and _LOCAL_PATH.fullmatch(url) else otherwise
