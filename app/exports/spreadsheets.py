"""Scores for people to read: totals, per task and per topic."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from app.attempts.outlines import Outline, Score
from app.exports.files import Sheet, as_csv, as_xlsx
from app.exports.scores import Scores
from app.marks.gradebook import Gradebook
from app.models import Member
from grader.numbers import rounded

WHO = ["Name", "Email", "Student ID", "Username", "Section"]

Part = tuple[str, Fraction]  # a heading, and the points that can be earned under it
Block = tuple[list[str], list[list[str]]]  # headings, and each student's cells


def _tasks(book: Gradebook) -> list[Part]:
    return [(f"Task {column.number}: {column.title}", column.points) for column in book.columns]


def _topics(book: Gradebook) -> list[Part]:
    points: dict[str, Fraction] = defaultdict(Fraction)
    for column in book.columns:
        points[f"Topic: {column.topic}"] += column.points
    return list(points.items())


def _blocks(scores: Scores) -> dict[str, Block]:
    return {
        "Totals": _block(scores, lambda b: [("Total", b.possible)], lambda a: [a.score]),
        "Tasks": _block(scores, _tasks, lambda a: [task.score for task in a.tasks]),
        "Topics": _block(scores, _topics, lambda a: [*a.topics.values()]),
    }


def _block(
    scores: Scores,
    parts_of: Callable[[Gradebook], list[Part]],
    earned_in: Callable[[Outline], list[Score | None]],
) -> Block:
    headings = []
    cells: list[list[str]] = [[] for _ in scores.entries]
    for index, (title, book) in enumerate(zip(scores.titles, scores.books, strict=True)):
        parts = parts_of(book)
        lead = f"{title} – " if len(scores.books) > 1 else ""
        headings += [f"{lead}{name} ({_unit(scores, points)})" for name, points in parts]
        for own, entry in zip(cells, scores.entries, strict=True):
            row = entry.rows[index]
            if row.counted:
                own += map(scores.show, earned_in(row.counted))
            else:
                own += [scores.without_attempt(row)] * len(parts)
    return headings, cells


def _unit(scores: Scores, points: Fraction) -> str:
    if not points:
        return "dropped"
    return "%" if scores.percent else f"out of {rounded(points)}"


def _who(member: Member) -> list[str]:
    details = (member.name, member.email, member.student_id, member.login, member.section)
    return [value or "" for value in details]


def _sheet(name: str, scores: Scores, *blocks: Block) -> Sheet:
    header, rows = list(WHO), [_who(entry.member) for entry in scores.entries]
    for headings, cells in blocks:
        header += headings
        for row, own in zip(rows, cells, strict=True):
            row += own
    return Sheet(name, header, rows, len(WHO))


def write_csv(scores: Scores) -> bytes:
    sheet = _sheet("Scores", scores, *_blocks(scores).values())
    return as_csv([sheet.header, *sheet.rows], bom=True)  # Excel needs the mark to see UTF-8


def write_xlsx(scores: Scores) -> bytes:
    sheets = [_sheet(name, scores, block) for name, block in _blocks(scores).items()]
    if left_out := [[*_who(member), reason] for member, reason in scores.left_out]:
        sheets.append(Sheet("Left out", [*WHO, "Reason"], left_out, len(WHO) + 1))
    return as_xlsx(sheets)
