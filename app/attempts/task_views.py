"""The page of one task. Every button on it posts the answers first, so none needs JavaScript."""

from functools import partial

from flask import Blueprint, abort, flash, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow
from app.assessments.variants import profile_of
from app.attempts import drafts, issuing, submitting, tutor
from app.attempts.drafts import IssuedTask
from app.attempts.loose_ends import loose_ends
from app.attempts.marked import marked_task
from app.attempts.merging import Edit, choose, merge
from app.attempts.own import own_outline, own_task
from app.attempts.starting import begin_quiz
from app.attempts.task_form import TaskForm
from app.models import Attempt
from app.rendering.feedback import report
from app.web import connection, db, local, see, wants_json
from grader.fields import Answers

pages = Blueprint(
    "tasks", __name__, url_prefix="/attempts/<attempt_id>/tasks/<int(max=9999):number>"
)


@pages.get("")
@allow("visitor")
def show(attempt_id: str, number: int) -> ResponseReturnValue:
    task = own_task(attempt_id, number)
    if task.closed:
        return _marked_page(task)
    rows = request.args.get("rows", 0, type=int)
    return _open_page(task, TaskForm.showing(task.view, task.work, rows))


@pages.post("")
@allow("owner")
def save(attempt_id: str, number: int) -> ResponseReturnValue:
    task = own_task(attempt_id, number)
    form = TaskForm.posted(task.view, request.form)
    task = drafts.save(connection(), task, partial(merge, edit=form.edit), form.seconds)
    if wants_json():
        return _receipt(task, form)
    if task.closed:
        return _after_closing(task, form.edit)
    if form.refused:
        form.acknowledge(task.work)
        return _open_page(task, form), 422
    return _act(task, form.edit)


@pages.post("/another")
@allow("visitor")
def another(attempt_id: str, number: int) -> ResponseReturnValue:
    task = own_task(attempt_id, number)
    if not own_outline(attempt_id).shows_solutions:
        abort(404)
    return begin_quiz(issuing.another_like(task), profile_of(db().get_one(Attempt, attempt_id)))


def _url(task: IssuedTask) -> str:
    return url_for(".show", attempt_id=task.attempt_id, number=task.number)


def _lost(task: IssuedTask, edit: Edit) -> list[str]:
    """The parts that were edited on the page and are not what is stored."""
    return [part for part in edit.differing(task.work) if edit.has_changed(part)]


def _act(task: IssuedTask, edit: Edit) -> ResponseReturnValue:
    """Do what the pressed button says, now that the answers are stored."""
    pressed, here = request.form, _url(task)
    if "choose" in pressed:
        version, _, part = pressed["choose"].partition(":")
        drafts.save(connection(), task, partial(choose, part=part, version=version))
        return see(here)
    if _lost(task, edit):
        flash("This task was also changed in another tab. Choose which answer to keep.", "warning")
        return see(here)
    if "check" in pressed and task.mode == "practice":
        return _check(task, edit, confirmed=pressed["check"] == "anyway")
    if "flag" in pressed:
        drafts.set_flag(db(), task, pressed["flag"] == "on")
    if "tutor" in pressed and tutor.can_tutor(task):
        drafts.set_tutor(db(), task, pressed["tutor"] == "on")
    return see(local(pressed.get("go"), here))


def _check(task: IssuedTask, edit: Edit, confirmed: bool) -> ResponseReturnValue:
    """Only answers that the student has in front of them become final."""
    if not edit.differing(task.work):
        if loose_ends(task) and not confirmed:
            return see(f"{_url(task)}?confirm=1#confirm")
        if submitting.check(db(), task):
            return see(_url(task))
    flash("This task was changed in another tab. Look it over, then check it.", "warning")
    return see(_url(task))


def _after_closing(task: IssuedTask, edit: Edit) -> ResponseReturnValue:
    if lost := _lost(task, edit):
        return _marked_page(task, {part: edit.answers[part] for part in lost})
    return see(local(request.form.get("go"), _url(task)))


def _receipt(task: IssuedTask, form: TaskForm) -> ResponseReturnValue:
    """Tell the page's script how what it sent stands to what is stored."""
    if task.closed:
        return jsonify(state="closed"), 409
    state = "behind" if form.edit.differing(task.work) else "saved"
    form.acknowledge(task.work)
    return jsonify(
        state="refused" if form.refused else "conflict" if _lost(task, form.edit) else state,
        seen=form.seen,
        problems=form.problems(),
        progress=task.progress,
        tidy=form.tidy_traces(),
        fragments=_fragments(task, form),
    )


def _fragments(task: IssuedTask, form: TaskForm) -> dict[str, str]:
    """The pieces of the page that change as answers are saved, by the names of their places."""
    conflicts = {
        f"conflict-{part.id}": render_template("attempts/conflict.html", part=part, work=task.work)
        for part in task.view.parts
        if part.id in task.work.set_aside
    }
    if task.tutor != "on":
        return conflicts
    answers = {each.part.id: each.answer for each in form.parts}
    return conflicts | tutor.remarks(task, answers, request.values.get("ask", ""), _url(task))


def _open_page(task: IssuedTask, form: TaskForm) -> str:
    # The template gets the question's view and no way to reach its key.
    return render_template(
        "attempts/task_open.html",
        attempt=own_outline(task.attempt_id),
        number=task.number,
        question=task.view,
        seconds=task.seconds,
        form=form,
        work=task.work,
        fragments=_fragments(task, form),
        tutor=task.tutor if tutor.can_tutor(task) else None,
        loose_ends=loose_ends(task) if "confirm" in request.args else [],
    )


def _marked_page(task: IssuedTask, too_late: Answers | None = None) -> ResponseReturnValue:
    attempt, marked = own_outline(task.attempt_id), marked_task(db(), task.attempt_id, task.number)
    is_shown = attempt.shows_solutions and (
        not attempt.assessment_id or submitting.note_key_seen(db(), attempt.id)
    )
    if not marked or not is_shown:
        if too_late:
            flash("This was handed in already, so your latest changes were not saved.", "warning")
        return see(url_for("attempts.show", attempt_id=task.attempt_id))
    unmarked = {part: list(versions.values()) for part, versions in task.work.set_aside.items()}
    for part, answer in (too_late or {}).items():
        unmarked[part] = [answer]
    page = render_template(
        "attempts/task_marked.html",
        attempt=attempt,
        number=task.number,
        question=task.view,
        report=report(marked.question, marked.answers, marked.mark, task.points),
        unmarked=unmarked,
        too_late=bool(too_late),
        is_on_paper_only=marked.is_on_paper_only,
    )
    return page, 409 if too_late else 200
