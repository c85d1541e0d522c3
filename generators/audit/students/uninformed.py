"""Uninformed search by hand: traces, iterative deepening and two-sided search."""

import re
from collections.abc import Iterator
from dataclasses import replace

from generators.audit.students.best_first import has_trace
from generators.audit.students.sheet import PLAIN, Forms, Path, Pen, Sheet, Skill, Value, write_path

WRONG_ORDERS = {
    "bfs": ("stack-for-queue", "orders-by-cost"),
    "dfs": ("queue-for-stack", "orders-by-cost", "children-reversed"),
    "ucs": ("last-edge-as-g",),
}
WRONG_PASSES = ("queue-for-stack", "children-reversed", "limit-counts-nodes", "skips-visited")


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
    words = "expanded by both.* through" if hasty else "at least the cost|expanded by both.* best"
    pen.put("stop", next(o.id for o in sheet.options("stop") if re.search(words, o.label)))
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
        lambda sheet: sheet.asks("meeting", "forward", "backward"),
        _two_sided,
        lambda sheet: dict.fromkeys(("stops-at-first-meeting", "halves-the-nodes"), PLAIN),
    ),
)
