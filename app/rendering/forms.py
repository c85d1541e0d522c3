"""The inputs of one part of a question, and its answer in the grader's shape.

The inputs of a part `p` are named `part-p`, `part-p-0` for the first cell of a table, and
`part-p-0-take` and `part-p-0-frontier` for the first row of a trace. Other forms use WTForms, but
binding its fields would be a fifth of the work of every save.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

from werkzeug.datastructures import MultiDict

from grader.fields import (
    NONE,
    Answer,
    Answers,
    ChoiceField,
    Option,
    SelectionField,
    TableField,
    TraceField,
)
from grader.question import PartView, QuestionView
from grader.reading import MAX_ROWS, MAX_TEXT, unreadable

# Every trace starts with as many rows, so that their number says nothing about the answer.
FIRST_ROWS, SPARE_ROWS, MORE_ROWS = 10, 2, 5
COLUMNS = ("take", "frontier")
NONE_OF_THEM = Option(NONE, "None of them")


class Box(NamedTuple):
    """A text box, or a set of radio buttons or of tick boxes."""

    place: str  # as the grader names it
    name: str
    options: tuple[Option, ...]
    value: Any  # text or, of tick boxes, a list

    @property
    def chosen(self) -> list[str]:
        return self.value if isinstance(self.value, list) else [self.value] if self.value else []

    @property
    def fault(self) -> str:
        if self.options:
            is_offered = {option.id for option in self.options}.issuperset(self.chosen)
            return "" if is_offered else "Not saved: that is not one of the options."
        is_short = len(self.value) <= MAX_TEXT
        return "" if is_short else f"Not saved: this is longer than {MAX_TEXT} characters."


def _layout(part: PartView, rows: int) -> Iterator[tuple[str, str, tuple[Option, ...]]]:
    """The place, the name and the options of each box."""
    name = f"part-{part.id}"
    match part.field:
        case ChoiceField(options=options):
            yield "", name, options
        case SelectionField(options=options):
            yield "", name, (*options, NONE_OF_THEM)
        case TableField(cells=cells, options=options):
            yield from ((cell.id, f"{name}-{index}", options) for index, cell in enumerate(cells))
        case TraceField():
            for row in range(rows):
                yield from ((f"{row + 1}.{cell}", f"{name}-{row}-{cell}", ()) for cell in COLUMNS)
        case _:
            yield "", name, ()


def _as_typed(place: str, text: str | None) -> str:
    """Only what a browser would send back unchanged, so an untouched answer never looks edited."""
    if not text:
        return ""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip()
    return text if place.endswith(".frontier") else text.replace("\n", " ")


class PartForm:
    def __init__(self, part: PartView, boxes: list[Box]) -> None:
        self.part, self.boxes = part, boxes
        self.faults = {box.name: fault for box in boxes if box.value and (fault := box.fault)}
        self.answer = self._answer() or None  # None if the part is blank
        if self.answer == [NONE] and isinstance(part.field, SelectionField):
            self.answer = []

    @classmethod
    def posted(cls, part: PartView, data: MultiDict[str, str]) -> Self:
        rows = 0
        if isinstance(part.field, TraceField):
            rows = next((n for n in range(MAX_ROWS, 0, -1) if _has_row(data, part, n - 1)), 0)
        is_list = isinstance(part.field, SelectionField)
        boxes = [
            Box(
                place,
                name,
                options,
                data.getlist(name) if is_list else _as_typed(place, data.get(name)),
            )
            for place, name, options in _layout(part, rows)
        ]
        return cls(part, boxes)

    @classmethod
    def showing(cls, part: PartView, answer: Any, rows: int = 0) -> Self:
        match part.field:
            case SelectionField():
                values = [[NONE] if answer == [] else answer or []]
            case TableField(cells=cells):
                values = [(answer or {}).get(cell.id, "") for cell in cells]
            case TraceField():
                values = [row.get(cell, "") for row in answer or [] for cell in COLUMNS]
                rows = min(max(FIRST_ROWS, len(answer or []) + SPARE_ROWS, rows), MAX_ROWS)
            case _:
                values = [answer or ""]
        filled = zip(_layout(part, rows), chain(values, repeat("")), strict=False)
        return cls(part, [Box(*box, value) for box, value in filled])

    @property
    def rows(self) -> list[tuple[Box, Box]]:
        """Of a trace."""
        return list(zip(self.boxes[::2], self.boxes[1::2], strict=True))

    def _answer(self) -> Answer:
        match self.part.field:
            case SelectionField():
                return [each.id for each in self.boxes[0].options if each.id in self.boxes[0].value]
            case TableField():
                return {box.place: box.value for box in self.boxes if box.value}
            case TraceField():
                rows = [{"take": take.value, "frontier": after.value} for take, after in self.rows]
                while rows and not any(rows[-1].values()):
                    rows.pop()
                return rows
            case _:
                return str(self.boxes[0].value)

    @property
    def problems(self) -> dict[str, str]:
        """By the name of the input: what breaks a limit, or else what cannot be read."""
        doubts = dict(unreadable(self.part.field, self.answer)) if self.answer else {}
        return {
            box.name: doubts[box.place] for box in self.boxes if box.place in doubts
        } | self.faults


def _has_row(data: MultiDict[str, str], part: PartView, row: int) -> bool:
    return f"part-{part.id}-{row}-take" in data or f"part-{part.id}-{row}-frontier" in data


def inputs_for(question: QuestionView, answers: Answers) -> dict[str, Any]:
    """What a browser sends for these answers, by the name of the input."""
    forms = (PartForm.showing(p, answers[p.id]) for p in question.parts if p.id in answers)
    return {box.name: box.value for form in forms for box in form.boxes if box.value}
