"""The WTForms form for one part of a question, and its answer in the grader's shape.

The inputs of a part `p` are named `part-p`, `part-p-0` for the first cell of a table, and
`part-p-0-take` and `part-p-0-frontier` for the first row of a trace.
"""

from functools import cached_property, lru_cache
from typing import Any, Self

import wtforms
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm
from wtforms.validators import Length, Optional

from grader.fields import (
    NONE,
    Answer,
    Answers,
    ChoiceField,
    Field,
    Option,
    SelectionField,
    TableField,
    TraceField,
)
from grader.question import PartView, QuestionView
from grader.reading import MAX_ROWS, MAX_TEXT, unreadable

# Every trace starts with as many rows, so that their number says nothing about the answer.
FIRST_ROWS, SPARE_ROWS, MORE_ROWS = 10, 2, 5

_LENGTH = Length(max=MAX_TEXT, message="Not saved: this is longer than %(max)d characters.")


def _as_typed(text: str | None) -> str:
    """Only what a browser would send back unchanged, so an untouched answer never looks edited."""
    return (text or "").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip()


def _line(label: str = "") -> wtforms.StringField:
    one_line = [_as_typed, lambda text: text.replace("\n", " ")]
    return wtforms.StringField(label, [_LENGTH], filters=one_line)


def _choices(*options: Option) -> list[wtforms.SelectChoice]:
    return [wtforms.SelectChoice(option.id, option.label) for option in options]


def _one_of(options: tuple[Option, ...], label: str = "") -> wtforms.RadioField:
    return wtforms.RadioField(label, [Optional()], choices=_choices(*options))


class _Row(wtforms.Form):
    take = _line()
    frontier = wtforms.TextAreaField("", [_LENGTH], filters=[_as_typed])


@lru_cache(maxsize=1024)
def _unbound(field: Field) -> wtforms.Field:
    match field:
        case ChoiceField(options=options):
            return _one_of(options)
        case SelectionField(options=options):
            choices = _choices(*options, Option(NONE, "None of them"))
            return wtforms.SelectMultipleField(choices=choices)
        case TableField(cells=cells, options=options):
            boxes = {
                str(index): _one_of(options, cell.label) if options else _line(cell.label)
                for index, cell in enumerate(cells)
            }
            return wtforms.FormField(type("Cells", (wtforms.Form,), boxes))
        case TraceField():
            return wtforms.FieldList(wtforms.FormField(_Row), max_entries=MAX_ROWS)
        case _:
            return _line()


class PartForm:
    def __init__(self, part: PartView, posted: MultiDict[str, str] | None, data: Any) -> None:
        name = f"part-{part.id}"
        form = BaseForm({name: _unbound(part.field)})
        form.process(posted, data={} if data is None else {name: data})
        self.part, self.control, self.validate = part, form[name], form.validate

    @classmethod
    def posted(cls, part: PartView, data: MultiDict[str, str]) -> Self:
        return cls(part, data, None)

    @classmethod
    def showing(cls, part: PartView, answer: Any, rows: int = 0) -> Self:
        match part.field:
            case SelectionField() if answer == []:
                answer = [NONE]
            case TableField(cells=cells) if answer:
                answer = {str(index): answer.get(cell.id) for index, cell in enumerate(cells)}
            case TraceField():
                written = answer or []
                count = min(max(FIRST_ROWS, len(written) + SPARE_ROWS, rows), MAX_ROWS)
                answer = written + [{}] * (count - len(written))
        return cls(part, None, answer)

    @cached_property
    def answer(self) -> Answer | None:
        """None if the part is blank."""
        data = self.control.data
        match self.part.field:
            case SelectionField() if data:
                ticked = [choice.value for choice in self.control.choices if choice.value in data]
                return [] if ticked == [NONE] else ticked
            case TableField(cells=cells):
                typed = {cell.id: data[str(index)] for index, cell in enumerate(cells)}
                return {cell: text for cell, text in typed.items() if text} or None
            case TraceField():
                while data and not any(data[-1].values()):
                    data.pop()
        answer: Answer | None = data or None
        return answer

    @cached_property
    def problems(self) -> dict[str, str]:
        """By the name of the input: what breaks a limit, or else what cannot be read."""
        inputs = self.inputs()
        found = {
            inputs[place].name: text for place, text in unreadable(self.part.field, self.answer)
        }
        return found | {box.name: box.errors[0] for box in inputs.values() if box.errors}

    def inputs(self) -> dict[str, wtforms.Field]:
        """The inputs, by the grader's names for their places."""
        match self.part.field:
            case TableField(cells=cells):
                return {cell.id: box for cell, box in zip(cells, self.control, strict=True)}
            case TraceField():
                rows = enumerate(self.control, 1)
                return {f"{number}.{box.short_name}": box for number, row in rows for box in row}
            case _:
                return {"": self.control}


def inputs_for(question: QuestionView, answers: Answers) -> dict[str, Any]:
    """What a browser sends for these answers, by the name of the input."""
    boxes = (
        box
        for part in question.parts
        if part.id in answers
        for box in PartForm.showing(part, answers[part.id]).inputs().values()
    )
    return {box.name: box.data for box in boxes if box.data}
