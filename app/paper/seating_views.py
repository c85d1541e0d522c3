"""The page for choosing who sits an assessment on paper."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, assessment, author, course
from app.assessments import seats
from app.courses.members import identify_each, sections, students
from app.forms import choices
from app.paper.forms import SeatsForm
from app.refusal import Refusal
from app.web import db, see

pages = Blueprint("seating", __name__, url_prefix="/courses/<course>/assessments/<assessment>")


@pages.route("/print/students", methods=["GET", "POST"])
@allow("instructor")
def choose() -> ResponseReturnValue:
    if assessment().mode == "paper":
        return see(url_for("printing.index"))
    form, everyone = SeatsForm(), students(db(), course().id)
    form.sections.choices = choices(
        {name: f"{name} ({size:,})" for name, size in sections(everyone).items()}
    )
    if form.validate_on_submit():
        with form.showing_refusals():
            lines = filter(str.strip, (form.students.data or "").splitlines())
            who = [each for each in everyone if each.section in (form.sections.data or ())]
            who += identify_each(everyone, lines)
            if not who:
                raise Refusal("Tick a section, or list some students.")
            flash(seats.move(db(), assessment(), who, "online" not in request.form, author()))
            return see(url_for(".choose"))
    on_paper = seats.on_paper(db(), assessment())
    return render_template(
        "paper/seating.html",
        form=form,
        on_paper=[each for each in everyone if each.id in on_paper],
        students=len(everyone),
    )
