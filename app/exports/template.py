"""The instructor's own gradebook download: its students, and its score columns."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from app.exports.systems import Canvas, System
from app.models import Assessment
from app.refusal import Refusal
from app.rosters.cells import cited, word
from app.rosters.columns import Choices
from app.rosters.matching import Student
from app.rosters.reading import read_layout, read_roster


class ScoreColumn(NamedTuple):
    place: int  # in the download, from 0
    heading: str
    title: str
    maximum: str  # empty if the download does not say


@dataclass(frozen=True)
class Template:
    students: list[Student]
    columns: list[ScoreColumn]

    def column_for(self, assessment: Assessment, chosen: str | None) -> ScoreColumn | None:
        """The chosen column, or the one that is called like the assessment. "" asks for none."""
        if chosen == "":
            return None
        if chosen and (exact := [column for column in self.columns if column.heading == chosen]):
            return exact[0]
        wanted = {word(chosen)} if chosen else {word(assessment.title), word(assessment.name)}
        # Moodle puts the kind of activity before its name, as in "Quiz: Midterm".
        found = [c for c in self.columns if word(c.title) in wanted] or [
            c for c in self.columns if word(c.title.partition(": ")[2]) in wanted - {""}
        ]
        if chosen and len(found) != 1:
            known = "; ".join(column.heading for column in found or self.columns) or "none"
            raise Refusal(f"No one score column is called {cited(chosen)}. There are: {known}.")
        return found[0] if len(found) == 1 else None


def read_template(data: bytes, system: type[System]) -> Template:
    layout = read_layout(data, Choices())
    students = read_roster(layout).students
    is_canvas = "canvas_id" in layout.columns
    if is_canvas != (system is Canvas) or not system(students).known:
        raise Refusal(
            f"The columns are not those of a gradebook download from {system.name}. "
            "Choose the format of the LMS that it came from."
        )
    possible = next(
        (line for line in layout.body[:3] if "pointspossible" in map(word, line.cells)), None
    )
    columns = []
    for place, heading in enumerate(layout.headings):
        found = system.score_heading.fullmatch(unicodedata.normalize("NFKC", heading))
        if found and place not in layout.columns.values():
            maximum = possible.cell(place) if possible else found.groupdict().get("maximum") or ""
            columns.append(ScoreColumn(place, heading, found["title"], maximum.strip()))
    return Template(students, columns)
