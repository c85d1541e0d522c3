"""The app over the benchmark's course, and how one request to it is made and measured."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from flask import Flask, session
from flask_wtf.csrf import generate_csrf
from sqlalchemy import event, select
from sqlalchemy.orm import Session

from app.accounts.users import find_account
from app.assessments.editing import find_assessment
from app.courses.catalog import find_course
from app.courses.members import students
from app.models import Assessment, Attempt, User
from benchmarks.everything import course
from benchmarks.everything.results import Sample, stopwatch

Who = Literal["newcomer", "student", "instructor"]


class Call:
    """What one request sends. The keywords go into its address."""

    def __init__(
        self, form: Mapping[str, Any] | None = None, user: User | None = None, **address: object
    ) -> None:
        self.form, self.user, self.address = form or {}, user, address


@dataclass(frozen=True)
class Entry:
    method: str
    endpoint: str
    who: Who
    prepare: Callable[["Site"], Call]  # before each request, and not timed
    note: str = ""
    status: int = 200  # any other reply stops the run, so that no error page is timed
    once: bool = False  # since preparing it is slow
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.method} {self.endpoint}{self.note and f', {self.note}'}"


class Site:
    def __init__(self, app: Flask, db: Session) -> None:
        self.app, self.db = app, db
        self.course = find_course(db, course.NAME)
        self.exam = self.assessment(course.EXAM)
        self.instructor = find_account(db, course.INSTRUCTOR)
        self.place = min(students(db, self.course.id), key=lambda place: place.id)
        self.student = db.get_one(User, self.place.user_id)
        with app.test_request_context():
            self._token, self._cookie = generate_csrf(), dict(session)

    def assessment(self, name: str) -> Assessment:
        return find_assessment(self.db, self.course, name)

    def attempt_at(self, name: str) -> str:
        """The student's."""
        whose = {"assessment_id": self.assessment(name).id, "member_id": self.place.id}
        return self.db.scalars(select(Attempt.id).filter_by(**whose)).one()

    @cached_property
    def _addresses(self) -> Any:
        return self.app.url_map.bind("localhost")

    def path(self, endpoint: str, **values: object) -> str:
        """Of the course and its exam, unless the values say otherwise."""
        usual = {"course": course.NAME, "assessment": course.EXAM}
        expects = self.app.url_map.is_endpoint_expecting
        filled = {name: value for name, value in usual.items() if expects(endpoint, name)}
        return str(self._addresses.build(endpoint, filled | values))

    def measure(self, entry: Entry) -> Sample:
        call, queries = entry.prepare(self), list[object]()
        browser = self.app.test_client()
        known = {"student": self.student, "instructor": self.instructor}
        with browser.session_transaction() as cookie:
            cookie.update(self._cookie)
            if user := call.user or known.get(entry.who):
                cookie["_user_id"] = user.login_key
        path = self.path(entry.endpoint, **call.address)
        sent = {"csrf_token": self._token, "ticket": secrets.token_hex(8), **call.form}
        request: dict[str, Any] = {"data": sent} if entry.method == "POST" else {}
        request |= {"method": entry.method, "headers": dict(entry.headers), "buffered": True}
        self.db.commit()

        counting = (
            self.app.extensions["engine"],
            "before_cursor_execute",
            lambda *_: queries.append(1),
        )
        event.listen(*counting)
        with stopwatch() as sample:
            reply = browser.open(path, **request)
        event.remove(*counting)
        self.db.expire_all()
        if reply.status_code != entry.status:
            raise RuntimeError(f"{entry.name} gave {reply.status_code}, not {entry.status}")
        sample.queries, sample.size = len(queries), len(reply.data)
        return sample
