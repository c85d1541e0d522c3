"""The POST requests of staff. Those that disturb the course most come last."""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from io import BytesIO
from typing import Any

from sqlalchemy import update

from app.assessments.own_graph_views import EXAMPLE
from app.courses.catalog import create_course
from app.courses.members import invite_staff
from app.exports.exporting import FORMATS
from app.models import Attempt, Course, PrintJob, Script, Sheet, now
from app.paper import scripts, sheets
from app.paper.plan import Plan
from app.rosters.columns import Choices
from app.rosters.importing import plan_import
from app.rosters.reading import read_layout, read_roster
from benchmarks.everything import states
from benchmarks.everything.course import EXAM, ON_PAPER
from benchmarks.everything.site import Call, Entry, Site
from grader.solver.rules import COURSE_RULES

RULES = {"title": "New", "time_zone": "UTC", "profile": "standard"} | dict.fromkeys(
    COURSE_RULES, ""
)
TASKS = {"level": "medium", "kind": "astar-trace", "level_of": "", "points": "10"}
ALLOWANCE = {"multiplier": 1, "minutes": 0, "days": 0, "attempts": 1}
PRINTING = {
    "kind": "student",
    "count": 1,
    "first": 1,
    "section": "",
    "order": "name",
    "paper": "a4",
    "keys": "none",
}
WHY = {"reason": "For the benchmark."}


def _post(
    endpoint: str,
    prepare: Callable[[Site], Call],
    note: str = "",
    status: int = 303,
    once: bool = False,
) -> Entry:
    return Entry("POST", endpoint, "instructor", prepare, note, status, once)


def _of_a_draft(form: dict[str, Any]) -> Callable[[Site], Call]:
    return lambda site: Call(form, assessment=states.draft(site).name)


def _of_a_place(form: dict[str, Any]) -> Callable[[Site], Call]:
    return lambda site: Call(form, member_id=states.place(site).id)


def _export(format: str, assessment: str | None, _site: Site) -> Call:
    typed = {"format": format, "scale": "points", "step": "download"}
    return Call(typed, assessment=assessment)


def _roster_upload(site: Site) -> Call:
    return Call({"file": (BytesIO(states.roster(site)), "roster.csv")})


def _roster_import(site: Site) -> Call:
    empty = create_course(site.db, Course(name=states.name(), title="New"), site.instructor)
    file = states.roster(site)
    plan = plan_import(site.db, empty.id, read_roster(read_layout(file, Choices())))
    carried = {"content": urlsafe_b64encode(file).decode(), "file_name": "roster.csv"}
    return Call(carried | {"previewed": plan.fingerprint, "step": "import"}, course=empty.name)


def _assessment_file(site: Site) -> Call:
    return Call({"file": (BytesIO(site.exam.quiz.encode()), "exam.toml")})


def _later_closing(site: Site) -> Call:
    closes_at = (site.exam.closes_at or now()) + timedelta(minutes=1)
    kept = ("title", "mode", "minutes", "attempts", "counts", "release_scores", "release_solutions")
    same = {f"{was}{name}": getattr(site.exam, name) for name in kept for was in ("", "was-")}
    return Call(same | {"closes_at": f"{closes_at:%Y-%m-%dT%H:%M}"})


def _override(site: Site) -> Call:
    return Call({"points": 1, **WHY}, attempt_id=site.attempt_at(EXAM), number=1)


def _failed_job(site: Site) -> Call:
    its_own = site.assessment(ON_PAPER)
    job = PrintJob(assessment_id=its_own.id, plan={}, options={}, total=1, state="failed")
    site.db.add(job)
    site.db.commit()
    return Call(assessment=ON_PAPER, job_id=job.id)


def _printed_draft(site: Site) -> Call:
    draft = states.draft(site, mode="paper")
    next(sheets.copies(site.db, draft, Plan("copy")))
    return Call(assessment=draft.name)


def _sheet_code(site: Site) -> Call:
    code = site.db.get_one(Sheet, states.script(site).sheet_id).code
    return Call({"code": code}, assessment=ON_PAPER)


def _whose_sheet(site: Site) -> Call:
    typed = {"student": states.place(site).name}
    return Call(typed, assessment=ON_PAPER, sheet_code=states.unused_sheet(site).code)


