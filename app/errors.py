"""What a person sees when a request fails: what happened, and what to do next."""

from flask import Blueprint, current_app, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, ServiceUnavailable, Unauthorized

from app.attempts.drafts import Contended
from app.web import see, wants_json
from config import MAX_REQUEST_BYTES

pages = Blueprint("errors", __name__)

EXPLANATIONS = {
    400: ("That did not go through", "The page was out of date. Open it again and retry."),
    401: ("You are signed out", "Sign in again in another tab, and keep this one open."),
    404: (
        "There is nothing here",
        "The address may be mistyped, or it belongs to someone else. "
        "An attempt opens only in the account, or the guest's browser, that started it.",
    ),
    405: ("That did not go through", "This address cannot be opened in that way."),
    413: (
        "That was too much to send",
        f"A page may send at most {MAX_REQUEST_BYTES // 1_000_000} MB. "
        "Shorten what you pasted and retry. What was saved before is unchanged.",
    ),
    500: ("Something went wrong", "The fault is ours. What was saved before is unchanged."),
    503: ("The server cannot store anything just now", "Wait a moment and retry."),
}


@pages.app_errorhandler(HTTPException)
def explain(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, advice = EXPLANATIONS.get(status, (error.name, error.description))
    if wants_json():
        # Only a page of this site can read the reply, so it may have a new token to retry with.
        token = generate_csrf() if isinstance(error, CSRFError) else None
        return jsonify(message=f"{title}. {advice}", csrf_token=token), status
    if request.endpoint == "tasks.save" and status not in (404, 413):
        # The answers exist only in this request, so hand them back in a form.
        typed = [(name, v) for name, v in request.form.items(multi=True) if name != "csrf_token"]
        return render_template("resend.html", title=title, status=status, typed=typed), status
    if isinstance(error, Unauthorized):
        back = request.path if request.method == "GET" else None
        return see(url_for("accounts.sign_in", next=back))
    return render_template("error.html", title=title, advice=advice), status


@pages.app_errorhandler(Contended)
@pages.app_errorhandler(OperationalError)
def unavailable(error: Exception) -> ResponseReturnValue:
    current_app.logger.error("The database refused a request: %r", error)
    return explain(ServiceUnavailable())
