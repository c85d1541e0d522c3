"""Marking from paper: finding a sheet, saying whose it is, and keying it in."""

from flask import Blueprint, abort, flash, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import ColumnElement, select

from app.access import allow, assessment, author, course, student
from app.assessments.sitting import attempts_of
from app.attempts.outlines import outlines
from app.attempts.task_form import MAX_PAGE_NAME
from app.courses import members
from app.models import Assessment, Attempt, Script, Sheet
from app.paper import scripts, sheets
from app.paper.forms import SheetCodeForm, WhoseForm
from app.paper.plan import label
from app.paper.script_form import ScriptForm
from app.web import db, local, see, wants_json
from grader.numbers import rounded

pages = Blueprint("paper", __name__, url_prefix="/courses/<course>/assessments/<assessment>/paper")
pages.add_app_template_global(label, "sheet_label")

OVERTAKEN = (
    "This sheet has been changed since you opened it. Going on here replaces that change. "
    "To see it instead, open the sheet again."
)


@pages.route("", methods=["GET", "POST"])
@allow("staff")
def index() -> ResponseReturnValue:
    form = SheetCodeForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            return _open(sheets.find_sheet(db(), course(), form.code.data))
    own = select(Sheet, Script).outerjoin(Script, Script.sheet_id == Sheet.id)
    return render_template(
        "paper/index.html",
        form=form,
        rows=db()
        .execute(own.where(Sheet.assessment_id == assessment().id).order_by(Sheet.id))
        .all(),
        names={each.id: each.label for each in members.students(db(), course().id, True)},
    )


def _open(sheet: Sheet) -> ResponseReturnValue:
    """A sheet that has strayed from another assessment's pile opens there."""
    its_own = db().get_one(Assessment, sheet.assessment_id)
    known = scripts.scripts_of(db(), sheet) if sheet.kind != "version" else []
    if member_id := known[0].member_id if known else sheet.member_id:
        script = scripts.script_for(db(), its_own, sheet, member_id)
        return see(url_for(".enter", assessment=its_own.name, script_id=script.id))
    return see(url_for(".assign", assessment=its_own.name, sheet_code=sheet.code))


def _script(condition: ColumnElement[bool]) -> tuple[Script, Sheet]:
    ours = select(Script, Sheet).join(Sheet).where(Sheet.assessment_id == assessment().id)
    script, sheet = db().execute(ours.where(condition)).first() or abort(404)
    return script, sheet


@pages.get("/attempts/<attempt_id>")
@allow("staff")
def of_attempt(attempt_id: str) -> ResponseReturnValue:
    return see(url_for(".enter", script_id=_script(Script.attempt_id == attempt_id)[0].id))


@pages.route("/sheets/<sheet_code>", methods=["GET", "POST"])
@pages.route("/<id:script_id>/student", methods=["GET", "POST"])
@allow("staff")
def assign(sheet_code: str = "", script_id: int = 0) -> ResponseReturnValue:
    script = _script(Script.id == script_id)[0] if script_id else None
    own = select(Sheet).filter_by(assessment_id=assessment().id)
    sheet = db().scalar(
        own.where(Sheet.id == script.sheet_id if script else Sheet.code == sheet_code)
    ) or abort(404)
    form, enrolled = WhoseForm(), members.students(db(), course().id)
    if form.validate_on_submit():
        with form.showing_refusals():
            who = members.identify(enrolled, form.student.data)
            script = script or scripts.script_for(db(), assessment(), sheet, who.id)
            if script.member_id != who.id:
                scripts.reassign(db(), assessment(), script, who, author())
            return see(url_for(".enter", script_id=script.id))
    listed = [members.in_full(each) for each in enrolled]
    return render_template("paper/whose.html", form=form, sheet=sheet, students=listed)


@pages.route("/<id:script_id>", methods=["GET", "POST"])
@allow("staff")
def enter(script_id: int) -> ResponseReturnValue:
    script, sheet = _script(Script.id == script_id)
    tasks = scripts.as_marked(db(), assessment(), script)
    if request.method != "POST":
        form = ScriptForm.showing(tasks, script.typed or {}, request.args.get("rows", 0, int))
        return _entry_page(script, sheet, form)

    form, sent = ScriptForm.posted(tasks, request.form), request.form
    sender = sent.get("page", "")[:MAX_PAGE_NAME], sent.get("sequence", 0, int)
    revision = scripts.keep_typed(
        db(), script, form.unmarked, sent.get("seen-script", -1, int), *sender
    )
    if wants_json():
        is_whole = not any(part.faults for entry in form.entries for part in entry.parts)
        state = "overtaken" if revision is None else "saved" if is_whole else "refused"
        seen = {} if revision is None else {"script": revision}
        return jsonify(state=state, seen=seen, problems=form.problems, fragments={})
    db().refresh(script)
    if revision is None:
        flash(OVERTAKEN, "warning")
        return _entry_page(script, sheet, form), 409
    if "mark" not in request.form:
        return see(local(request.form.get("go"), request.path))
    is_queried = form.problems and request.form["mark"] != "anyway"
    if is_queried or any(entry.is_refused for entry in form.entries):
        return _entry_page(script, sheet, form), 422

    keyed = [entry.keyed for entry in form.entries]
    scripts.mark_script(db(), assessment(), script, revision, keyed, author())
    who, score = student(script.member_id), outlines(db(), Attempt.id == script.attempt_id)[0].score
    flash(f"{who.label}: {rounded(score.earned)} of {rounded(score.possible)}.")
    return see(url_for(".index"))


@pages.post("/<id:script_id>/remove")
@allow("staff")
def remove(script_id: int) -> ResponseReturnValue:
    scripts.remove(db(), assessment(), _script(Script.id == script_id)[0], author())
    flash("It is removed, and the sheet can be keyed in afresh.")
    return see(url_for(".index"))


def _entry_page(script: Script, sheet: Sheet, form: ScriptForm) -> str:
    who = student(script.member_id)
    others = [each for each in attempts_of(db(), assessment(), who) if each.id != script.attempt_id]
    return render_template(
        "paper/enter.html",
        script=script,
        sheet=sheet,
        student=who,
        entries=form.entries,
        has_other_attempts=bool(others),
    )
