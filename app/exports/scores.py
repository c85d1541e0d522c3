"""The scores that an export holds, and the students that it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy.orm import Session

from app.assessments.editing import assessments_of
from app.assessments.seats import awaited, doubt, on_paper
from app.attempts.outlines import Score
from app.courses.members import students
from app.marks.gradebook import Gradebook, Row, gradebook
from app.models import Assessment, Course, Member
from app.refusal import Refusal
from grader.numbers import rounded


class LeftOut(NamedTuple):
    member: Member
    reason: str


class Entry(NamedTuple):
    member: Member
    rows: Sequence[Row]  # one for each gradebook


@dataclass(frozen=True)
class Scores:
    books: list[Gradebook]
    entries: list[Entry]
    left_out: list[LeftOut]
    everyone: list[Member]
    percent: bool
    zeros: bool  # for those with no attempt
    notes: list[str]

    @property
    def titles(self) -> list[str]:
        """Of the assessments, and no two alike."""
        titles = [book.assessment.title for book in self.books]
        return [
            f"{title} {book.assessment.name}" if titles.count(title) > 1 else title
            for title, book in zip(titles, self.books, strict=True)
        ]

    @property
    def wait(self) -> str:
        """Why the file would be out of date in a moment, if it would."""
        reasons = [f"{b.assessment.title}: {b.unsettled}" for b in self.books if b.unsettled]
        return " ".join([*reasons, "Try the download in a moment."]) if reasons else ""

    def out_of(self, book: Gradebook) -> str:
        return "100" if self.percent else rounded(book.possible)

    def show(self, score: Score | None) -> str:
        return (score.shown_in_percent if self.percent else score.shown) if score else ""

    def without_attempt(self, row: Row) -> str:
        return "0" if self.zeros and not row.in_progress else ""

    def totals(self, entry: Entry) -> list[str]:
        return [
            self.show(row.counted.score) if row.counted else self.without_attempt(row)
            for row in entry.rows
        ]


def collect(
    db: Session, course: Course, only: Assessment | None, percent: bool, zeros: bool
) -> Scores:
    """One assessment's scores, or those of every one that somebody has handed in."""
    everyone = students(db, course.id, dropped_too=True)
    active = [member for member in everyone if not member.dropped]
    if not active:
        raise Refusal("The course has no students to export.")
    notes = []
    if only:
        books = [gradebook(db, only, active)]
    else:
        books = [gradebook(db, assessment, active) for assessment in assessments_of(db, course)]
        if unsat := [b.assessment.title for b in books if b.assessment.published and not b.counted]:
            notes.append(f"Not in the file, since nobody has handed it in: {'; '.join(unsat)}.")
        books = [book for book in books if book.counted]
    if not (books and (zeros or books[0].counted)):
        raise Refusal("Nobody has handed in an attempt yet, so there are no scores to export.")
    for book in books:
        if unmarked := len(awaited(db, book.assessment, on_paper(db, book.assessment))):
            outcome = "get 0" if zeros else "have no score"
            notes.append(
                f"{book.assessment.title}: no sheet is keyed in for {unmarked:,} of those who sit "
                f"it on paper, so they {outcome}."
            )
        if warning := doubt(db, book.assessment):
            notes.append(f"{book.assessment.title}: {warning}")
    scores = Scores(books, [], [], everyone, percent, zeros, notes)
    notes += filter(None, [scores.wait])
    for rows in zip(*(book.rows for book in books), strict=True):
        member = rows[0].member
        if any(row.counted or scores.without_attempt(row) for row in rows):
            scores.entries.append(Entry(member, rows))
        else:
            scores.left_out.append(LeftOut(member, _why_no_score(rows)))
    scores.left_out.extend(LeftOut(member, "Dropped") for member in everyone if member.dropped)
    return scores


def _why_no_score(rows: Sequence[Row]) -> str:
    if any(row.is_being_marked for row in rows):
        return "Being marked"
    return "Still working" if any(row.in_progress for row in rows) else "No attempt"
