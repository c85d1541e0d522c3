"""Tasks that work out values without a search: g, h and f, the next node, and the 8-puzzle."""

import re

from generators.audit.students.sheet import PLAIN, Forms, Path, Pen, Sheet, Skill, Value
from grader.figures import GridFigure


def _arrowed_path(text: str) -> Path:
    return tuple(re.findall(r"\w+(?: → \w+)+", text)[0].split(" → "))


def _g(sheet: Sheet, pen: Pen, path: Path) -> Value:
    return sheet.graph.cost(path[-2:] if pen.believes("last-edge-as-g") else path)


def _ghf(sheet: Sheet, pen: Pen) -> None:
    path, estimates = _arrowed_path(sheet.text), sheet.graph.h
    g = pen.number("g", _g(sheet, pen, path))
    earlier: Value = 0
    if pen.believes("accumulates-h"):
        counted = path[pen.method.form == "without the start" : -1]
        earlier = sum(estimates[node] for node in counted)
    in_h = earlier if pen.method.form == "in h too" else 0
    h = pen.number("h", estimates[path[-1]] + in_h)
    pen.number("f", g + h + earlier - in_h)


def _next_node(sheet: Sheet, pen: Pen) -> None:
    g = {n: _g(sheet, pen, _arrowed_path(row["Reached by"])) for n, row in sheet.rows.items()}
    h = {node: sheet.graph.h[node] for node in g}
    f = {node: g[node] + h[node] for node in g}
    astar = h if pen.believes("ignores-g") else g if pen.believes("ignores-h") else f
    for part, values in {"ucs": g, "greedy": h, "astar": astar}.items():
        pen.put(part, min(values, key=values.__getitem__))
    pen.number("value", astar[str(pen.answers["astar"])])


def _puzzle(sheet: Sheet, pen: Pen) -> None:
    state, goal = (
        {tile: (y, x) for y, row in enumerate(board.rows) for x, tile in enumerate(row)}
        for board in sheet.blocks(GridFigure)[0].boards
    )

    def distance(tile: str, square: tuple[int, int]) -> int:
        return abs(square[0] - goal[tile][0]) + abs(square[1] - goal[tile][1])

    away = {tile: distance(tile, square) for tile, square in state.items()}
    blank = away.pop("") * pen.believes("counts-the-blank")
    pen.number("misplaced", sum(steps > 0 for steps in (*away.values(), blank)))
    pen.number("manhattan", sum(pen.table("distances", away).values()) + blank)
    if sheet.asks("slides"):
        tiles = (option.id for option in sheet.options("slides"))
        pen.ticks("slides", (tile for tile in tiles if distance(tile, state[""]) < away[tile]))


def _ghf_misconceptions(sheet: Sheet) -> Forms:
    return {"last-edge-as-g": PLAIN, "accumulates-h": ("", "without the start", "in h too")}


SKILLS = (
    Skill(lambda sheet: sheet.asks("g", "h", "f"), _ghf, _ghf_misconceptions),
    Skill(
        lambda sheet: sheet.asks("ucs", "greedy", "astar"),
        _next_node,
        lambda sheet: dict.fromkeys(("ignores-g", "ignores-h", "last-edge-as-g"), PLAIN),
    ),
    Skill(
        lambda sheet: sheet.asks("misplaced", "distances", "manhattan"),
        _puzzle,
        lambda sheet: {"counts-the-blank": PLAIN},
    ),
)
