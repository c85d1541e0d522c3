"""What importing a roster would do to a course, and doing it."""

from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from app.courses.codes import new_code
from app.courses.members import IDENTIFIERS, MAX_STUDENTS
from app.courses.record import record
from app.models import Course, Member, User
from app.refusal import Refusal
from app.rosters.matching import (
    Directory,
    Person,
    Student,
    disagreements,
    match_listed,
    match_self_declared,
)
from app.rosters.reading import Roster, Skipped

DETAILS = {"name": "name", **IDENTIFIERS, "section": "section"}


class Addition(NamedTuple):
    student: Student
    joined: Member | None  # typed this student's identifiers, and could be linked
    note: str


class Update(NamedTuple):
    member: Member
    values: dict[str, Any]
    changes: list[str]  # in words


@dataclass
class Plan:
    skipped: list[Skipped]
    added: list[Addition] = field(default_factory=list)
    changed: list[Update] = field(default_factory=list)
    unchanged: int = 0
    dropped: list[Member] = field(default_factory=list)  # in the file; they stay dropped
    absent: list[Member] = field(default_factory=list)  # not in the file; they stay

    @property
    def links(self) -> list[tuple[Student, Member]]:
        return [(student, joined) for student, joined, _ in self.added if joined]

    @property
    def fingerprint(self) -> str:
        """Changes with anything that the import would write."""
        added = [(_details(student), joined and joined.id) for student, joined, _ in self.added]
        changed = [(member.id, values) for member, values, _ in self.changed]
        return sha256(repr((added, changed)).encode()).hexdigest()

    def summary(self, link: bool = False) -> str:
        linked = len(self.links) if link else 0
        counts = {
            "added": len(self.added) - linked,
            **({"linked": linked} if linked else {}),
            "changed": len(self.changed),
            "unchanged": self.unchanged,
            "skipped": len(self.skipped),
        }
        return ", ".join(f"{count:,} {what}" for what, count in counts.items())


def plan_import(db: Session, course_id: int, roster: Roster) -> Plan:
    everyone = select(Member).filter_by(course_id=course_id).order_by(Member.id)
    members = list(db.scalars(everyone.filter_by(role="student")))
    places = match_listed(roster.students, members)
    joined = match_self_declared(roster.students, members)
    claims = Directory(member for member in members if member.self_declared)
    names = {member.name for member in members if member.name}
    staff, numbers = _staff_addresses(db, course_id), _Numbers(members)
    plan = Plan(list(roster.skipped))
    for student in roster.students:
        if place := places.get(student):
            if values := _news(student, place):
                plan.changed.append(Update(place, values, _in_words(place, values)))
            else:
                plan.unchanged += 1
        elif student.email in staff:
            plan.skipped.append(Skipped.at(student.line, "On this course's staff"))
        else:
            numbers.admit(student)
            note = ""
            if key := next(iter(claims.find(student).values()), None):
                note = f"Someone joined with the course code and typed the {key}"
            elif student.name in names:
                note = "A student of this name is on the roster, with no identifier in common"
            plan.added.append(Addition(student, joined.get(student), note))
    if len(members) + len(plan.added) > MAX_STUDENTS:
        raise Refusal(f"That would take the course past its limit of {MAX_STUDENTS:,} students.")
    matched = {*places.values(), *(member for _, member in plan.links)}
    plan.dropped = [member for member in members if member.dropped and member in matched]
    plan.absent = [member for member in members if not member.dropped and member not in matched]
    return plan


def import_roster(
    db: Session,
    course_id: int,
    roster: Roster,
    author: str,
    link: bool = False,
    previewed: str | None = None,
) -> Plan:
    """All or nothing. Given the fingerprint of a preview, it does exactly that or is refused."""
    # Lock the course first, or a second click would add everyone a second time.
    db.execute(update(Course).filter_by(id=course_id).values(title=Course.title))
    try:
        plan = plan_import(db, course_id, roster)
        if previewed not in (None, plan.fingerprint):
            raise Refusal("Nothing was imported: the preview was out of date. Check this one.")
    except Refusal:
        db.rollback()
        raise
    new, updates = [], [{"id": member.id, **values} for member, values, _ in plan.changed]
    for student, joined, _ in plan.added:
        if link and joined:
            # Whatever else they typed goes, since nobody has vouched for it.
            typed = {"name": student.name or joined.name, "self_declared": False}
            updates.append({"id": joined.id, **_details(student), **typed})
        else:
            new.append({"course_id": course_id, "code": new_code(), **_details(student)})
    if new:
        _end_open_joining(db, course_id, author)
        db.connection().execute(insert(Member), new)
    if updates:
        db.execute(update(Member), updates)
    if new or updates:
        record(db, course_id, author, f"Imported a roster: {plan.summary(link)}.")
    db.commit()
    return plan


def _end_open_joining(db: Session, course_id: int, author: str) -> None:
    """With the first roster. Otherwise a student could try an exam from a spare account."""
    listed = select(Member.id).filter_by(course_id=course_id, role="student", self_declared=False)
    course = db.get_one(Course, course_id)
    if course.join_code and not db.scalar(listed.limit(1)):
        course.join_code = None
        record(db, course_id, author, "Turned off the course code, as there is now a roster.")


def _details(student: Student) -> dict[str, Any]:
    return {name: getattr(student, name) for name in (*DETAILS, "lms_keys")}


def _news(student: Student, place: Member) -> dict[str, Any]:
    """An empty cell erases nothing, and neither does a number that has lost its zeros."""
    values = _details(student) | {"lms_keys": place.lms_keys | student.lms_keys}
    number = place.student_id or ""
    if (student.student_id or "").zfill(len(number)) == number:
        del values["student_id"]
    return {
        name: value for name, value in values.items() if value and value != getattr(place, name)
    }


def _in_words(place: Member, values: dict[str, Any]) -> list[str]:
    return [
        f"{noun}: {getattr(place, name) or 'none'} → {values[name]}"
        for name, noun in DETAILS.items()
        if name in values
    ] or ["details that are kept for exports to the LMS"]


def _staff_addresses(db: Session, course_id: int) -> set[str]:
    """Moodle lists teachers among the participants, and gives no role."""
    known = select(Member.email, User.username).outerjoin(User).where(Member.role != "student")
    rows = db.execute(known.where(Member.course_id == course_id, ~Member.dropped))
    return {value.lower() for row in rows for value in row if value}


class _Numbers:
    """Keeps a number that a spreadsheet has stripped of its zeros from making a second person."""

    def __init__(self, members: list[Member]) -> None:
        self._holders: dict[str, list[Person]] = defaultdict(list)
        for member in members:
            if member.student_id and not member.self_declared:
                self._holders[member.student_id.lstrip("0")].append(member)

    def admit(self, student: Student) -> None:
        if not student.student_id:
            return
        holders = self._holders[student.student_id.lstrip("0")]
        for other in holders:
            is_namesake = student.name and student.name == other.name
            if is_namesake or disagreements(student, other) <= {"student_id"}:
                raise Refusal(
                    f"Line {student.line.number}: the student number {student.student_id} differs "
                    f"only in its leading zeros from {other.student_id}, that of {other.label}. "
                    "Restore the zeros, or add a column of addresses that says who is who."
                )
        holders.append(student)
