"""Where the pieces of a task go. Lengths are in ems, so that large print needs no rules of its own.

Typst could measure a task, but that sets it twice, and setting is most of a copy's time. So
heights are estimated here, on the generous side, and Typst only follows the plan.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Self

from app.printing.blocks import Data
from app.printing.order import Options

# In points.
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}
MARGINS = {"x": 42, "top": 55, "bottom": 30}
FONT_SIZE, LARGE_FONT_SIZE = 10, 16
TRACE_ROW = 30

# As in the templates. An average character is a little narrower than this.
CHARACTER, LINE, OPTION, PEN = 0.46, 1.2, 1.6, 2.3
HEADING, GAP, GUTTER, LETTER, POINTS = 3, 0.8, 1.2, 1.8, 2.6
NARROWEST, SHORTEST_PROMPT, ASIDE_HEIGHT = 21.5, 11, 17
# Of one unit of a drawing. At the least, a cost is set in 8 points.
LARGEST_SCALE, LEAST_SCALE = 0.046, 0.04


@dataclass(frozen=True)
class Page:
    """The space within the margins."""

    width: float
    height: float
    em: float  # in points

    @classmethod
    def of(cls, options: Options, scale: float = 1) -> Self:
        width, height = PAPERS[options.paper]
        em = scale * (LARGE_FONT_SIZE if options.large_print else FONT_SIZE)
        width, height = width - 2 * MARGINS["x"], height - MARGINS["top"] - MARGINS["bottom"]
        return cls(width / em, height / em, em)


def arranged(task: Data, page: Page) -> Data:
    """The task, with its figures' scales and a plan.

    `aside` is a figure or a table that stands to the right of the statement and of the first
    `beside` parts, which are `narrow`. `whole` says that the task is to be kept on one page.
    """
    figures = [block for block in task["statement"] if block["type"] == "figure"]
    for figure in figures:
        figure["unit"] = _scale(figure, page.width, 0.36 * page.height / len(figures))
    for part in task["parts"]:
        if part["field"]["type"] == "trace":
            part["field"]["row"] = TRACE_ROW / page.em
    plans = [_plan(task, page.width, None, 0)]
    shown = figures or [block for block in task["statement"] if block["type"] == "table"]
    if len(shown) == 1 and (aside := _aside(shown[0], page.width)):
        plans = [_plan(task, page.width, aside, n) for n in _cuts(task["parts"])] + plans
    # A narrow column is worth having only for the lines that it saves.
    best = min(plans, key=lambda plan: plan["height"] + 0.3 * plan["beside"])
    # With nothing to look back at, a page may end between two parts.
    whole = bool(shown) and best["height"] <= page.height
    return (best if whole else plans[-1]) | {"whole": whole}


def _plan(task: Data, width: float, aside: Data | None, beside: int) -> Data:
    statement = [b for b in task["statement"] if not aside or b["type"] != aside["type"]]
    narrow = width - aside["room"] - GUTTER if aside else width
    parts = [_part(part, narrow if n < beside else width) for n, part in enumerate(task["parts"])]
    for above, part in pairwise(parts):
        # Rows of boxes under the same labels read as one table.
        one, other = above["field"], part["field"]
        if "cell" in one and one["prompt_width"] and one | {"labelled": True} == other:
            other["labelled"], part["height"] = False, part["height"] - LINE
    heights = [part.pop("height") for part in parts]
    left = sum(_height(block, narrow) + GAP for block in statement) + sum(heights[:beside])
    left += _lines(" • ".join(task["rules"]), narrow / 0.92)
    right, legend = _height(aside, aside["room"]) if aside else 0, ""
    if aside and aside.get("legend") and 0.9 * left + LINE < right:
        # The legend costs no height where the words are shorter than the figure.
        legend, aside = aside["legend"], aside | {"legend": ""}
        left, right = left + _lines(legend, narrow / 0.8), _height(aside, aside["room"])
    return task | {
        "legend": legend,
        "statement": statement,
        "parts": parts,
        "aside": aside,
        "beside": beside,
        "narrow": narrow,
        "height": HEADING + max(left, right) + sum(heights[beside:]),
    }


def _scale(figure: Data, width: float, height: float) -> float:
    unit: float = min(LARGEST_SCALE, width / figure["width"], height / figure["height"])
    return unit


def _aside(block: Data, width: float) -> Data | None:
    """The block with the room that it needs, unless that leaves too little for the words."""
    if block["type"] == "figure":
        unit = max(LEAST_SCALE, _scale(block, 0.53 * width, ASIDE_HEIGHT))
        block = block | {"unit": unit, "room": max(unit * block["width"], NARROWEST)}
    else:
        columns = zip(block["head"], *block["rows"], strict=False)
        block = block | {"room": sum(max(map(_length, column)) + 1.5 for column in columns)}
    return block if width - block["room"] >= NARROWEST else None


def _cuts(parts: list[Data]) -> list[int]:
    """How many parts may stand beside a figure. Boxes of one sort stay in line; a trace is wide."""
    sorts = [(part["field"]["type"], bool(part["field"].get("options"))) for part in parts]
    last = next((n for n, (sort, _) in enumerate(sorts) if sort == "trace"), len(parts))
    return [n for n in range(last + 1) if n in (0, len(parts)) or sorts[n - 1] != sorts[n]]


def _height(block: Data, width: float) -> float:
    match block["type"]:
        case "text":
            return _lines(block["text"], width)
        case "bullets":
            return _lines("\n".join(block["items"]), width - 1.5)
        case "figure":
            height: float = block["height"] * block["unit"]
            return height + _lines(block["legend"], width / 0.8)
        case _:
            rows = (block["head"], *block["rows"])
            return sum(_lines("  ".join(row), width) + 0.3 for row in rows)


def _part(part: Data, width: float) -> Data:
    """The answer stands beside the prompt if that leaves the prompt room, and else under it."""
    width -= LETTER + POINTS
    field, needed, height = _field(part["field"], width)
    words = f"{part['prompt']} {field['hint']}"
    left = width - needed - 1
    # Options are read after their prompt, so they stand beside it only if it is one line.
    lines = 1 if field["type"] in ("choice", "selection") else 3
    is_beside = left >= SHORTEST_PROMPT and _length(words) <= lines * left
    height = max(height, _lines(words, left)) if is_beside else height + _lines(words, width) + 0.4
    field = field | {"width": min(needed, width), "prompt_width": left if is_beside else None}
    return part | {"field": field, "height": height + GAP}


def _field(field: Data, width: float) -> tuple[Data, float, float]:
    """The field with its inner widths, the width that it would like, and its height."""
    options = [_length(label) + 2.5 for label in field.get("options", ())]
    match field["type"]:
        case "sequence" if field["long"]:
            return field, width, PEN
        case "number" | "words" | "sequence":
            return field, {"number": 7, "words": 18, "sequence": 22}[field["type"]], PEN
        case "trace":
            return field, width, field["row"] * field["rows"] + 4
        case "table" if options:
            labels = [_length(label) + 1 for label, _ in field["cells"]]
            head = min(max(labels), max(0.45 * width, width - sum(options)))
            row = min(head + sum(options), width)
            lines = max(_rows(options, row - head + 0.01), ceil(max(labels) / head))
            rows = _rows([row + 1.2] * len(labels), width + 1.21)
            return (
                field | {"head": head, "row": row, "wraps": lines > 1},
                width,
                (OPTION * lines + 0.6 * (lines > 1)) * rows,
            )
        case "table":
            cell = max(3.9, *(_length(a + b) + (2.2 if b else 0.4) for a, b in field["cells"]))
            cells = [cell + 0.4] * len(field["cells"])
            rows = _rows(cells, width + 0.4)
            field = field | {"cell": min(cell, width), "labelled": True}
            return field, sum(cells) - 0.39, (PEN + 1.8) * rows - 0.7
        case _:
            rows = _rows(options, width + POINTS + 1.1)
            # Among sentences that have a line each, one that shares its line is overlooked.
            is_list = rows > 1 and max(options) > 0.5 * width
            return (
                field | {"is_list": is_list},
                sum(options),
                OPTION * (len(options) if is_list else rows),
            )


def _length(text: str) -> float:
    return CHARACTER * len(text)


def _lines(text: str, width: float) -> float:
    return LINE * sum(ceil(_length(line) / width) for line in text.splitlines())


def _rows(widths: list[float], width: float) -> int:
    """How many lines these pieces fill, if only one that is too long for any line is broken."""
    rows, left = 0, 0.0
    for piece in widths:
        if piece > left:
            rows, left = rows + ceil(piece / width), width
        left -= piece
    return rows
