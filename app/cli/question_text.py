"""A question as plain text. This knows the blocks and the fields, and no kind."""

from collections.abc import Iterator

from app.cli.terminal import paragraph, table
from grader.content import Block, Bullets, Replay, Table, Text
from grader.fields import (
    Answer,
    ChoiceField,
    Field,
    NumberField,
    Option,
    SelectionField,
    SequenceField,
    TableField,
    TraceField,
    WordsField,
)
from grader.question import Part, Question
from grader.reading import describe, read_rows

INDENT = "   "
LONGEST_LABEL = 40  # of cells that share a line
_SEQUENCES = {
    "path": "A path.",
    "nodes": "Nodes, in order.",
    "numbers": "Numbers, with commas.",
    "steps": "Letters, in order.",
}


def question_text(question: Question, with_solution: bool) -> str:
    sections = [f"{question.title} ({question.kind}, {question.level}, seed {question.seed})"]
    sections += map(_block, question.statement)
    if question.conventions:
        sections.append("Rules\n" + _block(Bullets(question.conventions)))
    for number, part in enumerate(question.parts, 1):
        first, *more = f"{part.prompt} [{part.id}]".splitlines()
        prompt = [paragraph(first, f"{number}. "), *(paragraph(line, INDENT) for line in more)]
        sections.append("\n".join([*prompt, *_how_to_answer(part.field)]))
    if with_solution:
        keys = (_key(n, part, question.key[part.id]) for n, part in enumerate(question.parts, 1))
        sections += "\n".join(["Key", *keys]), "Solution", *map(_block, question.solution)
    return "\n\n".join(sections)


def _block(block: Block) -> str:
    match block:
        case Text():
            return paragraph(block.text)
        case Bullets():
            return "\n".join(paragraph(item, "- ") for item in block.items)
        case Table():
            return table([block.head, *block.rows], INDENT)
        case Replay():
            return "\n".join(_replay(block))
        case _:
            drawing = block.draw()
            return f"{paragraph(drawing.summary)}\n{table(drawing.table, INDENT)}"


def _replay(replay: Replay) -> Iterator[str]:
    for frame in replay.frames:
        cells = zip(replay.head, frame.cells, strict=False)
        if facts := "; ".join(f"{title}: {cell}" for title, cell in cells if cell):
            yield paragraph(facts, "- ")
        yield paragraph(frame.text, "  " if facts else "- ")


def _how_to_answer(field: Field) -> Iterator[str]:
    options: tuple[Option, ...] = ()
    match field:
        case NumberField():
            how = "A number."
        case WordsField():
            how = "A term."
        case SequenceField():
            how = _SEQUENCES[field.of]
        case ChoiceField(options=options):
            how = "One of:"
        case SelectionField(options=options):
            how = "Any of these, or none:"
        case TableField(options=options) if max(len(c.label) for c in field.cells) > LONGEST_LABEL:
            yield from (paragraph(_labelled(cell.id, cell.label), INDENT) for cell in field.cells)
            how = "For each, one of:" if options else "For each, a number."
        case TableField(options=options):
            cells = "; ".join(_labelled(cell.id, cell.label) for cell in field.cells)
            how = f"For each of {cells}: " + ("one of" if options else "a number.")
        case TraceField():
            how = f"A row a step: the path taken, then the frontier with each {field.value_name}."
    yield paragraph(how, INDENT)
    for option in options:
        yield paragraph(_labelled(option.id, option.label), INDENT + "- ")


def _labelled(name: str, label: str) -> str:
    """A label, with the id by which `frontier grade` knows it."""
    return label if name == label else f"{label} [{name}]"


def _key(number: int, part: Part, key: Answer) -> str:
    if isinstance(part.field, TraceField):
        rows = [("Take", "Frontier"), *(row[1:] for row in read_rows(key))]
        return f"{number}. {table(rows, INDENT).lstrip()}"
    return paragraph(describe(part.field, key), f"{number}. ")
