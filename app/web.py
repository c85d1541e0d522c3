"""What every view needs: the request's database session, its user, and safe redirects."""

import re
from urllib.parse import urlsplit

from flask import abort, current_app, g, redirect, request
from flask_login import current_user
from sqlalchemy import Connection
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


def connection() -> Connection:
    """For saving, which needs no session and is one statement.

    That commits by itself, so the write lock is not held while this thread waits its turn to run.
    """
    if "connection" not in g:
        g.connection = current_app.extensions["engine"].connect()
        g.connection.execution_options(isolation_level="AUTOCOMMIT")
    found: Connection = g.connection
    return found


def close_db(_error: BaseException | None) -> None:
    for name in ("db", "connection"):
        if opened := g.pop(name, None):
            opened.close()


def visitor() -> User | None:
    """The guest or account that this browser belongs to."""
    user = current_user._get_current_object()
    return user if isinstance(user, User) else None


def user() -> User:
    """The visitor, in a view that is refused without one."""
    return visitor() or abort(401)


def wants_json() -> bool:
    return str(request.environ.get("HTTP_ACCEPT")).startswith("application/json")


def is_over_https() -> bool:
    """The browser's own word counts too, in case a proxy is in front and not configured."""
    return request.is_secure or (request.origin or "").startswith("https://")


def is_local_address() -> bool:
    """Whether links made for this request lead nowhere from another computer."""
    return urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def see(url: str) -> Response:
    return redirect(url, 303)


def local(url: str | None, otherwise: str) -> str:
    """A destination that came with the request, if it is on this site."""
    return url if url and _LOCAL_PATH.fullmatch(url) else otherwise
