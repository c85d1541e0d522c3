"""Watching an assessment being sat, and giving extra time."""

from flask import Blueprint, flash, render_template, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, assessment, author, course, student
from app.assessments import extra_time, sitting
from app.assessments.forms import AllowanceForm
from app.assessments.live import latest_sittings
from app.assessments.release import released
from app.assessments.schedule import schedule_of
from app.courses.members import students
from app.quizzes import read_quiz
from app.web import db, see

pages = Blueprint("invigilation", __name__, url_prefix="/courses/<course>/assessments/<assessment>")


@pages.get("/live")
@allow("staff")
def live() -> str:
    allowances = schedule_of(db(), assessment()).allowances
    sittings, enrolled = latest_sittings(db(), assessment()), students(db(), course().id)
    started = [sittings[each.id] for each in enrolled if each.id in sittings]
    return render_template(
        "assessments/live.html",
        students=enrolled,
        sittings=sittings,
        started=len(started),
        finished=sum(each.finished_at is not None for each in started),
        allowances={key: extra_time.describe(each) for key, each in allowances.items()},
        tasks=len(read_quiz(assessment().quiz).tasks),
    )


@pages.route("/time/<id:member_id>", methods=["GET", "POST"])
@allow("instructor")
def time(member_id: int) -> ResponseReturnValue:
    who, schedule = student(member_id), schedule_of(db(), assessment(), member_id)
    form = AllowanceForm(obj=schedule.allowances.get(member_id))
    if form.validate_on_submit():
        typed = form.typed
        reason, reopen = typed.pop("reason") or "", typed.pop("reopen")
        with form.showing_refusals():
            grant = extra_time.Grant(**typed)
            extra_time.allow(db(), assessment(), who, grant, author(), reason, reopen)
            flash(f"{who.label} now has {extra_time.describe(grant) or 'no extra time'}.")
            return see(url_for(".live"))
    made = sitting.attempts_of(db(), assessment(), who)
    return render_template(
        "assessments/time.html",
        student=who,
        form=form,
        terms=schedule.terms(member_id),
        latest=made[-1] if made else None,
        released=released(db(), assessment()),
    )
