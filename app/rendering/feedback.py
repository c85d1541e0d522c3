"""A mark laid out for reading: each note beside the row or cell that it is about."""

from dataclasses import dataclass
from fractions import Fraction

from grader.checks import has_other_answers
from grader.content import Block
from grader.fields import Answers, ChoiceField, Field, TableField, TraceField
from grader.marks import Mark, Note, PartMark
from grader.question import Part, Question
from grader.reading import describe, read_cells, read_rows
from grader.tutoring import is_about_take


@dataclass(frozen=True)
class Line:
    """A trace's row (its number, take and frontier) or a table's cell (label, yours and key)."""

    cells: tuple[str, str, str]
    notes: tuple[Note, ...] = ()

    @property
    def is_faulty(self) -> bool:
        return any(note.lost for note in self.notes)

    @property
    def right_step(self) -> tuple[str, str]:
        """For a trace's row, what each of its two cells should hold, where that is not so."""
        _, take, _ = self.cells
        right = {is_about_take(note, take): note.right for note in self.notes}
        return right.get(True, ""), right.get(False, "")


@dataclass(frozen=True)
class PartReport:
    id: str
    prompt: str
    field: Field
    possible: Fraction
    earned: Fraction
    yours: str
    key: str
    key_label: str
    lines: tuple[Line, ...]
    key_lines: tuple[Line, ...]  # of a trace
    notes: tuple[Note, ...]  # those that belong to no line
    misconceptions: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    parts: tuple[PartReport, ...]
    misconceptions: tuple[str, ...]  # those that show only in the task as a whole
    solution: tuple[Block, ...]


def report(question: Question, answers: Answers, mark: Mark, points: Fraction) -> Report:
    parts, named = [], set[str]()
    for part in question.parts:
        part_mark, possible = mark.parts[part.id], points * question.share(part)
        parts.append(_part(part, answers.get(part.id), question.key[part.id], part_mark, possible))
        named.update(part_mark.misconceptions)
    others = tuple(code for code in mark.misconceptions if code not in named)
    return Report(tuple(parts), others, question.solution)


def _part(part: Part, answer: object, key: object, mark: PartMark, points: Fraction) -> PartReport:
    field, places = part.field, _places(part.field, answer, key)
    lines = (
        Line(cells, tuple(note for note in mark.notes if note.place == place))
        for place, cells in places.items()
    )
    key_rows = _places(field, key, key) if isinstance(field, TraceField) else {}
    return PartReport(
        part.id,
        part.prompt,
        field,
        possible=points,
        earned=points * mark.score,
        yours="" if answer is None else describe(field, answer),
        key=describe(field, key),
        key_label="A right answer" if has_other_answers(part.check) else "Key",
        lines=tuple(lines),
        key_lines=tuple(map(Line, key_rows.values())),
        notes=tuple(note for note in mark.notes if note.place not in places),
        misconceptions=mark.misconceptions,
    )


def _places(field: Field, answer: object, key: object) -> dict[str, tuple[str, str, str]]:
    match field:
        case TraceField():
            return {str(n): (str(n), take, frontier) for n, take, frontier in read_rows(answer)}
        case TableField(cells=cells, options=options):
            box = ChoiceField(options)
            yours, right = read_cells(answer, field), read_cells(key, field)
            # An empty cell means its default, unless the whole part was left blank.
            defaults = {cell.id: cell.default if answer else "" for cell in cells}
            return {
                cell.id: (
                    cell.label,
                    describe(box, yours[cell.id]) or defaults[cell.id],
                    describe(box, right[cell.id]) or cell.default,
                )
                for cell in cells
            }
        case _:
            return {}
