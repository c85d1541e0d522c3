"""The pages about a whole class's marks: the gradebook, each task's answers, and regrading."""

from fractions import Fraction

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, assessment, author
from app.attempts.marked import marked_tasks
from app.courses.members import students
from app.forms import choices
from app.marks import changing, regrading
from app.marks.forms import RegradeForm, RulingForm
from app.marks.gradebook import Column, Gradebook, Row, columns, gradebook
from app.models import Task
from app.web import db, see

pages = Blueprint("marks", __name__, url_prefix="/courses/<course>/assessments/<assessment>")

ANSWERS_A_PAGE = 50
DIFFERENCES_SHOWN = 500


def _column(number: int) -> Column:
    found = columns(assessment())
    return found[number - 1] if 1 <= number <= len(found) else abort(404)


@pages.get("/gradebook")
@allow("staff")
def book() -> str:
    return render_template("marks/gradebook.html", book=gradebook(db(), assessment()))


@pages.get("/marking")
@allow("staff")
def tasks() -> str:
    whole = gradebook(db(), assessment())
    lines = list(zip(*(attempt.tasks for attempt in whole.counted), strict=True))
    return render_template("marks/tasks.html", book=whole, lines=lines)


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
    form, found = RegradeForm(), None
    titles = {each.number: f"{each.number}. {each.title}" for each in columns(assessment())}
    form.task.choices = choices({0: "Every task"} | titles)
    if form.validate_on_submit():
        typed = form.typed
        reason, options = typed.pop("reason") or "", regrading.Options(**typed)
        to_do = regrading.to_regrade(db(), assessment(), options)
        found = regrading.work_out(assessment(), to_do, options)
        if "apply" in request.form:
            stored = regrading.apply(db(), assessment(), found, author(), reason)
            flash(f"The regrade changed {stored:,} of {found.looked_at:,} marks.")
            return see(url_for(".book"))
    people = students(db(), assessment().course_id, dropped_too=True) if found else []
    return render_template(
        "marks/regrade.html",
        form=form,
        found=found,
        most=DIFFERENCES_SHOWN,
        names={each.id: each.label for each in people},
    )