def _new_script(site: Site) -> Script:
    sheet, place = states.unused_sheet(site), states.place(site)
    return scripts.script_for(site.db, site.assessment(ON_PAPER), sheet, place.id)


def _keyed_in(site: Site) -> Call:
    script = _new_script(site)
    typed = {"mark": "anyway", "seen-script": script.revision, "points-1": 1}
    return Call(typed, assessment=ON_PAPER, script_id=script.id)


def _just_timed_out(site: Site) -> Call:
    """The whole class has, so that more time reopens every attempt."""
    ended = {"deadline": now() - timedelta(minutes=5), "timed_out": True}
    site.db.execute(update(Attempt).filter_by(assessment_id=site.exam.id).values(ended))
    return Call({"minutes": 10, "looking_back": 60})


STAFF_ACTIONS = [
    # Blackboard's file needs that system's own download, and is otherwise made like the others.
    *(
        _post(
            "exports.choose",
            partial(_export, format, only),
            f"{format}, {what}",
            status=200,
            once=not only,
        )
        for format in FORMATS
        if format != "blackboard"
        for what, only in (("one exam", EXAM), ("the whole course", None))
    ),
    _post("rosters.upload", _roster_upload, "preview", status=200),
    _post("rosters.upload", _roster_import, "import", once=True),
    _post("work.task", _override, "override"),
    _post("marks.rule", lambda _: Call({"ruling": "credited", **WHY}, number=1)),
    _post("marks.regrade", lambda _: Call({"task": 0}), "its first steps"),
    _post("invigilation.time", lambda s: Call(ALLOWANCE, member_id=s.place.id)),
    _post("invitations.create", lambda _: Call(), status=200),
    _post("courses.new", lambda _: Call(RULES | {"name": states.name()})),
    _post("courses.settings", lambda _: Call(RULES | {"title": states.name()})),
    _post("people.course_code", lambda _: Call({"wish": "new"})),
    _post("people.add", lambda _: Call({"name": states.name(), "student_id": states.name()})),
    _post(
        "people.edit",
        lambda s: Call({"name": "Renamed", "login": states.name()}, member_id=states.place(s).id),
    ),
    _post("people.issue_code", _of_a_place({})),
    _post("people.drop", _of_a_place({"wish": "drop"})),
    _post("people.staff", lambda _: Call({"name": states.name(), "role": "assistant"})),
    _post(
        "people.remove_staff",
        lambda s: Call(
            member_id=invite_staff(s.db, s.course.id, states.name(), "assistant", "").id
        ),
    ),
    _post(
        "assessments.new",
        lambda _: Call({"title": states.name(), "mode": "exam", "source": "informed-search"}),
    ),
    _post("assessments.load", _assessment_file),
    _post("assessments.preview", lambda _: Call()),
    _post("assessments.publish", _of_a_draft({"wish": "publish"})),
    _post("assessments.close", lambda s: Call(assessment=states.open_assessment(s).name)),
    _post("assessments.settings", _later_closing, "a later closing"),
    _post("own_graph.edit", _of_a_draft({"graph": EXAMPLE, "points": 10}), status=200),
    _post("printing.index", lambda _: Call(PRINTING, assessment=ON_PAPER)),
    _post("seating.choose", _of_a_draft({"sections": "Section A"}), "a section"),
    _post("assessments.release", lambda _: Call()),
    _post("printing.again", _failed_job),
    _post("printing.discard", _printed_draft, "one sheet"),
    _post("paper.index", _sheet_code),
    _post("paper.assign", _whose_sheet),
    _post("paper.enter", _keyed_in),
    _post("paper.remove", lambda s: Call(assessment=ON_PAPER, script_id=_new_script(s).id)),
    _post(
        "assessments.tasks",
        lambda s: Call(TASKS, assessment=states.issued_to_all(s).name),
        "issued to all",
        once=True,
    ),
    _post(
        "assessments.delete",
        lambda s: Call(assessment=states.issued_to_all(s).name),
        "issued to all",
        once=True,
    ),
    _post("invigilation.extend", _just_timed_out, "reopening all", once=True),
]
