"""Statements and solutions as data for the templates."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from app.printing.figures import figure_data
from grader.content import Block, Bullets, Replay, Table, Text
from grader.numbers import rounded

Data = dict[str, Any]

LONGEST_CENTRED = 20  # of the cells of a table's column, in characters


def blocks_data(blocks: Iterable[Block]) -> list[Data]:
    return [_block(block) for block in blocks]


def tied(text: str) -> str:
    """Text whose lines do not break inside "S → A", "g + h", "c(a, b)" or "S-A-B 7"."""
    text = re.sub(r" ([→=≤≥]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)
    text = re.sub(r"(?<=\b[gh]) \+ ", "\N{NO-BREAK SPACE}+\N{NO-BREAK SPACE}", text)
    text = re.sub(r"(-[A-Z]\w*|\bln) (?=\d)", "\\1\N{NO-BREAK SPACE}", text)
    text = re.sub(r", (?=\w\))", ",\N{NO-BREAK SPACE}", text)
    return re.sub(r"-(?<=[A-Z\d]-)(?=[A-Z])", "\N{NON-BREAKING HYPHEN}", text)


def points_text(points: Fraction) -> str:
    return f"{rounded(points)} point{'' if points == 1 else 's'}"


def _block(block: Block) -> Data:
    match block:
        case Text():
            return {"type": "text", "text": tied(block.text)}
        case Bullets():
            return {"type": "bullets", "items": [tied(item) for item in block.items]}
        case Table():
            sentences = [max(map(len, c)) > LONGEST_CENTRED for c in zip(*block.rows, strict=False)]
            return {"type": "table", "head": block.head, "rows": block.rows, "prose": sentences}
        case Replay(head, frames):
            padding = ("",) * len(head)
            rows = [(*map(tied, (f.cells + padding)[: len(head)]), tied(f.text)) for f in frames]
            # In ems. The last column takes what is left.
            columns = list(zip(head, *rows, strict=False))[:-1]
            widths = [min(0.55 * max(map(len, c)) + 1, 18 / len(columns)) for c in columns]
            return {"type": "steps", "head": head, "rows": rows, "widths": widths}
        case _:
            return figure_data(block.draw())
