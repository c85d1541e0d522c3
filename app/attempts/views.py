"""Pages about whole attempts: starting, reviewing, handing in, the result and the history."""

from typing import get_args

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.accounts.views import visitor_or_new_guest
from app.attempts import drafts, issuing, outlines, submitting
from app.attempts.loose_ends import loose_ends
from app.attempts.outlines import Outline
from app.quizzes import Quiz, built_in_quizzes
from app.web import db, see, user, visitor
from grader.question import Level

pages = Blueprint("attempts", __name__)
pages.add_app_template_global(issuing.new_ticket)

ATTEMPTS_A_PAGE = 25
LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}


def own_outline(attempt_id: str) -> Outline:
    """Someone else's attempt looks just like one that does not exist."""
    return outlines.find_outline(db(), user().id, attempt_id) or abort(404)


def begin(quiz: Quiz) -> ResponseReturnValue:
    ticket, level = request.form["ticket"], LEVELS.get(request.form.get("level", ""))
    attempt_id = issuing.start(db(), visitor_or_new_guest(), quiz, ticket, level)
    return see(url_for("tasks.show", attempt_id=attempt_id, number=1))


@pages.post("/quizzes/<name>/start")
def start(name: str) -> ResponseReturnValue:
    return begin(built_in_quizzes().get(name) or abort(404))


@pages.get("/attempts/<attempt_id>")
def show(attempt_id: str) -> ResponseReturnValue:
    """The result or, until there is one, the place to go on from."""
    attempt = own_outline(attempt_id)
    if attempt.finished_at:
        found = outlines.misconceptions(db(), attempt_id)
        return render_template("attempts/result.html", attempt=attempt, misconceptions=found)
    if attempt.to_do:
        return see(url_for("tasks.show", attempt_id=attempt_id, number=attempt.to_do[0].number))
    return see(url_for(".review", attempt_id=attempt_id))


@pages.get("/attempts/<attempt_id>/review")
def review(attempt_id: str) -> ResponseReturnValue:
    attempt = own_outline(attempt_id)
    if attempt.finished_at:
        return see(url_for(".show", attempt_id=attempt_id))
    doubts = {task.number: loose_ends(task) for task in drafts.open_tasks(db(), attempt_id)}
    return render_template("attempts/review.html", attempt=attempt, loose_ends=doubts)


@pages.post("/attempts/<attempt_id>/hand-in")
def hand_in(attempt_id: str) -> ResponseReturnValue:
    submitting.hand_in(db(), own_outline(attempt_id).id)
    return see(url_for(".show", attempt_id=attempt_id))


@pages.get("/history", defaults={"page": 1})
@pages.get("/history/<int(min=1, max=100000):page>")
def history(page: int) -> str:
    skip, who = (page - 1) * ATTEMPTS_A_PAGE, visitor()
    found = outlines.history(db(), who.id, ATTEMPTS_A_PAGE + 1, skip) if who else []
    return render_template(
        "attempts/history.html",
        attempts=found[:ATTEMPTS_A_PAGE],
        page=page,
        has_older=len(found) > ATTEMPTS_A_PAGE,
    )
