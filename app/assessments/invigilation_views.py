"""Watching an assessment being sat, and giving extra time."""

from datetime import timedelta

from flask import Blueprint, flash, render_template, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, assessment, author, course, student
from app.assessments import extra_time, seats, sitting
from app.assessments.forms import AllowanceForm, EveryoneForm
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
    return _live_page(EveryoneForm())


@pages.post("/live")
@allow("instructor")
def extend() -> ResponseReturnValue:
    form = EveryoneForm()
    if not form.validate():
        return _live_page(form)
    added, back = (timedelta(minutes=field.data) for field in (form.minutes, form.looking_back))
    flash(extra_time.extend_everyone(db(), assessment(), added, back, author()))
    return see(url_for(".live"))


def _live_page(form: EveryoneForm) -> str:
    allowances = schedule_of(db(), assessment()).allowances
    sittings = latest_sittings(db(), assessment())
    working = {key for key, each in sittings.items() if not each.finished_at}
    everyone = students(db(), course().id, dropped_too=True)
    shown = [each for each in everyone if not each.dropped or each.id in working]
    return render_template(
        "assessments/live.html",
        form=form,
        students=shown,
        sittings=sittings,
        started=sum(each.id in sittings for each in shown),
        working=len(working),
        on_paper=seats.on_paper(db(), assessment()) - sittings.keys(),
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
            flash(extra_time.allow(db(), assessment(), who, grant, author(), reason, reopen))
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
