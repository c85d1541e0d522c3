"""The page from which an assessment is printed."""

from flask import Blueprint, Response, abort, current_app, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from app.access import allow, assessment, author, course, student
from app.assessments import seats
from app.assessments.editing import has_sheets
from app.courses.members import sections, students
from app.forms import choices
from app.models import PrintJob
from app.paper import jobs, sheets
from app.paper.forms import PrintForm
from app.paper.plan import Plan
from app.printing.order import Options
from app.web import db, see

pages = Blueprint(
    "printing", __name__, url_prefix="/courses/<course>/assessments/<assessment>/print"
)


@pages.route("", methods=["GET", "POST"])
@allow("instructor")
def index() -> ResponseReturnValue:
    asked = request.args.get("student", 0, int)
    one, form = student(asked) if 0 < asked < 2**31 else None, PrintForm()
    everyone, on_paper = students(db(), course().id), seats.on_paper(db(), assessment())
    form.section.choices = choices({"": "All"} | {name: name for name in sections(everyone)})
    if form.validate_on_submit():
        typed = form.typed
        plan = Plan(
            *(typed["kind"], typed["count"], typed["first"]),
            by_section=typed["order"] == "section",
            section=typed["section"],
            on_paper=typed["on_paper"],
        )
        options = Options(typed["paper"], typed["large_print"], typed["keys"], typed["file_each"])
        with form.showing_refusals():
            jobs.order(
                db(), assessment(), Plan(member_id=one.id) if one else plan, options, author()
            )
            return see(url_for(".index"))
    return render_template(
        "paper/print.html",
        form=form,
        one=one,
        on_paper=on_paper,
        students=len(everyone),
        jobs=jobs.jobs_of(db(), assessment()),
        cover=sheets.cover_of(db(), assessment()),
        has_sheets=has_sheets(db(), assessment()),
        days=jobs.KEPT_FOR.days,
    )


def _job(job_id: int, state: str) -> PrintJob:
    found = db().get(PrintJob, job_id)
    is_ours = found and (found.assessment_id, found.state) == (assessment().id, state)
    return found if found and is_ours else abort(404)


@pages.get("/<id:job_id>/<any('sheets.pdf', 'sheets.zip', 'keys.pdf'):file>")
@allow("instructor")
def download(job_id: int, file: str) -> ResponseReturnValue:
    size = jobs.file_size(db(), _job(job_id, "done").id, file) or abort(404)
    # The request's own session is closed by the time that the body is sent.
    pieces = jobs.read_file(Session(current_app.extensions["engine"]), job_id, file)
    response = Response(pieces, mimetype=f"application/{file.partition('.')[2]}")
    response.headers.set(
        "Content-Disposition", "attachment", filename=f"{assessment().name}-{file}"
    )
    response.content_length = size
    return response


@pages.post("/<id:job_id>/again")
@allow("instructor")
def again(job_id: int) -> ResponseReturnValue:
    jobs.run_again(db(), _job(job_id, "failed"))
    return see(url_for(".index"))


@pages.post("/discard")
@allow("instructor")
def discard() -> ResponseReturnValue:
    sheets.discard(db(), assessment(), author())
    flash("The sheets are discarded. Destroy any that you have on paper.")
    return see(url_for(".index"))
