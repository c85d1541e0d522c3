"""What each LMS's gradebook import wants, and how its own download names a score column."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from app.exports.files import as_csv, looks_like_a_formula
from app.models import Member
from app.rosters.matching import Person, identifiers


class Target(NamedTuple):
    """A score column of the file."""

    heading: str
    out_of: str


class System(ABC):
    name: ClassVar[str]
    steps: ClassVar[str]  # what to do with the file
    # In its download: the `title` and perhaps the `maximum` of a score column.
    score_heading: ClassVar[re.Pattern[str]]
    keys: tuple[str, ...]  # the identifiers by which it finds a student

    def __init__(self, people: Sequence[Person]) -> None:
        """For a file of these people, which has a column only for a key that they have."""
        self.known = [kind for person in people for kind in self.keys_of(person)]

    def keys_of(self, person: Person) -> dict[str, str]:
        """A key that looks like a formula is of no use: escaped, it would match nobody."""
        found = identifiers(person).items()
        return {
            k: value for k, value in found if k in self.keys and not looks_like_a_formula(value)
        }

    def new_heading(self, title: str, out_of: str) -> str:
        return title

    def cautions(self, targets: list[Target]) -> list[str]:
        return []

    @abstractmethod
    def write(self, targets: list[Target], rows: list[tuple[Person, list[str]]]) -> bytes: ...


class Canvas(System):
    name = "Canvas"
    steps = (
        "In Canvas, open Grades, choose Import and upload the file. It also sets Points Possible."
    )
    score_heading = re.compile(r"(?P<title>.+?) ?\(\d+\)")
    keys = ("student_id", "login", "email", "canvas_id")
    # Canvas silently ignores a column whose heading has one of these.
    _RESERVED = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade|Status)")

    def new_heading(self, title: str, out_of: str) -> str:
        # Canvas would take the number in "Exam (2026)" for the id of another assignment.
        return re.sub(r"\((\d+)\)$", r"[\1]", title)

    def cautions(self, targets: list[Target]) -> list[str]:
        return [
            f"Canvas ignores a column called “{heading}”, so it is written as “{safe}”."
            for heading, _ in targets
            if (safe := self._unreserved(heading)) != heading
        ]

    def _unreserved(self, heading: str) -> str:
        return self._RESERVED.sub(r"\1-", heading)

    def write(self, targets: list[Target], rows: list[tuple[Person, list[str]]]) -> bytes:
        header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        header += [self._unreserved(target.heading) for target in targets]
        possible = ["    Points Possible", "", "", "", "", *(target.out_of for target in targets)]
        return as_csv([header, possible, *(self._who(person) + cells for person, cells in rows)])

    def _who(self, person: Person) -> list[str]:
        name, keys = person.lms_keys.get("Student", person.label), self.keys_of(person)
        if isinstance(person, Member) and person.self_declared:
            # Canvas falls back on the name, and obeys any row that says "Points Possible".
            name = f"{name.replace('Points Possible', '?')} (joined by code)"
        login = keys.get("login") or keys.get("email", "")
        ids = [keys.get("canvas_id", ""), keys.get("student_id", ""), login]
        return [name, *ids, person.section or ""]


class Moodle(System):
    name = "Moodle"
    steps = (
        "In Moodle, open Grades, choose Import and upload the file as CSV. Set both “Map from” "
        "and “Map to” to the name of the file's first column, then map each score column to its "
        "grade item, which should have the same maximum."
    )
    score_heading = re.compile(r"(?P<title>.+?) ?\([^()]+\)")
    _KEYS: ClassVar = {"email": "Email address", "login": "Username", "student_id": "ID number"}
    keys = tuple(_KEYS)

    def __init__(self, people: Sequence[Person]) -> None:
        super().__init__(people)
        self.keys = (max(self.keys, key=self.known.count),)  # it matches on one column only

    def cautions(self, targets: list[Target]) -> list[str]:
        if any(float(target.out_of) > 100 for target in targets):
            return ["Moodle 4.2 refuses a score above 100. If yours does, export percentages."]
        return []

    def write(self, targets: list[Target], rows: list[tuple[Person, list[str]]]) -> bytes:
        header = [self._KEYS[self.keys[0]], *(target.heading for target in targets)]
        return as_csv([header, *([*self.keys_of(who).values(), *cells] for who, cells in rows)])


class Blackboard(System):
    name = "Blackboard"
    steps = "In Blackboard's gradebook, choose Upload (under Work Offline in Original view)."
    score_heading = re.compile(
        r"(?P<title>.+?) ?\[[^\d\]]*(?P<maximum>[\d.,]+)?[^\]]*\] ?\|\d+", re.IGNORECASE
    )
    keys = ("login",)

    def cautions(self, targets: list[Target]) -> list[str]:
        return [
            f"Blackboard may add “{heading}” as a text column that counts for nothing. "
            "Create the column in Blackboard first, and give its gradebook download to fill in."
            for heading, _ in targets
            if not self.score_heading.fullmatch(heading)
        ]

    def write(self, targets: list[Target], rows: list[tuple[Person, list[str]]]) -> bytes:
        header = ["Last Name", "First Name", "Username", *(target.heading for target in targets)]
        body = (self._who(person) + cells for person, cells in rows)
        return as_csv([header, *body], bom=True, quote_all=True)

    def _who(self, person: Person) -> list[str]:
        given, _, family = (person.name or "").rpartition(" ")
        if {"Last Name", "First Name"} & person.lms_keys.keys():
            family, given = (person.lms_keys.get(key, "") for key in ("Last Name", "First Name"))
        return [family, given, self.keys_of(person)["login"]]


class Brightspace(System):
    name = "Brightspace"
    steps = (
        "In Brightspace, open Grades, choose Import and upload the file. "
        "Let it create new grade items if the columns are not there yet."
    )
    score_heading = re.compile(
        r"(?P<title>.+?) Points Grade(?: ?<(?:.*MaxPoints:(?P<maximum>[\d.,]+))?.*>)?",
        re.IGNORECASE,
    )
    _KEYS: ClassVar = {"student_id": "OrgDefinedId", "login": "Username"}
    keys = tuple(_KEYS)

    def new_heading(self, title: str, out_of: str) -> str:
        return f"{re.sub('[<>]', '', title)} Points Grade <Numeric MaxPoints:{out_of}>"

    def write(self, targets: list[Target], rows: list[tuple[Person, list[str]]]) -> bytes:
        kinds = [kind for kind in self.keys if kind in self.known]
        headings = [*(self._KEYS[kind] for kind in kinds), *(t.heading for t in targets)]
        lines = [[*headings, "End-of-Line Indicator"]]
        for person, cells in rows:
            keys = self.keys_of(person)
            lines.append([*(f"#{keys[k]}" if k in keys else "" for k in kinds), *cells, "#"])
        return as_csv(lines)


SYSTEMS: dict[str, type[System]] = {
    "canvas": Canvas,
    "moodle": Moodle,
    "blackboard": Blackboard,
    "brightspace": Brightspace,
}
