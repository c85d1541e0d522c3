"""A practice question's link: getting it, and opening it."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, refuse_during_an_exam
from app.accounts.browsers import expect_a_start
from app.assessments.variants import profile_of
from app.attempts.issuing import task_for
from app.attempts.own import own_task
from app.attempts.repeats import earlier_copies
from app.attempts.starting import begin_questions, points_alone
from app.models import Attempt
from app.practice.links import Link
from app.refusal import Refusal
from app.web import db, see, visitor

pages = Blueprint("sharing", __name__)
pages.before_request(refuse_during_an_exam)


@pages.get("/attempts/<attempt_id>/tasks/<int(max=9999):number>/share")
@allow("visitor")
def share(attempt_id: str, number: int) -> ResponseReturnValue:
    task = own_task(attempt_id, number)
    if task.mode != "practice":
        abort(404)
    link = Link.to(task.question, profile_of(db().get_one(Attempt, attempt_id)))
    if link is None:
        raise Refusal("That question was made by an earlier release, so it has no link.")
    return see(url_for(".question", **link.address))


@pages.route("/shared/<kind>/<level>/<key>", methods=["GET", "POST"])
@allow("anyone")
def question(kind: str, level: str, key: str) -> ResponseReturnValue:
    link = Link.read(kind, level, key, request.args) or abort(404)
    who = visitor()
    task = task_for(1, link.question, points_alone(link.question))
    copies = earlier_copies(db(), who.id, task) if who else []
    copy = copies[0] if copies else None
    own = copy and url_for("tasks.show", attempt_id=copy.attempt_id, number=copy.number)
    is_open = copy is not None and not copy.is_checked
    if request.method == "POST":
        # With a second copy, checking one would give away the other.
        if own and is_open:
            return see(own)
        return begin_questions(link.question.title, [(lambda: link.question, None)], link.profile)
    expect_a_start()
    return render_template(
        "practice/shared.html", question=link.question.view(), shared=link, own=own, is_open=is_open
    )
