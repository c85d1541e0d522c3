"""Statements and solutions as data for the templates."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from app.printing.figures import figure_data
from grader.content import Block, Bullets, Replay, Table, Text
from grader.numbers import rounded

Data = dict[str, Any]


def blocks_data(blocks: Iterable[Block]) -> list[Data]:
    return [_block(block) for block in blocks]


def tied(text: str) -> str:
    """Text whose lines do not break inside "S → A" or "w = 2"."""
    return re.sub(" ([→=≤≥]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def points_text(points: Fraction) -> str:
    return f"{rounded(points)} point{'' if points == 1 else 's'}"


def _block(block: Block) -> Data:
    match block:
        case Text():
            return {"type": "text", "text": tied(block.text)}
        case Bullets():
            return {"type": "bullets", "items": [tied(item) for item in block.items]}
        case Table():
            return {"type": "table", "head": block.head, "rows": block.rows}
        case Replay(head, frames):
            padding = ("",) * len(head)
            rows = [(*(f.cells + padding)[: len(head)], tied(f.text)) for f in frames]
            return {"type": "steps", "head": head, "rows": rows}
        case _:
            return figure_data(block.draw())
