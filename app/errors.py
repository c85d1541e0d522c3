"""What a person sees when a request fails: what happened, and what to do next."""

from flask import (
    Blueprint,
    current_app,
    flash,
    jsonify,
    make_response,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from sqlalchemy.exc import DataError, OperationalError
from werkzeug.exceptions import (
    HTTPException,
    NotFound,
    ServiceUnavailable,
    TooManyRequests,
    Unauthorized,
)

from app.access import SittingAnExam
from app.attempts.drafts import Contended
from app.limits import TooMany
from app.refusal import Refusal
from app.web import db, local, see, wants_json

pages = Blueprint("errors", __name__)

EXPLANATIONS = {
    400: ("That did not go through", "The page was out of date. Open it again and retry."),
    401: ("You are signed out", "Sign in again in another tab, and keep this one open."),
    403: ("This is not open to you", "Your account's role does not allow it."),
    404: (
        "There is nothing here",
        "The address may be mistyped, or it belongs to someone else. A course opens only to its "
        "members. "
        "An attempt opens only in the account, or the guest's browser, that started it.",
    ),
    405: ("That did not go through", "This address cannot be opened in that way."),
    413: (
        "That was too much to send",
        "This page may send at most {megabytes} MB. "
        "Shorten what you pasted or chose, and retry. What was saved before is unchanged.",
    ),
    429: ("That was too many for now", None),
    500: ("Something went wrong", "The fault is ours. What was saved before is unchanged."),
    503: ("The server cannot store anything just now", "Wait a moment and retry."),
}


@pages.app_errorhandler(HTTPException)
def explain(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, advice = EXPLANATIONS.get(status, (error.name, error.description))
    advice = advice or error.description
    if status == 413:
        advice = str(advice).format(megabytes=(request.max_content_length or 0) // 1_000_000)
    elif isinstance(error, SittingAnExam):
        title, advice = "You are sitting an exam", "This opens again once you have handed it in."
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
    exam = error.attempt_id if isinstance(error, SittingAnExam) else None
    return render_template("error.html", title=title, advice=advice, exam=exam), status


@pages.app_errorhandler(Refusal)
def go_back(refusal: Refusal) -> ResponseReturnValue:
    """For a button. A view with fields catches its own refusals, and so keeps what was typed."""
    db().rollback()
    flash(str(refusal), "warning")
    came_from = (request.referrer or "").removeprefix(request.host_url[:-1])
    return see(local(came_from if request.method == "POST" else None, url_for("home.index")))


@pages.app_errorhandler(TooMany)
def slow_down(error: TooMany) -> ResponseReturnValue:
    response = make_response(explain(TooManyRequests(str(error))))
    response.headers["Retry-After"] = error.seconds
    return response


@pages.app_errorhandler(DataError)
def cannot_exist(_error: DataError) -> ResponseReturnValue:
    """PostgreSQL refuses to look for text that it could not hold, such as a NUL."""
    db().rollback()
    return explain(NotFound())


@pages.app_errorhandler(Contended)
@pages.app_errorhandler(OperationalError)
def unavailable(error: Exception) -> ResponseReturnValue:
    current_app.logger.error("The database refused a request: %r", getattr(error, "orig", error))
    return explain(ServiceUnavailable())
