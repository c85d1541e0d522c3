"""A file for an LMS: who gets a row in it, and under which columns."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from app.exports.scores import LeftOut, Scores
from app.exports.systems import Canvas, System, Target
from app.exports.template import ScoreColumn, Template
from app.models import Member
from app.refusal import Refusal
from app.rosters.cells import text, word
from app.rosters.matching import (
    NOUNS,
    Directory,
    Person,
    Student,
    match_listed,
    match_self_declared,
)


@dataclass(frozen=True)
class Upload:
    system: System
    targets: list[Target]
    columns: list[ScoreColumn | None]  # of the template, for each target
    rows: list[tuple[Person, list[str]]]
    left_out: list[LeftOut]
    unverified: list[Member]  # in the file, under identifiers that they typed themselves
    strangers: list[Student]  # in the template, and not in the course
    notes: list[str]

    def write(self) -> bytes:
        return self.system.write(self.targets, self.rows)


def plan_upload(
    scores: Scores, kind: type[System], template: Template | None, chosen: Mapping[str, str]
) -> Upload:
    """`chosen` has the template's column for an assessment, by the assessment's short name."""
    listed = _listed_as(scores.everyone, template)
    system = kind([listed[member] for member, _ in scores.entries if member in listed])
    assessments = [book.assessment for book in scores.books]
    columns = [
        template.column_for(a, chosen.get(a.name)) if template else None for a in assessments
    ]
    upload = Upload(system, [], columns, [], [], [], [], [])
    _name_columns(upload, scores, template)
    # An LMS may overlook accents, marks or zeros, so a near miss is a collision too.
    rivals = (m for m in scores.everyone if not (m.self_declared and m.dropped))
    everyone = Directory(rivals, fold=lambda value: word(value).lstrip("0"))
    for entry in scores.entries:
        member, person = entry.member, listed.get(entry.member)
        if member.self_declared and (others := everyone.find(member)):
            other, key = next(iter(others.items()))
            reason = f"Joined with the course code and typed the {key}, which {other.label} has too"
        elif person is None:
            reason = "Not found in your gradebook download"
            reason += ", or what they typed is in doubt" * member.self_declared
        elif not system.keys_of(person):
            reason = f"No {_either(system.keys)} for {system.name} to match"
        else:
            cells = zip(scores.totals(entry), columns, strict=True)
            upload.rows.append((person, [cell or _kept(person, column) for cell, column in cells]))
            upload.unverified.extend([member] * member.self_declared)
            continue
        upload.left_out.append(LeftOut(member, reason))
    if template:
        known = set(listed.values())
        upload.strangers.extend(student for student in template.students if student not in known)
    elif gaps := sum("" in cells for _, cells in upload.rows):
        upload.notes.append(
            f"Rows with an empty cell, for an assessment not handed in: {gaps:,}. That may erase "
            f"a grade in {system.name}. To avoid it, export one assessment at a time."
        )
    upload.left_out.extend(scores.left_out)
    return upload


def _listed_as(members: list[Member], template: Template | None) -> dict[Member, Person]:
    """Where each member's identifiers come from: their row of the template, if there is one."""
    if template is None:
        return {member: member for member in members}
    # In this order, a place on the roster takes a row from someone who only claims it.
    places = match_self_declared(template.students, members)
    places |= match_listed(template.students, members)
    return {member: student for student, member in places.items()}


def _name_columns(upload: Upload, scores: Scores, template: Template | None) -> None:
    system = upload.system
    for title, book, column in zip(scores.titles, scores.books, upload.columns, strict=True):
        out_of = scores.out_of(book)
        heading = column.heading if column else system.new_heading(title, out_of)
        if column and upload.columns.count(column) > 1:
            raise Refusal(f"The column “{heading}” cannot take the scores of two assessments.")
        upload.targets.append(Target(heading, out_of))
        if template and not column:
            upload.notes.append(f"“{title}” gets a new column, and fills none of the download's.")
        elif column and _number(column.maximum) not in (None, Fraction(out_of)):
            outcome = "The upload changes" if isinstance(system, Canvas) else "First change"
            upload.notes.append(
                f"“{column.title}” is out of {column.maximum} in {system.name}, but these scores "
                f"are out of {out_of}. {outcome} that maximum to {out_of}."
            )
    upload.notes.extend(system.cautions(upload.targets))


def _number(cell: str) -> Fraction | None:
    return (
        Fraction(cell.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", cell) else None
    )


def _kept(person: Person, column: ScoreColumn | None) -> str:
    """The grade that the LMS has already, which an empty cell would erase."""
    cell = text(person.line.cell(column.place)) if column and isinstance(person, Student) else ""
    return cell.replace(",", ".") if _number(cell) is not None else cell


def _either(kinds: tuple[str, ...]) -> str:
    *others, last = (NOUNS[kind] for kind in kinds)
    return f"{', '.join(others)} or {last}" if others else last
