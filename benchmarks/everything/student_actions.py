"""The POST requests of students and newcomers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from app.accounts.invitations import invite
from app.models import Attempt
from benchmarks.everything import states
from benchmarks.everything.course import EXAM, INSTRUCTOR, PASSWORD
from benchmarks.everything.site import Call, Entry, Site, Who

QUIZ = "informed-search"
NEW_PASSWORD = {"password": PASSWORD, "again": PASSWORD}


def _post(
    endpoint: str, prepare: Callable[[Site], Call], who: Who = "student", **more: Any
) -> Entry:
    return replace(Entry("POST", endpoint, who, prepare, status=303), **more)


def _answering(site: Site, **pressed: str) -> Call:
    attempt_id, number = states.open_quiz(site), states.heaviest_task(site)
    typed = states.right_answers(site, attempt_id, number)
    return Call(typed | pressed, attempt_id=attempt_id, number=number)


def _open_quiz(site: Site) -> Call:
    return Call(attempt_id=states.open_quiz(site))


def _reviewed(site: Site) -> Call:
    own = select(Attempt.id).filter_by(user_id=site.student.id, title="Review")
    return Call(attempt_id=site.db.scalar(own.limit(1)))


def _joining(site: Site) -> Call:
    typed = {"name": states.name(), "email": f"{states.name()}@example.org"}
    return Call(typed, states.account(site), code=site.course.join_code)


STUDENT_ACTIONS = [
    _post("attempts.start", lambda _: Call(name=QUIZ), "newcomer"),
    _post("sitting.start", lambda s: Call(assessment=states.open_assessment(s).name)),
    _post("tasks.save", _answering, status=200, headers={"Accept": "application/json"}),
    _post("tasks.save", lambda s: _answering(s, check="anyway"), note="and check"),
    _post("attempts.hand_in", _open_quiz),
    _post(
        "tasks.another",
        lambda s: Call(attempt_id=s.attempt_at(EXAM), number=states.heaviest_task(s)),
    ),
    _post("practice.redo", lambda s: Call(attempt_id=states.marked_quiz(s))),
    _post("practice.start", lambda _: Call({"series": "kind:astar-trace"})),
    _post("practice.go_on", _reviewed),
    _post("practice.rules", lambda _: Call({"rules": "standard"})),
    _post("sharing.question", lambda _: Call(**states.shared_link())),
    _post("practice_sheets.fresh", lambda _: Call(name=QUIZ), status=200),
    _post("practice_sheets.of_attempt", _open_quiz, status=200),
    _post(
        "accounts.sign_up", lambda _: Call({"username": states.name(), **NEW_PASSWORD}), "newcomer"
    ),
    _post(
        "accounts.sign_in",
        lambda _: Call({"username": INSTRUCTOR, "password": PASSWORD}),
        "newcomer",
    ),
    _post("accounts.sign_out", lambda _: Call()),
    _post(
        "accounts.account", lambda s: Call({"current": PASSWORD, **NEW_PASSWORD}, states.account(s))
    ),
    _post("own_data.delete_practice", lambda s: Call(user=states.practised_account(s)), once=True),
    _post("invitations.accept", lambda s: Call(user=states.account(s), token=invite(s.db))),
    _post("joining.ask", lambda s: Call({"code": s.course.join_code})),
    _post("joining.use", _joining, note="the course's code"),
    _post(
        "joining.use",
        lambda s: Call(user=states.account(s), code=states.place(s).code),
        note="a personal code",
    ),
]
