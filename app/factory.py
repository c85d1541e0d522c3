"""Putting the web app together."""

import gc
import mimetypes
from collections.abc import MutableMapping
from importlib import import_module
from typing import Any

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask.templating import Environment
from flask_wtf import CSRFProtect
from itsdangerous import URLSafeTimedSerializer
from jinja2 import StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix

from app import access, assets, rendering, web
from app.accounts.browsers import login_manager
from app.database import connect
from app.logs import start_logging
from app.operations import QuietFlask
from app.warming import warm_up
from config import MAX_REQUEST_BYTES, SIGN_IN_LIFETIME, Settings

# The modules that have `pages`.
AREAS = (
    "home",
    "errors",
    "operations",
    "accounts.data_views",
    "accounts.views",
    "accounts.invitation_views",
    "courses.views",
    "courses.joining_views",
    "courses.people_views",
    "assessments.views",
    "assessments.own_graph_views",
    "assessments.sitting_views",
    "assessments.invigilation_views",
    "marks.views",
    "marks.student_views",
    "paper.seating_views",
    "paper.printing_views",
    "paper.marking_views",
    "attempts.print_views",
    "attempts.views",
    "attempts.task_views",
    "practice.views",
    "practice.sharing_views",
    "notes.views",
    "insight.views",
    "rosters.views",
    "exports.views",
    "explorer.views",
)
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Cookies(SecureCookieSessionInterface):
    _signer: URLSafeTimedSerializer | None = None

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        self._signer = self._signer or super().get_signing_serializer(app)
        return self._signer

    def get_cookie_secure(self, app: Flask) -> bool:
        return web.is_over_https()


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which it walks at every import of a macro.
        return {**self.globals, **d} if d else self.globals


def create_app(settings: Settings | None = None) -> Flask:
    """The app, over a database that is already migrated."""
    settings = settings or Settings.from_environment()
    app = QuietFlask("app", static_url_path=assets.url_path())
    app.config.update(
        DEBUG=False,
        SECRET_KEY=settings.secret_key(),
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LIFETIME,
        SEND_FILE_MAX_AGE_DEFAULT=assets.SECONDS_FRESH,
        SESSION_COOKIE_NAME="frontier",
        SESSION_COOKIE_SAMESITE="Lax",
        # Otherwise the late reply to a save could bring back a cookie from before signing out.
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.session_interface = _Cookies()
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals["STATIC"] = app.static_url_path
    # Windows may have .js registered as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.wsgi_app = assets.compressed_before(app.wsgi_app)  # type: ignore[method-assign,assignment]

    app.extensions["engine"] = connect(settings.database_url)
    app.teardown_appcontext(web.close_db)
    CSRFProtect(app)
    login_manager.init_app(app)
    access.init_app(app)
    rendering.init_app(app)
    for area in AREAS:
        app.register_blueprint(import_module(f"app.{area}").pages)
    app.after_request(_add_headers)
    return app


def create_served_app() -> Flask:
    """The app in a process of its own, where the collector may be tuned for it."""
    start_logging()
    app = create_app()
    warm_up(app)
    gc.freeze()
    # A gradebook makes many objects and no cycles, and frequent collections would rescan them.
    gc.set_threshold(50_000)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
