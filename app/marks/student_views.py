"""The pages about one student's work: their attempts, and a task as they saw and answered it."""

from flask import Blueprint, abort, flash, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from app.access import allow, assessment, author, student
from app.assessments.seats import is_on_paper
from app.attempts import drafts
from app.attempts.marked import marked_task, marks_given
from app.attempts.outlines import outlines
from app.courses.members import students
from app.marks import changing
from app.marks.forms import OverrideForm
from app.marks.gradebook import gradebook
from app.models import Attempt, Member
from app.rendering.feedback import report
from app.web import db, see

pages = Blueprint("work", __name__, url_prefix="/courses/<course>/assessments/<assessment>")


@pages.get("/students/<id:member_id>")
@allow("staff")
def attempts(member_id: int) -> str:
    [row] = gradebook(db(), assessment(), [student(member_id)]).rows
    on_paper = is_on_paper(db(), assessment(), row.member)
    return render_template("marks/student.html", row=row, on_paper=on_paper)


@pages.route("/attempts/<attempt_id>/tasks/<id:number>", methods=["GET", "POST"])
@allow("staff")
def task(attempt_id: str, number: int) -> ResponseReturnValue:
    found = outlines(db(), Attempt.id == attempt_id, Attempt.assessment_id == assessment().id)
    attempt = found[0] if found and 1 <= number <= len(found[0].tasks) else abort(404)
    who = student(attempt.member_id or 0)
    shared = {"attempt": attempt, "student": who, "number": number, "next": _next(who)}
    marked = marked_task(db(), attempt_id, number)
    if not marked:
        unmarked = {each.number: each for each in drafts.open_tasks(db(), attempt_id)}
        draft = unmarked.get(number) or abort(503)  # it was handed in this instant
        return render_template(
            "marks/unmarked.html", question=draft.view, work=draft.work, **shared
        )

    form = OverrideForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            points, reason = form.typed["points"], form.reason.data
            changing.override(db(), assessment(), marked, points, author(), reason)
            flash("The mark is changed.")
            return see(url_for(".task", attempt_id=attempt_id, number=number))
    question = marked.question
    return render_template(
        "marks/marked.html",
        question=question.view(),
        report=report(question, marked.answers, marked.mark, marked.points),
        marked=marked,
        history=marks_given(db(), marked.id),
        form=form,
        **shared,
    )


def _next(current: Member) -> str | None:
    """The newest finished attempt of the next student, by name, who has one."""
    finished = select(Attempt.member_id, Attempt.id).where(Attempt.finished_at.is_not(None))
    theirs = finished.filter_by(assessment_id=assessment().id).order_by(Attempt.number)
    newest = dict(db().execute(theirs).all())
    everyone = students(db(), current.course_id, dropped_too=True)
    later = everyone[everyone.index(current) + 1 :]
    return next((newest[each.id] for each in later if each.id in newest and not each.dropped), None)
