"""Pages about whole attempts: starting, reviewing, handing in, the result and the history."""

from datetime import datetime, timedelta

from flask import Blueprint, abort, jsonify, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import bindparam, select

from app.access import allow, refuse_during_an_exam
from app.attempts import drafts, issuing, outlines, submitting
from app.attempts.loose_ends import loose_ends
from app.attempts.outlines import Outline
from app.attempts.own import as_released, own_outline
from app.attempts.starting import begin_quiz
from app.models import Assessment, Attempt, Course, now
from app.practice.rules import rules_in_use
from app.quizzes import built_in_quizzes
from app.web import db, see, user, visitor

pages = Blueprint("attempts", __name__)
pages.add_app_template_global(issuing.new_ticket)

ATTEMPTS_A_PAGE = 25
PATIENCE = timedelta(minutes=1)
_CLOCK = select(Attempt.deadline, Attempt.finished_at).filter_by(
    id=bindparam("id"), user_id=bindparam("user_id")
)


@pages.app_template_global()
def seconds_until(moment: datetime) -> float:
    return max((moment - now()).total_seconds(), 0)


@pages.post("/quizzes/<name>/start")
@allow("anyone")
def start(name: str) -> ResponseReturnValue:
    return begin_quiz(built_in_quizzes().get(name) or abort(404), rules_in_use())


@pages.get("/attempts/<attempt_id>")
@allow("visitor")
def show(attempt_id: str) -> ResponseReturnValue:
    """The result or, until there is one, the place to go on from."""
    attempt = own_outline(attempt_id)
    if attempt.finished_at:
        return _result(attempt)
    if attempt.to_do:
        return see(url_for("tasks.show", attempt_id=attempt_id, number=attempt.to_do[0].number))
    return see(url_for(".review", attempt_id=attempt_id))


def _result(attempt: Outline) -> str:
    set_as = db().get(Assessment, attempt.assessment_id) if attempt.assessment_id else None
    return render_template(
        "attempts/result.html" if attempt.shows_scores else "attempts/handed_in.html",
        attempt=attempt,
        assessment=set_as,
        an_hour=timedelta(hours=1),
        course=set_as and db().get(Course, set_as.course_id),
    )


@pages.get("/attempts/<attempt_id>/clock")
@allow("visitor")
def clock(attempt_id: str) -> ResponseReturnValue:
    """A whole hall asks at the deadline, so handing in is left to housekeeping if it is alive."""
    wanted = {"id": attempt_id, "user_id": user().id}
    deadline, finished_at = db().connection().execute(_CLOCK, wanted).first() or abort(404)
    if deadline and not finished_at and now() > deadline + PATIENCE:
        finished_at = own_outline(attempt_id).finished_at
    return jsonify(seconds=deadline and seconds_until(deadline), finished=bool(finished_at))


@pages.get("/attempts/<attempt_id>/review")
@allow("visitor")
def review(attempt_id: str) -> ResponseReturnValue:
    attempt = own_outline(attempt_id)
    if attempt.finished_at:
        return see(url_for(".show", attempt_id=attempt_id))
    doubts = {task.number: loose_ends(task) for task in drafts.open_tasks(db(), attempt_id)}
    return render_template("attempts/review.html", attempt=attempt, loose_ends=doubts)


@pages.post("/attempts/<attempt_id>/hand-in")
@allow("visitor")
def hand_in(attempt_id: str) -> ResponseReturnValue:
    submitting.hand_in(db(), own_outline(attempt_id).id)
    return see(url_for(".show", attempt_id=attempt_id))


@pages.get("/history", defaults={"page": 1})
@pages.get("/history/<int(min=1, max=100000):page>")
@allow("anyone")
def history(page: int) -> str:
    refuse_during_an_exam()
    skip, who = (page - 1) * ATTEMPTS_A_PAGE, visitor()
    found = outlines.history(db(), who.id, ATTEMPTS_A_PAGE + 1, skip) if who else []
    return render_template(
        "attempts/history.html",
        attempts=as_released(found[:ATTEMPTS_A_PAGE]),
        page=page,
        has_older=len(found) > ATTEMPTS_A_PAGE,
    )
