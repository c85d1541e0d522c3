"""Telling who is who: by identifiers, as text, and never by name."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from app.courses.members import IDENTIFIERS
from app.models import Member
from app.refusal import Refusal
from app.rosters.tables import Line

NOUNS = IDENTIFIERS | {"canvas_id": "Canvas ID"}


@dataclass(eq=False)
class Student:
    """A person as a file lists them, with the fields of a `Member`."""

    line: Line
    name: str | None = None
    email: str | None = None
    student_id: str | None = None
    login: str | None = None
    section: str | None = None
    lms_keys: dict[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return self.name or next(iter(identifiers(self).values()))


Person = Student | Member
Listed = TypeVar("Listed", bound=Person)


def identifiers(person: Person) -> dict[str, str]:
    """The known ones, by the keys of NOUNS."""
    values = (person.email, person.student_id, person.login, person.lms_keys.get("ID"))
    return {kind: value for kind, value in zip(NOUNS, values, strict=True) if value}


def described(person: Person) -> str:
    """Their name and an identifier, since a class may have namesakes."""
    key = next(iter(identifiers(person).values()), None)
    return f"{person.name} ({key})" if person.name and key else person.label


def differ(one: str | None, other: str | None) -> bool:
    """Both are known, and are not the same."""
    return bool(one and other and one.casefold() != other.casefold())


def disagreements(one: Person, other: Person) -> set[str]:
    theirs = identifiers(other)
    return {kind for kind, value in identifiers(one).items() if differ(value, theirs.get(kind))}


class Directory(Generic[Listed]):
    """People by their identifiers. Two that `fold` makes equal count as the same."""

    def __init__(
        self, people: Iterable[Listed] = (), fold: Callable[[str], str] = str.casefold
    ) -> None:
        self._fold = fold
        self._holders: dict[tuple[str, str], list[Listed]] = defaultdict(list)
        for person in people:
            self.add(person)

    def add(self, person: Listed) -> None:
        for key in {self._key(*pair) for pair in identifiers(person).items()}:
            self._holders[key].append(person)

    def find(self, person: Person) -> dict[Listed, str]:
        """Everyone else who shares an identifier with the person, and that identifier in words."""
        found: dict[Listed, str] = {}
        for kind, value in identifiers(person).items():
            for holder in self._holders.get(self._key(kind, value), ()):
                if holder is not person:
                    found.setdefault(holder, f"{NOUNS[kind]} {value}")
        return found

    def _key(self, kind: str, value: str) -> tuple[str, str]:
        # An LMS's username is often an address.
        return "email" if kind == "login" and "@" in value else kind, self._fold(value)


def match_listed(students: list[Student], members: list[Member]) -> dict[Student, Member]:
    """Each student's place among those that staff vouch for. A mix-up is refused."""
    listed = Directory(member for member in members if not member.self_declared)
    rows: dict[Member, Student] = {}
    for student in students:
        found = listed.find(student)
        if len(found) > 1:
            owners = " and the ".join(f"{key} of {place.label}" for place, key in found.items())
            raise Refusal(f"Line {student.line.number} has the {owners}, who are different people.")
        for place in found:
            if (first := rows.setdefault(place, student)) is not student:
                raise Refusal(
                    f"Lines {first.line.number} and {student.line.number} are different people, "
                    f"but each has an identifier of {place.label}."
                )
    return {student: place for place, student in rows.items()}


def match_self_declared(students: list[Student], members: list[Member]) -> dict[Student, Member]:
    """Those who typed their own identifiers, where one of them fits exactly one student."""
    joined = [member for member in members if member.self_declared and not member.dropped]
    if not joined:
        return {}
    rows, claims = Directory(students), Directory(joined)
    return {
        student: member
        for member in joined
        if len(found := rows.find(member)) == 1
        for student in found
        if len(claims.find(student)) == 1
    }
