"""A task's key: the answers, the likely wrong traces with their credit, and the solution."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile
from string import ascii_lowercase

from app.printing.blocks import Data, blocks_data, points_text
from app.printing.sheet import NONE_OF_THEM
from grader.checks import (
    Check,
    has_other_answers,
)
from grader.checks.concepts import TermCheck
from grader.fields import Answer, ChoiceField, Field, SelectionField, TableField, TraceField
from grader.marking import mark
from grader.misconceptions import MISCONCEPTIONS
from grader.numbers import rounded
from grader.question import Question, Trap
from grader.reading import describe, read_cells, read_rows

ROWS_SHOWN = 2  # of a wrong trace
LONGEST_ENTRY = 18  # of a table's entries that share a line


def key_data(
    number: int, question: Question, points: Fraction, *, solution: bool, traps: bool
) -> Data:
    return {
        "number": number,
        "title": question.title,
        "worth": points_text(points),
        "parts": [
            {
                "letter": letter,
                "points": rounded(points * question.share(part)),
                "one_of_many": has_other_answers(part.check),
            }
            | _answer(part.field, _with_synonyms(part.check, question.key[part.id]))
            for letter, part in zip(ascii_lowercase, question.parts, strict=False)
        ],
        "traps": list(_wrong_traces(question, points)) if traps else [],
        "solution": blocks_data(question.solution) if solution else [],
    }


def _with_synonyms(check: Check, key: Answer) -> Answer:
    """Someone who marks by hand has to know every name that the grader would accept."""
    return f"{key} (or {', '.join(check.synonyms)})" if isinstance(check, TermCheck) else key


def _answer(field: Field, answer: Answer) -> Data:
    return (
        {"rows": read_rows(answer)}
        if isinstance(field, TraceField)
        else {"text": _line(field, answer)}
    )


def _line(field: Field, answer: Answer) -> str:
    """Semicolons separate, because labels such as "max(h₁, h₂)" have commas of their own."""
    match field:
        case SelectionField(options):
            return "; ".join(o.label for o in options if o.id in answer) or NONE_OF_THEM
        case TableField(cells, options):
            written, box = read_cells(answer, field), ChoiceField(options)
            entries = [f"{c.name}: {describe(box, written[c.id]) or c.default}" for c in cells]
            if max(map(len, entries)) > LONGEST_ENTRY:
                return "\n".join(entries)
            return "; ".join(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)
        case _:
            return describe(field, answer)


def _wrong_traces(question: Question, points: Fraction) -> Iterator[Data]:
    traces = {part.id for part in question.parts if isinstance(part.field, TraceField)}
    seen: list[Trap] = []
    for trap in question.traps:
        if traces & trap.answers.keys() and all(trap.answers != each.answers for each in seen):
            again = any(trap.code == each.code for each in seen)
            name = MISCONCEPTIONS[trap.code].name + ", in another way" * again
            seen.append(trap)
            yield {"name": name} | _trap(question, trap, points)


def _trap(question: Question, trap: Trap, points: Fraction) -> Data:
    """The parts that differ from the key, and what the grader gives when the others are right."""
    result = mark(question, question.key | trap.answers, diagnose=False)
    parts = []
    for letter, part in zip(ascii_lowercase, question.parts, strict=False):
        if part.id in trap.answers:
            written, key = trap.answers[part.id], question.key[part.id]
            earned = points * question.share(part) * result.parts[part.id].score
            is_trace = isinstance(part.field, TraceField)
            lines = _departure(written, key) if is_trace else [_line(part.field, written)]
            parts.append((letter, lines, rounded(earned)))
    return {
        "credit": f"{rounded(points * result.score)} of {rounded(points)}",
        "parts": parts,
    }


def _departure(trace: Answer, key: Answer) -> list[str]:
    """Enough to recognise a trace by: the first rows that leave the key, then what it takes."""
    rows = read_rows(trace)
    pairs = zip(rows, read_rows(key), strict=False)
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    shown, rest = rows[same : same + ROWS_SHOWN], rows[same + ROWS_SHOWN :]
    lines = [f"Row {n}: {take}{f' ⇒ {frontier}' * bool(frontier)}" for n, take, frontier in shown]
    ending = f"Then takes {', '.join(take for _, take, _ in rest)}" if rest else "No more rows"
    return [*lines, ending]
