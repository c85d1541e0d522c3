"""A task as it is handed out. It is made from the question's view, which holds no key."""

from fractions import Fraction
from string import ascii_lowercase

from app.printing.blocks import Data, blocks_data, points_text, tied
from grader.fields import (
    TRACE_ROWS,
    ChoiceField,
    Field,
    NumberField,
    SelectionField,
    SequenceField,
    TableField,
    TraceField,
    WordsField,
)
from grader.numbers import rounded
from grader.question import QuestionView

NONE_OF_THEM = "None of them"
_SEQUENCES = {
    "path": "nodes, in order",
    "nodes": "node names, with commas",
    "numbers": "numbers, with commas",
    "steps": "letters, with commas",
}


def task_data(number: int, question: QuestionView, points: Fraction) -> Data:
    return {
        "number": number,
        "title": question.title,
        "worth": points_text(points),
        "statement": blocks_data(question.statement),
        "rules": [tied(sentence) for sentence in question.conventions],
        "parts": [
            {
                "letter": letter,
                "prompt": tied(part.prompt),
                "points": rounded(points * part.share),
                "field": {"type": part.field.type} | _field(part.field),
            }
            for letter, part in zip(ascii_lowercase, question.parts, strict=False)
        ],
    }


def _field(field: Field) -> Data:
    """`hint` tells someone with a pen what to do, where the prompt and the box do not."""
    options = [option.label for option in getattr(field, "options", ())]
    match field:
        case NumberField() | WordsField():
            return {"hint": ""}
        case SequenceField():
            return {"hint": _SEQUENCES[field.of], "long": len("".join(field.names)) > 20}
        case ChoiceField():
            return {"hint": "tick one", "options": options}
        case SelectionField():
            return {"hint": "tick all that apply", "options": [*options, NONE_OF_THEM]}
        case TableField():
            cells = [(cell.label, cell.default) for cell in field.cells]
            return {
                "hint": "tick one for each" if options else "",
                "options": options,
                "cells": cells,
            }
        case TraceField():
            return {
                "hint": "leave spare rows empty",
                "value": field.value_name,
                "rows": TRACE_ROWS,
                "example": field.example,
            }
