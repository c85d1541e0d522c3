"""A course's people, as its staff manage them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from textwrap import shorten

from sqlalchemy import ColumnElement, false, func, or_, select
from sqlalchemy.orm import Session

from app.courses.codes import new_code
from app.courses.record import record
from app.models import Course, Member, Role
from app.refusal import Refusal

IDENTIFIERS = {"email": "address", "student_id": "student number", "login": "LMS username"}
MAX_STUDENTS = 20_000
MOST_QUOTED = 5


def students(db: Session, course_id: int, dropped_too: bool = False) -> list[Member]:
    """In the order of their names."""
    query = select(Member).filter_by(course_id=course_id, role="student")
    found = db.scalars(query if dropped_too else query.where(~Member.dropped))
    return sorted(found, key=lambda m: (unicodedata.normalize("NFKD", m.label.casefold()), m.id))


def head_count(db: Session, course_id: int) -> int:
    enrolled = select(func.count(Member.id)).filter_by(role="student", dropped=False)
    return db.scalars(enrolled.filter_by(course_id=course_id)).one()


def staff(db: Session, course_id: int) -> list[Member]:
    query = select(Member).filter_by(course_id=course_id, dropped=False)
    return list(db.scalars(query.where(Member.role != "student").order_by(Member.id)))


def shares_an_identifier(details: Mapping[str, str | None]) -> ColumnElement[bool]:
    same = [
        func.lower(getattr(Member, key)) == value.lower()
        for key in IDENTIFIERS
        if (value := details.get(key))
    ]
    return or_(false(), *same)


def holder_of(db: Session, place: Member, details: Mapping[str, str | None]) -> Member | None:
    """Another student on the roster who has one of these identifiers."""
    listed = select(Member).filter_by(course_id=place.course_id, self_declared=False)
    return db.scalar(listed.where(Member.id != place.id, shares_an_identifier(details)))


def save_student(
    db: Session, place: Member, details: Mapping[str, str | None], author: str
) -> Member:
    """Add a student or correct one. Staff then vouch for the identifiers."""
    if other := holder_of(db, place, details):
        raise Refusal(f"{other.label} already has that address, number or username.")
    is_new = place.id is None
    if is_new:
        place.code = new_code()
    for key, value in details.items():
        setattr(place, key, value)
    place.self_declared = False
    db.add(place)
    record(db, place.course_id, author, f"{'Added' if is_new else 'Edited'} {place.label}.")
    db.commit()
    return place


def invite_staff(db: Session, course_id: int, name: str, role: Role, author: str) -> Member:
    place = Member(course_id=course_id, name=name, role=role, code=new_code())
    db.add(place)
    record(db, course_id, author, f"Invited {name} as {role}.")
    db.commit()
    return place


def set_dropped(db: Session, place: Member, dropped: bool, author: str) -> None:
    """Their work stays either way."""
    if dropped and place.role != "student":
        others = (other for other in staff(db, place.course_id) if other is not place)
        if not any(other.role == "instructor" and other.user_id for other in others):
            raise Refusal("A course needs at least one instructor.")
        place.code = None
    place.dropped = dropped
    record(db, place.course_id, author, f"{'Dropped' if dropped else 'Restored'} {place.label}.")
    db.commit()


def issue_code(db: Session, place: Member, author: str) -> None:
    """A new personal code, which ends the old one. For a claimed place it is a reset code."""
    if place.role != "student":
        raise Refusal("Only a student can be given a reset code.")
    place.code = new_code()
    record(db, place.course_id, author, f"Issued a new code for {place.label}.")
    db.commit()


def set_course_code(db: Session, course: Course, is_on: bool, author: str) -> None:
    """Either way, the old code stops working."""
    course.join_code = new_code() if is_on else None
    record(db, course.id, author, f"{'Replaced' if is_on else 'Turned off'} the course code.")
    db.commit()


def doubles(among: list[Member]) -> set[int]:
    """Those who joined by themselves with an address or a number that another student has."""
    held = [
        (each, (key, value.casefold()))
        for each in among
        for key in IDENTIFIERS
        if not each.dropped and (value := getattr(each, key))
    ]
    times = Counter(identifier for _, identifier in held)
    return {each.id for each, identifier in held if each.self_declared and times[identifier] > 1}


def sections(among: list[Member]) -> dict[str, int]:
    """With the number of students in each."""
    return dict(sorted(Counter(each.section for each in among if each.section).items()))


def in_full(student: Member) -> str:
    """Enough to tell namesakes apart."""
    details = dict.fromkeys([student.label, student.student_id, student.email or student.login])
    return ", ".join(filter(None, details))


def identify(among: list[Member], typed: str) -> Member:
    """The one student with this number, address, username or whole name."""
    return identify_each(among, [typed])[0]


def identify_each(among: list[Member], lines: Iterable[str]) -> list[Member]:
    """The student on each line, which may also be a row that was copied from a spreadsheet."""
    known: defaultdict[str, set[Member]] = defaultdict(set)
    for each in among:
        for text in (in_full(each), each.name, each.student_id, each.email, each.login):
            if text:
                known[_folded(text)].add(each)
    # A cell with a surname or a first name may be someone else's username.
    words = {word for each in among for word in re.split("[ ,]", _folded(each.name or ""))}
    telling = known.keys() - words
    found: list[Member] = []
    unknown = []
    for line in lines:
        cells = [known[c] for c in map(_folded, re.split("[\t,;]", line)) if c in telling]
        fitting = known.get(_folded(line)) or (set.intersection(*cells) if cells else set())
        if len(fitting) > 1:
            several = "; ".join(sorted(map(in_full, fitting))[:MOST_QUOTED])
            raise Refusal(f"“{line}” fits several students: {several}.")
        found.extend(fitting)
        if not fitting:
            unknown.append(f"“{shorten(line, 80)}”")
    if unknown:
        more = f", and {len(unknown) - MOST_QUOTED:,} more" if unknown[MOST_QUOTED:] else ""
        quoted = ", ".join(unknown[:MOST_QUOTED])
        raise Refusal(f"No student has that number, address or name: {quoted}{more}.")
    return found


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
