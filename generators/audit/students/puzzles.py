"""Tasks about heuristics for puzzles: relaxed problems, and pattern databases."""

import math
import re
from collections.abc import Callable
from itertools import pairwise

from generators.audit.students.sheet import PLAIN, Pen, Sheet, Skill, Value, read
from grader.content import Bullets, Table
from grader.figures import GridFigure

# The opening words of each definition, with its value.
Definitions = dict[str, Value]


def _tiles(sheet: Sheet, pen: Pen) -> Definitions:
    state, goal = (sum(board.rows, ()) for board in sheet.blocks(GridFigure)[0].boards)
    places = [
        (at, goal.index(t)) for at, t in enumerate(state) if t or pen.believes("counts-the-blank")
    ]
    rows, columns = (
        [abs(a // 3 - b // 3) for a, b in places],
        [abs(a % 3 - b % 3) for a, b in places],
    )
    misplaced = sum(a != b for a, b in places)
    return {
        "the number of misplaced": misplaced,
        "twice": 2 * misplaced,
        "the sum of r + c over": sum(rows + columns),
        "the sum of max": sum(map(max, rows, columns)),
        "the sum of r + c + 1": misplaced + sum(rows + columns),
        "the number of tiles in a wrong row": sum(map(bool, rows + columns)),
    }


def _pancakes(sheet: Sheet, pen: Pen) -> Definitions:
    stack = [int(size) for size in sheet.rows["Stack"].values()]
    away = [abs(size - place) for place, size in enumerate(stack, 1)]
    on_top, at_bottom = stack[0] == max(stack), stack[-1] == max(stack)
    return {
        "the number of breakpoints": sum(abs(a - b) > 1 for a, b in pairwise(stack))
        + (not at_bottom),
        "0 if the largest": 0 if at_bottom else 1 if on_top else 2,
        "0 for the sorted": int(stack != sorted(stack)),
        "the number of pancakes": sum(map(bool, away)),
        "the sum": sum(away),
    }


def _gaps(sheet: Sheet, row: str) -> list[int]:
    return [abs(int(n) - int(sheet.rows["Goal"][head])) for head, n in sheet.rows[row].items()]


def _knight(sheet: Sheet, pen: Pen) -> Definitions:
    x, y = _gaps(sheet, "Knight")
    terms = {"x": x, "y": y, "(x + y)": x + y, "max(x, y)": max(x, y)}
    shares = {f"{term} / {n}": math.ceil(v / n) for term, v in terms.items() for n in (2, 3)}
    return {"x + y.": x + y, "max(x, y).": max(x, y), **shares}


def _jugs(sheet: Sheet, pen: Pen) -> Definitions:
    errors = _gaps(sheet, "Now")
    return {
        "half": sum(errors) // 2,
        "the error of jug A": errors[0],
        "the sum": sum(errors),
        "the number of jugs with an error, less": 2 - errors.count(0),
        "the number of jugs with an error.": 3 - errors.count(0),
    }


PUZZLES: dict[str, Callable[[Sheet, Pen], Definitions]] = {
    "8-puzzle": _tiles,
    "pancakes": _pancakes,
    "knight": _knight,
    "jugs": _jugs,
}


def _relaxation(sheet: Sheet, pen: Pen) -> None:
    known = next(work(sheet, pen) for word, work in PUZZLES.items() if word in sheet.text)
    values = {}
    for cell, item in zip(sheet.cells("values"), sheet.blocks(Bullets)[0].items, strict=True):
        (values[cell],) = (
            v for words, v in known.items() if item[len("h₁ is ") :].startswith(words)
        )
    pen.table("values", values)


def _databases(sheet: Sheet, pen: Pen) -> None:
    state, _, names = (sum(board.rows, ()) for board in sheet.blocks(GridFigure)[0].boards)
    tiles, own, values = {}, {}, {}
    for table in sheet.blocks(Table):
        name, (row,) = table.head[0][0], table.rows
        tiles[name], own[name] = re.findall(r"\d", table.head[0]), row[0].startswith("Own")
        squares = "".join(names[state.index(tile)] for tile in tiles[name])
        values[name] = read(row[table.head.index(squares)])
    values, trusting = pen.table("lookups", values), pen.believes("sum-is-admissible")

    def adds(a: str, b: str) -> bool:
        counted_once = (own[a] and own[b]) or pen.believes("disjoint-means-additive")
        return trusting or (counted_once and set(tiles[a]).isdisjoint(tiles[b]))

    ticked = pen.ticks("additive", (o.id for o in sheet.options("additive") if adds(*o.id[::2])))
    sums = [values[a] + values[b] for a, _, b in map(tuple, ticked)]
    pen.number("estimate", sum(values.values()) if trusting else max([*values.values(), *sums]))


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("values", "relaxed"),
        _relaxation,
        lambda sheet: {"counts-the-blank": PLAIN if sheet.blocks(GridFigure) else ()},
    ),
    Skill(
        lambda sheet: sheet.asks("lookups", "additive", "estimate"),
        _databases,
        lambda sheet: dict.fromkeys(("sum-is-admissible", "disjoint-means-additive"), PLAIN),
    ),
)
