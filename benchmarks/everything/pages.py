"""The GET requests. None changes what another shows, but for adding to the student's practice."""

from collections.abc import Callable, Iterator
from random import randint

from sqlalchemy import func, select

from app.accounts.invitations import invite
from app.explorer import worker
from app.explorer.forms import FORMS, MAX_SEED
from app.models import Attempt, Draft, Marking, PrintJob, Task
from app.notes.texts import notes
from benchmarks.everything import states
from benchmarks.everything.course import EXAM, ON_PAPER
from benchmarks.everything.site import Call, Entry, Site, Who

GZIP = {"Accept-Encoding": "gzip"}
# Those whose address holds no more than the course and its exam.
PLAIN: dict[Who, str] = {
    "newcomer": "operations.health accounts.sign_up accounts.sign_in joining.ask",
    "student": """home.index accounts.account own_data.download attempts.history courses.show
        sitting.front practice.index practice.progress notes.index""",
    "instructor": """home.index courses.new courses.show courses.settings courses.record
        people.index people.codes people.codes_file people.add people.staff rosters.upload
        assessments.new assessments.show assessments.save_as_file assessments.tasks
        assessments.settings own_graph.choose own_graph.edit invigilation.live marks.book
        marks.tasks marks.regrade seating.choose insight.overview exports.choose""",
}


def _page(
    endpoint: str, who: Who, prepare: Callable[[Site], Call], note: str = "", status: int = 200
) -> Entry:
    return Entry("GET", endpoint, who, prepare, note, status)


def _at(**address: object) -> Callable[[Site], Call]:
    return lambda _: Call(None, None, **address)


def _another(view: str) -> Callable[[Site], Call]:
    def prepare(_site: Site) -> Call:
        worker.run(int)  # a visitor reads the opening for longer than this process takes to start
        return Call(view=view, example="random", seed=randint(2, MAX_SEED))

    return prepare


def _open_quiz(site: Site) -> Call:
    return Call(attempt_id=states.open_quiz(site))


def _open_task(site: Site) -> Call:
    return Call(attempt_id=states.open_quiz(site), number=states.heaviest_task(site))


def _marked_task(site: Site) -> Call:
    return Call(attempt_id=site.attempt_at(EXAM), number=states.heaviest_task(site))


def _the_student(site: Site) -> Call:
    return Call(member_id=site.place.id)


def _answers(site: Site, by: str | None = None) -> Call:
    return Call(number=states.heaviest_task(site), by=by)


def _commonest_misconception(site: Site) -> Call:
    codes = select(Marking.misconceptions).join(Draft).join(Task).join(Attempt)
    shown = codes.where(Attempt.assessment_id == site.exam.id, Marking.misconceptions != "")
    commonest = shown.group_by(Marking.misconceptions).order_by(func.count().desc()).limit(1)
    return Call(code=site.db.scalars(commonest).one().split()[0])


def _the_script(site: Site) -> Call:
    return Call(assessment=ON_PAPER, script_id=states.script(site).id)


def _printed_file(site: Site) -> Call:
    job_id = site.db.scalar(select(PrintJob.id).filter_by(state="done"))
    return Call(assessment=ON_PAPER, job_id=job_id, file="sheets.pdf")


def _of_students() -> Iterator[Entry]:
    yield _page("home.index", "newcomer", _at(), "a first visit")
    yield Entry("GET", "static", "newcomer", _at(filename="css/base.css"), headers=GZIP)
    yield _page("invitations.accept", "newcomer", lambda site: Call(token=invite(site.db)))
    yield _page("joining.use", "newcomer", lambda site: Call(code=site.course.join_code))
    yield _page("tasks.show", "student", _open_task, "open")
    yield _page("tasks.show", "student", _marked_task, "marked")
    yield _page("attempts.review", "student", _open_quiz)
    yield _page("attempts.clock", "student", _open_quiz)
    yield _page("attempts.show", "student", lambda site: Call(attempt_id=site.attempt_at(EXAM)))
    yield _page("sharing.share", "student", _open_task, status=303)
    yield _page("sharing.question", "student", lambda _: Call(**states.shared_link()))
    for note in notes().values():
        yield _page("notes.show", "student", _at(topic=note.name), note.name)
    # The experiment is last, since it is solved for a while after its requests.
    for view in sorted(FORMS, key=lambda view: view == "experiment"):
        yield _page("explorer.show", "student", _at(view=view), view)
        if "random" in FORMS[view].EXAMPLES:
            yield _page("explorer.show", "student", _another(view), f"another {view}")
    largest = _at(view="experiment", depth=24, count=50, weights="1.1, 1.5, 2, 5")
    yield _page("explorer.show", "student", largest, "the largest experiment")


def _of_staff() -> Iterator[Entry]:
    for endpoint in ("people.show", "work.attempts", "invigilation.time"):
        yield _page(endpoint, "instructor", _the_student)
    yield _page("work.task", "instructor", _marked_task)
    yield _page("marks.answers", "instructor", _answers)
    yield _page("marks.answers", "instructor", lambda site: _answers(site, "score"), "by score")
    yield _page("insight.example", "instructor", _commonest_misconception)
    for endpoint in ("printing.index", "paper.index"):
        yield _page(endpoint, "instructor", _at(assessment=ON_PAPER))
    for endpoint in ("paper.enter", "paper.assign"):
        yield _page(endpoint, "instructor", _the_script)
    yield _page("printing.download", "instructor", _printed_file)
    yield _page(
        "paper.of_attempt",
        "instructor",
        lambda site: Call(assessment=ON_PAPER, attempt_id=site.attempt_at(ON_PAPER)),
        status=303,
    )


PAGES = [
    *(_page(endpoint, who, _at()) for who, plain in PLAIN.items() for endpoint in plain.split()),
    *_of_students(),
    *_of_staff(),
]
