"""What an operator sees: the health check and the log."""

import time
from typing import Any

from flask import Blueprint, Flask, Response, current_app, g, jsonify, request
from sqlalchemy import select

from app.access import allow
from app.models import User
from app.web import db

pages = Blueprint("operations", __name__)

SLOW_SECONDS = 2


class QuietFlask(Flask):
    def log_exception(self, exc_info: Any) -> None:
        self.logger.error("%s failed", _route(), exc_info=exc_info)


def _route() -> str:
    """Without its values, since an address may hold a code."""
    return f"{request.method} {request.url_rule}"


@pages.get("/health")
@allow("anyone")
def health() -> Response:
    db().scalar(select(User.id).limit(1))
    return jsonify(status="ok")


@pages.before_app_request
def _note_the_time() -> None:
    g.began = time.monotonic()


@pages.teardown_app_request
def _log_if_slow(_error: BaseException | None) -> None:
    if "began" in g and (took := time.monotonic() - g.began) > SLOW_SECONDS:
        current_app.logger.warning("%s took %.1f s", _route(), took)
