"""Checking a trace while it is being written."""

from dataclasses import dataclass

from grader.checks import TraceCheck
from grader.checks.traces.rows import read_trace
from grader.fields import Answers, TraceField
from grader.marking import mark
from grader.marks import Note
from grader.question import Question


@dataclass(frozen=True)
class Verdict:
    row: int
    mistakes: tuple[Note, ...]
    is_whole: bool  # false while only the entry taken has been looked at


def is_about_take(note: Note, take: str) -> bool:
    """Whether a note on a row is about its first cell. A note quotes the cell that it is about."""
    return note.yours == take


def tutor(question: Question, answers: Answers, part_id: str, asked: int = 0) -> list[Verdict]:
    """A verdict on each row. The last may be half written, so its frontier waits until asked."""
    part = next(part for part in question.parts if part.id == part_id)
    if not isinstance(part.check, TraceCheck) or not isinstance(part.field, TraceField):
        return []
    rows = read_trace(answers.get(part_id), part.field)
    notes = mark(question, {part_id: answers.get(part_id)}, diagnose=False).parts[part_id].notes
    goals = question.problem.goals if question.problem else ()
    verdicts = []
    for row in rows:
        at_goal = bool(row.take and row.take.path[-1] in goals)
        is_whole = row is not rows[-1] or row.number == asked or at_goal
        mistakes = tuple(
            note
            for note in notes
            if note.place == str(row.number)
            and note.hint
            and (is_whole or is_about_take(note, row.take_text))
        )
        verdicts.append(Verdict(row.number, mistakes, is_whole))
    return verdicts
