"""The pages about a whole class's marks: the gradebook, each task's answers, and regrading."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain

from flask import Blueprint, abort, flash, get_template_attribute, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.access import allow, assessment, author
from app.attempts.marked import marked_tasks
from app.courses.members import students
from app.forms import choices
from app.marks import changing, regrade_jobs, regrading
from app.marks.forms import RegradeForm, RulingForm
from app.marks.gradebook import Column, Gradebook, Row, columns, gradebook
from app.models import Task
from app.web import db, see

pages = Blueprint("marks", __name__, url_prefix="/courses/<course>/assessments/<assessment>")

ANSWERS_A_PAGE = 50


def _column(number: int) -> Column:
    found = columns(assessment())
    return found[number - 1] if 1 <= number <= len(found) else abort(404)


@pages.get("/gradebook")
@allow("staff")
def book() -> str:
    # A class has many times more cells than different ones.
    cell = cache(get_template_attribute("marks/cell.html", "cell"))
    return render_template(
        "marks/gradebook.html",
        book=gradebook(db(), assessment()),
        cells=lambda attempt: Markup("".join(map(cell, attempt.tasks))),
    )


@pages.get("/marking")
@allow("staff")
def tasks() -> str:
    whole = gradebook(db(), assessment())
    tallies = {column.number: Counter[str]() for column in whole.columns}
    for line, times in Counter(chain.from_iterable(a.tasks for a in whole.counted)).items():
        tallies[line.number].update(
            full=times * (line.share == 1),
            blank=times * (line.progress == "blank"),
            changed=times * (line.source != "grader"),
        )
    return render_template("marks/tasks.html", book=whole, tallies=tallies)


@pages.get("/marking/<id:number>")
@allow("staff")
def answers(number: int) -> str:
    return _answers_page(_column(number), RulingForm(ruling=_column(number).ruling or "marked"))


@pages.post("/marking/<id:number>")
@allow("instructor")
def rule(number: int) -> ResponseReturnValue:
    column, form = _column(number), RulingForm()
    if form.validate():
        with form.showing_refusals():
            changing.rule(db(), assessment(), number, form.ruling.data, author(), form.reason.data)
            flash(f"Task {number} {changing.RULINGS[form.ruling.data]}.")
            return see(url_for(".answers", number=number))
    return _answers_page(column, form)


def _answers_page(column: Column, form: RulingForm) -> str:
    whole, page = gradebook(db(), assessment()), max(request.args.get("page", 1, int), 1)
    everyone = _lowest_first(whole, column) if request.args.get("by") == "score" else whole.rows
    sat = [row for row in everyone if row.counted]
    shown = sat[(page - 1) * ANSWERS_A_PAGE : page * ANSWERS_A_PAGE]
    wanted = Task.attempt_id.in_([row.counted.id for row in shown if row.counted])
    marked = {t.attempt_id: t for t in marked_tasks(db(), wanted, Task.number == column.number)}
    return render_template(
        "marks/answers.html",
        column=column,
        form=form,
        rows=shown,
        marked=marked,
        page=page,
        last_page=-(-len(sat) // ANSWERS_A_PAGE),
    )


def _lowest_first(whole: Gradebook, column: Column) -> list[Row]:
    def share(row: Row) -> Fraction:
        return (row.counted and row.counted.tasks[column.number - 1].share) or Fraction(0)

    return sorted(whole.rows, key=share)


@pages.route("/regrade", methods=["GET", "POST"])
@allow("instructor")
def regrade() -> ResponseReturnValue:
    form = RegradeForm()
    titles = {each.number: f"{each.number}. {each.title}" for each in columns(assessment())}
    form.task.choices = choices({0: "Every task"} | titles)
    with form.showing_refusals():
        if "apply" in request.form:
            regrade_jobs.apply(db(), assessment(), request.form["apply"], author())
            return _after_applying()
        if form.validate_on_submit():
            typed = form.typed
            reason, options = typed.pop("reason") or "", regrading.Options(**typed)
            regrade_jobs.try_out(db(), assessment(), options, author(), reason)
            return see(url_for(".regrade", _anchor="latest"))
    job = regrade_jobs.latest(db(), assessment())
    if job and not form.is_submitted():
        form.process(data=job.options | {"reason": job.reason})
    is_listing = job and job.state == "tried" and job.listed
    people = students(db(), assessment().course_id, dropped_too=True) if is_listing else []
    names = {each.id: each.label for each in people}
    return render_template("marks/regrade.html", form=form, job=job, names=names)


def _after_applying() -> ResponseReturnValue:
    job = regrade_jobs.latest(db(), assessment())
    if not job or job.state != "applied":
        return see(url_for(".regrade", _anchor="latest"))
    flash(f"The regrade changed {job.changes:,} of {job.looked_at:,} marks.")
    return see(url_for(".book"))
