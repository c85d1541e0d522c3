"""The students that a table lists, and the rows that are not students."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from app.refusal import Refusal
from app.rosters.cells import SCIENTIFIC, address, cited, identifier, text, word, words
from app.rosters.columns import FIELDS, KEYS, Choices, Layout, find_layout
from app.rosters.matching import Directory, Student, differ, disagreements, identifiers
from app.rosters.tables import Line, read_tables

MAX_CHARACTERS = 500  # in a cell that is kept
_STUDENT_ROLES = words(
    """student, students, learner, Studentin, Student/in, Studierende, Studierende/r, Teilnehmer,
    Teilnehmerin, Teilnehmer/in, étudiant, étudiante, estudiante, alumno, alumna, studente,
    estudante, aluno, aluna, StudentEnrollment,"""  # and none
)
_TOTALS = words("total, totals, grand total, average, Summe, Gesamt")
# The cells that go back to an LMS, under its own headings.
_LMS_CELLS = {"sortable": "Student", "family": "Last Name", "given": "First Name"}
_LMS_KEYS = {word(heading): heading for heading in ("SIS Login ID", "OrgDefinedId", "Username")}


class Skipped(NamedTuple):
    where: str
    text: str
    reason: str

    @classmethod
    def at(cls, line: Line, reason: str) -> "Skipped":
        return cls(f"Line {line.number}", glimpse(line, 80), reason)


def glimpse(line: Line, most: int) -> str:
    shown = ", ".join(filter(None, map(text, line.cells[:8])))
    return shown[:most] + "…" * (len(shown) > most)


@dataclass(frozen=True)
class Roster:
    layout: Layout
    students: list[Student]
    skipped: list[Skipped]


class _NotAStudent(Exception):
    pass


def read_layout(data: bytes, choices: Choices) -> Layout:
    return find_layout(read_tables(data, choices.encoding), choices)


def read_roster(layout: Layout) -> Roster:
    if not layout.body:
        raise Refusal("The file lists no students.")
    if layout.doubt:
        raise Refusal(layout.doubt)
    start = (layout.header or layout.body[0]).number
    above = [line for line in layout.table.lines if line.number < start]
    skipped = [Skipped.at(line, "Above the table") for line in above]
    students, seen, read = [], Directory[Student](), _RowReader(layout)
    for line in layout.body:
        try:
            student = read(line)
            _merge_if_repeated(student, seen)
        except _NotAStudent as why:
            skipped.append(Skipped.at(line, str(why)))
        else:
            students.append(student)
            seen.add(student)
    if not students:
        raise Refusal(f"The file lists no students. {skipped[-1].where}: {skipped[-1].reason}.")
    skipped += [Skipped("Sheet", name, "Only one sheet is read") for name in layout.other_sheets]
    return Roster(layout, students, skipped)


class _RowReader:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.columns = layout, layout.columns
        self.kept = dict(_LMS_CELLS)
        for name, column in self.columns.items():
            if layout.header and (key := _LMS_KEYS.get(word(layout.header.cell(column)))):
                self.kept[name] = key

    def __call__(self, line: Line) -> Student:
        row = dict.fromkeys(FIELDS, "")
        row |= {name: text(line.cell(column)) for name, column in self.columns.items()}
        self._pass_over_others(line, row)
        self._check(line, row)
        login, canvas_id = identifier(row["login"]), identifier(row["canvas_id"])
        student = Student(
            line,
            name=_name(row) or None,
            email=address(row["email"] or login),
            student_id=identifier(row["student_id"]) or None,
            login=login or None,
            section=row["section"] or None,
            lms_keys={key: row[name] for name, key in self.kept.items() if row[name]},
        )
        if canvas_id:
            student.lms_keys["ID"] = canvas_id
        if not identifiers(student):
            raise _NotAStudent("No address, student number or username")
        return student

    def _pass_over_others(self, line: Line, row: dict[str, str]) -> None:
        if self.layout.header and line.cells == self.layout.header.cells:
            raise _NotAStudent("The header again")
        if word(row["role"]) not in _STUDENT_ROLES:
            raise _NotAStudent(f"The role is {cited(row['role'])}")
        if _is_preview_account(row):
            raise _NotAStudent("The LMS's test student")
        if "@" in row["email"]:
            return
        first, *others = filter(None, map(str.strip, line.cells))
        is_remark = (
            not others
            and first in (row[key] for key in KEYS)
            and (row["email"] or not re.fullmatch(r"[\w#=][\w.@'\"+/,-]*", first))
        )
        if is_remark or word(first) in _TOTALS:
            raise _NotAStudent("Not a person")

    def _check(self, line: Line, row: dict[str, str]) -> None:
        where = f"Line {line.number}"
        header, is_text = self.layout.header, self.layout.table.encoding
        if header and is_text and any(map(str.strip, line.cells[len(header.cells) :])):
            raise Refusal(
                f"{where} has more cells than the header. "
                "Put quotation marks around a cell that holds the separator."
            )
        if max(map(len, row.values())) > MAX_CHARACTERS:
            raise Refusal(f"{where} has a cell past the limit of {MAX_CHARACTERS} characters.")
        if row["email"] and not address(row["email"]):
            raise Refusal(f"{where}: {cited(row['email'])} is not an email address.")
        for key in KEYS:
            if SCIENTIFIC.fullmatch(row[key]):
                raise Refusal(
                    f"{where}: a spreadsheet has rewritten an identifier as {row[key]}, and its "
                    "digits are lost. Download the list again, and import it without saving it "
                    "in a spreadsheet."
                )


def _is_preview_account(row: dict[str, str]) -> bool:
    if row["canvas_id"] and not row["student_id"]:
        is_named = _name(row) == "Test Student"
        return is_named or bool(re.fullmatch("[0-9a-f]{40}", row["login"]))
    return row["login"].lower().endswith("_previewuser")


def _name(row: dict[str, str]) -> str:
    if row["name"]:
        return row["name"]
    if row["sortable"]:
        family, *others = map(str.strip, row["sortable"].split(","))
        return ", ".join([" ".join([*others[:1], family]).strip(), *others[1:]])
    return f"{row['given']} {row['family']}".strip()


def _merge_if_repeated(student: Student, seen: Directory[Student]) -> None:
    found = seen.find(student)
    for first, key in found.items():
        if len(found) > 1 or differ(first.name, student.name) or disagreements(first, student):
            raise Refusal(
                f"The {key} belongs to two different people, "
                f"on lines {first.line.number} and {student.line.number}."
            )
        # A registrar's list has a row for each of a student's sections.
        if differ(first.section, student.section):
            sections = f"{first.section}, {student.section}".split(", ")
            first.section = ", ".join(dict.fromkeys(sections))[:MAX_CHARACTERS]
        is_fuller = identifiers(student).keys() - identifiers(first).keys()
        for name, value in vars(student).items():
            setattr(first, name, getattr(first, name) or value)
        first.lms_keys = student.lms_keys | first.lms_keys
        if is_fuller:
            seen.add(first)
        raise _NotAStudent(f"Repeats line {first.line.number}")
