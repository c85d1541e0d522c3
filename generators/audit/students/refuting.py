"""Tasks that find fault: with a false claim, and with someone else's trace."""

import re
from collections.abc import Iterator
from itertools import islice, product
from random import Random

from generators.audit.students.judging import graph_with
from generators.audit.students.searching import HandSearch
from generators.audit.students.sheet import (
    PLAIN,
    Graph,
    Path,
    Pen,
    Sheet,
    Skill,
    read,
    write,
    write_path,
)
from grader.fields import Answer

HUGE = 50
BLIND_TRIES = 12


def _is_admissible(sheet: Sheet, graph: Graph) -> bool:
    heuristics = [graph.h, *map(sheet.heuristic, sheet.rows)]
    return all(
        h[node] <= true for node in graph.h for true in [graph.true_cost(node)] for h in heuristics
    )


def _shown_by(sheet: Sheet, graph: Graph) -> tuple[bool, list[dict[str, Answer]]]:
    """Whether the claim's conclusion fails, and each right answer to the second part."""
    h = graph.h
    if sheet.algorithm:
        goal = HandSearch(graph, sheet.algorithm, sheet.rules).run().goal
        assert goal
        return goal.g > graph.true_cost(graph.start), [{"path": write_path(goal.path)}]
    found: list[dict[str, Answer]]
    if sheet.asks("arc"):
        found = [{"arc": f"{a}-{b}"} for a, b, cost in graph.arcs if h[a] - h[b] > cost]
    else:
        found = [{"node": n} for n in h if h[n] + sheet.heuristic("h₂")[n] > graph.true_cost(n)]
    return bool(found), found


def _counterexamples(sheet: Sheet, filling: dict[str, str]) -> Iterator[dict[str, Answer]]:
    """The filling with each witness to it, if it refutes the claim."""
    if all(read(text) > 0 for box, text in filling.items() if "-" in box):
        graph = graph_with(sheet, filling)
        fails, witnesses = _shown_by(sheet, graph) if _is_admissible(sheet, graph) else (False, [])
        yield from ({"filling": filling, **witness} for witness in witnesses if fails)


def other_fillings(sheet: Sheet) -> Iterator[dict[str, Answer]]:
    """The counterexamples among the key's neighbours, and among some blind tries."""
    key, rng = sheet.key["filling"], Random(0)
    assert isinstance(key, dict)
    moved = ((box, read(text) + step) for box, text in key.items() for step in (-1, -0.5, 1))
    tries = [key | {box: write(value)} for box, value in moved if value >= 0]
    tries += [{box: str(rng.randint(0, 12)) for box in key} for _ in range(BLIND_TRIES)]
    for filling in tries:
        yield from _counterexamples(sheet, filling)


def _refute(sheet: Sheet, pen: Pen) -> None:
    boxes = list(sheet.cells("filling"))
    if pen.believes("breaks-the-premise"):
        for numbers in product(*((1,) if "-" in box else (1, HUGE) for box in boxes)):
            filling = dict(zip(boxes, map(str, numbers), strict=True))
            if HUGE in numbers and _shown_by(sheet, graph_with(sheet, filling))[0]:
                pen.put("filling", filling)
    for filling in () if "filling" in pen.answers else _extremes(sheet, boxes):
        if any(_counterexamples(sheet, filling)):
            pen.put("filling", filling)
            break
    if isinstance(own := pen.answers.get("filling"), dict) and all(
        read(own[b]) for b in boxes if "-" in b
    ):
        for witness in islice(_shown_by(sheet, graph_with(sheet, own))[1], 1):
            pen.put(*witness.popitem())


def _extremes(sheet: Sheet, boxes: list[str]) -> Iterator[dict[str, str]]:
    """For each choice of small costs, every h either as high as it may be, or 0."""
    arcs, nodes = [box for box in boxes if "-" in box], [box for box in boxes if "-" not in box]
    for costs in product(map(str, range(1, 10)), repeat=len(arcs)):
        chosen = dict(zip(arcs, costs, strict=True))
        graph = graph_with(sheet, chosen | dict.fromkeys(nodes, "0"))
        for values in product(*((write(graph.true_cost(node)), "0") for node in nodes)):
            yield dict(zip(nodes, values, strict=True)) | chosen


def _entries(text: str) -> dict[Path, int]:
    return {tuple(path.split("-")): int(f) for path, f in re.findall(r"([\w-]+) (\d+)", text)}


def _first_fault(sheet: Sheet) -> tuple[str, str, Path]:
    """Redo the search beside the written one, as far as their first difference."""
    graph = sheet.graph
    search = HandSearch(graph, "astar", sheet.rules).run()
    for (step, cells), row in zip(sheet.rows.items(), search.rows, strict=False):
        take, frontier = cells.values()
        if take != write_path(row.take.path):
            return step, "least f", row.take.path
        written = _entries(frontier)
        for entry in row.frontier or ():
            is_child = entry.path[:-1] == row.take.path
            if entry.path not in written:
                return step, "left out" if is_child else "lost", entry.path
            if error := written[entry.path] - entry.value:
                why = {-row.take.g: "last edge", graph.h[row.take.node]: "parent's h"}
                return step, why[error], entry.path
    raise ValueError("the trace has no mistake")


def _find_the_error(sheet: Sheet, pen: Pen) -> None:
    step, words, path = _first_fault(sheet)
    pen.put("step", step)
    pen.put("fault", next(o.id for o in sheet.options("fault") if words in o.label))
    pen.put("entry", write_path(path))
    pen.number("right_f", sheet.graph.cost(path) + sheet.graph.h[path[-1]])


SKILLS = (
    Skill(lambda sheet: sheet.asks("filling"), _refute, lambda _: {"breaks-the-premise": PLAIN}),
    Skill(lambda sheet: sheet.asks("step", "fault", "entry"), _find_the_error),
)
