"""Uninformed search by hand: traces, iterative deepening, mazes, maps and two-sided search."""

import re
from collections.abc import Iterator
from dataclasses import replace

from generators.audit.students.best_first import has_trace
from generators.audit.students.searching import HandSearch
from generators.audit.students.sheet import (
    PLAIN,
    RIGHT,
    Forms,
    Path,
    Pen,
    Sheet,
    Skill,
    Value,
    write_path,
)
from grader.figures import MazeFigure
from grader.solver.rules import Algorithm

WRONG_ORDERS = {
    "bfs": ("stack-for-queue", "orders-by-cost"),
    "dfs": ("queue-for-stack", "orders-by-cost", "children-reversed"),
    "ucs": ("last-edge-as-g",),
}
WRONG_PASSES = ("queue-for-stack", "children-reversed", "limit-counts-nodes", "skips-visited")
# For each misconception in a maze or on a map: the search that was asked for, and the one run.
INSTEAD = {
    "stack-for-queue": ("bfs", "dfs"),
    "queue-for-stack": ("dfs", "bfs"),
    "children-reversed": ("dfs", "dfs"),
    "greedy-adds-g": ("greedy", "astar"),
    "ignores-g": ("astar", "greedy"),
    "ignores-h": ("astar", "ucs"),
}
STEPS = {"up": -1j, "right": 1, "down": 1j, "left": -1}


def _wrong_orders(sheet: Sheet) -> Forms:
    return dict.fromkeys(WRONG_ORDERS.get(sheet.algorithm or "", ()), PLAIN)


def _deepen(sheet: Sheet, pen: Pen) -> None:
    graph = sheet.graph
    reverse = (sheet.rules.ties == "lifo") != pen.believes("children-reversed")

    def visit(path: Path, depth: int, seen: set[str]) -> Iterator[Path]:
        yield path
        seen.add(path[-1])
        for child in sorted(graph.children[path[-1]], reverse=reverse) if depth else ():
            if child not in (seen if pen.believes("skips-visited") else path):
                yield from visit((*path, child), depth - 1, seen)

    for part in (part for part in sheet.parts if part.startswith("limit_")):
        limit = int(re.findall(r"\d+", sheet.parts[part].prompt)[0])
        paths = list(visit((graph.start,), limit - pen.believes("limit-counts-nodes"), set()))
        if pen.believes("queue-for-stack"):
            paths.sort(key=len)
        for goal in [path for path in paths if path[-1] in graph.goals][:1]:
            paths = paths[: paths.index(goal) + 1]
            pen.put("path", write_path(goal))
        pen.put(part, ", ".join(path[-1] for path in paths))


def _maze(sheet: Sheet, pen: Pen) -> None:
    (figure,) = sheet.blocks(MazeFigure)
    (_, *letters), *rows = figure.draw().table
    cells = {
        complex(x, int(number)): (f"{letters[x]}{number}", words)
        for number, *row in rows
        for x, words in enumerate(row)
        if "wall" not in words
    }
    start, goal = (next(z for z in cells if role in cells[z][1]) for role in ("start", "goal"))
    moves = figure.maze.order[:: -1 if pen.believes("children-reversed") else 1]
    algorithm = INSTEAD[pen.method.code][1] if pen.method.code else sheet.algorithm

    def priority(path: list[complex]) -> float:
        g, h = len(path), abs((goal - path[-1]).real) + abs((goal - path[-1]).imag)
        return {"greedy": h, "astar": g + h}.get(algorithm or "", 0)

    waiting, taken, length = [[start]], [], {start: 1}
    while True:
        path = min(waiting, key=priority)
        waiting = [other for other in waiting if other[-1] != path[-1]]
        taken.append(path[-1])
        if path[-1] == goal:
            break
        onward = [z for z in (path[-1] + STEPS[move] for move in moves) if z in cells]
        if algorithm == "dfs":
            waiting[:0] = [[*path, z] for z in onward if z not in taken]
            continue
        for z in onward:
            if z not in length or (algorithm == "astar" and len(path) + 1 < length[z]):
                length[z] = len(path) + 1
                waiting = [*(other for other in waiting if other[-1] != z), [*path, z]]
    pen.put("order", ", ".join(cells[z][0] for z in taken))
    pen.put("path", write_path(cells[z][0] for z in path))


def _instead(*asked: str | None) -> Forms:
    return {code: PLAIN if right in asked else () for code, (right, _) in INSTEAD.items()}


def _route(sheet: Sheet, pen: Pen) -> None:
    algorithms: tuple[Algorithm, ...] = ("greedy", "astar")
    for algorithm in algorithms:
        errs = INSTEAD.get(pen.method.code, ("",))[0] == algorithm
        search = HandSearch(sheet.graph, algorithm, sheet.rules, pen.method if errs else RIGHT)
        pen.put(f"{algorithm}_order", ", ".join(row.take.node for row in search.run().rows))
        if search.goal:
            pen.put(f"{algorithm}_path", write_path(search.goal.path))
            pen.number(f"{algorithm}_cost", search.goal.g)


def _route_mistakes(sheet: Sheet) -> Forms:
    # A tree search without h goes on for longer than any student does.
    return _instead("greedy", "astar") | (
        {"ignores-h": ()} if sheet.rules.repeats == "path" else {}
    )


def _two_sided(sheet: Sheet, pen: Pen) -> None:
    graph = sheet.graph
    ends = {"forward": graph.start, "backward": graph.goals[0]}
    reached: dict[str, dict[str, Value]] = {side: {end: 0} for side, end in ends.items()}
    done: dict[str, set[str]] = {side: set() for side in ends}
    while not done["forward"] & done["backward"]:
        waiting = ((g, s, n) for s in ends for n, g in reached[s].items() if n not in done[s])
        g, side, node = min(waiting)
        done[side].add(node)
        for child, cost in graph.children[node].items():
            reached[side][child] = min(g + cost, reached[side].get(child, g + cost))
    for side, end in ends.items():
        pen.ticks(side, sorted(done[side] - {end}))
    pen.put("meeting", node)
    met = str(pen.answers["meeting"])
    through = sum(replace(graph, goals=(end,)).true_cost(met) for end in ends.values())
    pen.number("met_cost", through)
    hasty = pen.believes("stops-at-first-meeting")
    pen.number("best_cost", through if hasty else graph.cost(graph.solutions[0]))
    words = "expanded by both" if hasty else "at least the cost"
    pen.put("stop", next(option.id for option in sheet.options("stop") if words in option.label))
    b, d = map(int, re.findall(r"\d+", sheet.parts["saving"].prompt)[:2])
    pen.number("saving", b**d // 2 if pen.believes("halves-the-nodes") else 2 * b ** (d // 2))


SKILLS = (
    # The trace itself is written by the skill that all traces share.
    Skill(has_trace, lambda sheet, pen: None, _wrong_orders),
    Skill(
        lambda sheet: sheet.algorithm == "iddfs" and sheet.asks("limit_1"),
        _deepen,
        lambda sheet: dict.fromkeys(WRONG_PASSES, PLAIN),
    ),
    Skill(
        lambda sheet: sheet.asks("order") and bool(sheet.blocks(MazeFigure)),
        _maze,
        lambda sheet: _instead(sheet.algorithm),
    ),
    Skill(
        lambda sheet: sheet.asks("greedy_order", "astar_order"),
        _route,
        _route_mistakes,
    ),
    Skill(
        lambda sheet: sheet.asks("meeting", "forward", "backward"),
        _two_sided,
        lambda sheet: dict.fromkeys(("stops-at-first-meeting", "halves-the-nodes"), PLAIN),
    ),
)
