"""The pages on which staff set an assessment."""

from dataclasses import replace
from io import BytesIO

from flask import Blueprint, flash, render_template, request, send_file, session, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, assessment, author, course
from app.assessments import editing, seats, sitting, task_editor, variants
from app.assessments.assessment_file import read_assessment, write_assessment
from app.assessments.forms import RELEASES, FileForm, NewForm, QuizForm, SettingsForm
from app.assessments.live import turnout
from app.assessments.release import released
from app.courses.members import head_count
from app.marks.gradebook import columns
from app.models import now
from app.quizzes import Quiz, built_in_quizzes, read_quiz
from app.web import db, see, user

pages = Blueprint("assessments", __name__, url_prefix="/courses/<course>")

ONE = "/assessments/<assessment>"


@pages.route("/new-assessment", methods=["GET", "POST"])
@allow("instructor")
def new() -> ResponseReturnValue:
    form = NewForm()
    if form.validate_on_submit():
        built_in = built_in_quizzes().get(form.source.data)
        chosen = built_in.tasks if built_in else task_editor.tasks_of([task_editor.FIRST_ROW])
        quiz = Quiz(form.title.data, chosen)
        given = {name: form[name].data for name in ("mode", "opens_at", "closes_at", "minutes")}
        with form.showing_refusals():
            made = editing.create(db(), course(), quiz, author(), given)
            return see(url_for(".show" if built_in else ".tasks", assessment=made.name))
    return render_template("assessments/new.html", form=form, file_form=FileForm(None))


@pages.post("/load-assessment")
@allow("instructor")
def load() -> ResponseReturnValue:
    form = FileForm()
    with form.showing_refusals():
        quiz, given = read_assessment(request.files["file"].read())
        made = editing.create(db(), course(), quiz, author(), given)
        return see(url_for(".show", assessment=made.name))
    return render_template("assessments/new.html", form=NewForm(None), file_form=form)


@pages.get(f"{ONE}/file")
@allow("staff")
def save_as_file() -> ResponseReturnValue:
    saved = BytesIO(write_assessment(assessment()).encode())
    return send_file(saved, "application/toml", True, f"{assessment().name}.toml")


@pages.get(f"{ONE}/overview")
@allow("staff")
def show() -> str:
    on_paper = seats.on_paper(db(), assessment())
    return render_template(
        "assessments/show.html",
        quiz=read_quiz(assessment().quiz),
        RELEASES=RELEASES,
        columns=columns(assessment()),
        has_started=editing.has_started(db(), assessment()),
        released=released(db(), assessment()),
        students=head_count(db(), course().id),
        on_paper=len(on_paper),
        awaited=len(seats.awaited(db(), assessment(), on_paper)),
        doubt=seats.doubt(db(), assessment()),
        issued=variants.how_many_issued(db(), assessment()),
        handed_in=turnout(db(), course().id).get(assessment().id, 0),
    )


@pages.route(f"{ONE}/tasks", methods=["GET", "POST"])
@allow("instructor")
def tasks() -> ResponseReturnValue:
    quiz = read_quiz(assessment().quiz)
    form = QuizForm(obj=quiz)
    rows = task_editor.posted_rows(request.form) if form.is_submitted() else None
    if form.validate_on_submit():
        with form.showing_refusals():
            chosen = task_editor.tasks_of(rows or [])
            quiz = replace(
                quiz, tasks=chosen, level=form.level.data, summary=form.summary.data or ""
            )
            editing.set_tasks(db(), assessment(), quiz, author())
            if "done" in request.form:
                flash("The tasks are saved.")
                return see(url_for(".show"))
            if "own" in request.form:
                return see(url_for("own_graph.edit", task=request.form["own"] or None))
            moved = request.form.get("up") or request.form.get("remove") or len(chosen)
            return see(url_for(".tasks", _anchor=f"task-{moved}"))
    return render_template(
        "assessments/tasks.html",
        form=form,
        quiz=quiz,
        rows=rows or task_editor.rows_of(quiz),
        kinds=task_editor.kinds_by_topic(),
        has_sheets=editing.has_sheets(db(), assessment()),
        has_started=editing.has_started(db(), assessment()),
    )


@pages.route(f"{ONE}/settings", methods=["GET", "POST"])
@allow("instructor")
def settings() -> ResponseReturnValue:
    form = SettingsForm(obj=assessment())
    if form.validate_on_submit():
        with form.showing_refusals():
            reopened = editing.change(db(), assessment(), form.edited, author())
            flash(f"The settings are saved. {reopened}")
            return see(url_for(".show"))
    has_started = editing.has_started(db(), assessment())
    return render_template("assessments/settings.html", form=form, has_started=has_started)


@pages.post(f"{ONE}/preview")
@allow("staff")
def preview() -> ResponseReturnValue:
    attempt_id = sitting.preview(db(), assessment(), user(), request.form["ticket"])
    session["previewed"] = url_for(".show")
    return see(url_for("tasks.show", attempt_id=attempt_id, number=1))


@pages.app_template_global()
def preview_exit() -> str:
    """A preview belongs to no assessment, so the browser remembers where it came from."""
    return str(session.get("previewed") or url_for("home.index"))


@pages.post(f"{ONE}/publish")
@allow("instructor")
def publish() -> ResponseReturnValue:
    editing.set_published(db(), assessment(), request.form["wish"] == "publish", author())
    return see(url_for(".show"))


@pages.post(f"{ONE}/close")
@allow("instructor")
def close() -> ResponseReturnValue:
    closes_at = min(now(), assessment().closes_at or now())
    editing.change(db(), assessment(), {"closes_at": closes_at}, author())
    flash("It is closed.")
    return see(url_for(".show"))


@pages.post(f"{ONE}/release")
@allow("instructor")
def release() -> ResponseReturnValue:
    """What was withheld still waits for the last student who can sit it."""
    withheld = [key for key in editing.RELEASE_SETTINGS if getattr(assessment(), key) == "withheld"]
    editing.change(db(), assessment(), dict.fromkeys(withheld, "closed"), author())
    is_out = released(db(), assessment()).solutions
    flash(f"The results are released{'' if is_out else ' once nobody can still be sitting it'}.")
    return see(url_for(".show"))


@pages.post(f"{ONE}/delete")
@allow("instructor")
def delete() -> ResponseReturnValue:
    editing.remove(db(), assessment(), author())
    flash(f"{assessment().title} is deleted.")
    return see(url_for("courses.show"))
