"""Tasks about one heuristic on a graph: true costs, admissibility, consistency and repair."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product

from generators.audit.students.sheet import PLAIN, Forms, Graph, Pen, Sheet, Skill, Value

Heuristic = dict[str, Value]
Arcs = tuple[tuple[str, str, Value], ...]


def is_consistent(graph: Graph, h: Heuristic) -> bool:
    return all(h[a] <= cost + h[b] for a, b, cost in graph.arcs)


def fewest_change_repairs(graph: Graph) -> list[Heuristic]:
    """Every consistent h in whole numbers that changes as few nodes as possible, by brute force."""
    return _fewest_change_repairs(tuple(graph.h.items()), tuple(graph.arcs), graph.goals)


@lru_cache(maxsize=1)  # every student of one sitting asks
def _fewest_change_repairs(
    values: tuple[tuple[str, Value], ...], arcs: Arcs, goals: tuple[str, ...]
) -> list[Heuristic]:
    h = dict(values)
    free = [node for node in h if node not in goals]
    for size in range(len(free) + 1):
        ceiling = max(h.values()) + max(cost for _, _, cost in arcs) * size
        found: list[Heuristic] = []
        for nodes in combinations(free, size):
            kept = {node: value for node, value in h.items() if node not in nodes}
            if all(h[a] <= c + h[b] for a, b, c in arcs if a in kept and b in kept):
                found += (h | filled for filled in _fill_in(kept, nodes, arcs, ceiling))
        if found:
            return found
    return []


def _fill_in(
    h: Heuristic, nodes: tuple[str, ...], arcs: Arcs, ceiling: Value
) -> Iterator[Heuristic]:
    """Give each of the nodes in turn every value that its settled neighbours allow."""
    if not nodes:
        yield h
        return
    node = nodes[0]
    lows = [h[a] - c for a, b, c in arcs if b == node and a in h]
    highs = [c + h[b] for a, b, c in arcs if a == node and b in h]
    for value in range(int(max([0, *lows])), int(min([ceiling, *highs])) + 1):
        yield from _fill_in(h | {node: value}, nodes[1:], arcs, ceiling)


def asks_for_fewest_changes(sheet: Sheet) -> bool:
    return _asks_for_repair(sheet) and "as few nodes" in sheet.parts["h"].prompt


def _asks_for_repair(sheet: Sheet) -> bool:
    return sheet.asks("violations", "h")


def _admissibility(sheet: Sheet, pen: Pen) -> None:
    graph = seen = sheet.graph
    direct = {
        node: to_goals
        for node, out in graph.children.items()
        if (to_goals := {child: cost for child, cost in out.items() if child in graph.goals})
    }
    if pen.believes("direct-edge-as-true-cost", ""):
        seen = replace(graph, children=graph.children | direct)
    true = {node: seen.true_cost(node) for node in sheet.cells("true_costs")}
    if pen.believes("direct-edge-as-true-cost", "at those nodes only"):
        true |= {node: min(to_goals.values()) for node, to_goals in direct.items()}
    true = pen.table("true_costs", true)
    nodes = (option.id for option in sheet.options("overestimates"))
    pen.ticks("overestimates", (n for n in nodes if _exceeds(pen, graph.h[n], true[n])))


def _exceeds(pen: Pen, left: Value, right: Value) -> bool:
    return left >= right if pen.believes("equality-as-violation") else left > right


def _violations(sheet: Sheet, pen: Pen) -> None:
    graph, h = sheet.graph, sheet.graph.h

    def is_broken(a: str, b: str) -> bool:
        cost = graph.children[a][b]
        if pen.believes("reversed-inequality", ""):
            return h[b] > cost + h[a]
        if pen.believes("reversed-inequality", "≥ for ≤"):
            return h[a] < cost + h[b]
        return _exceeds(pen, h[a], cost + h[b])

    both_ways = not graph.directed and not pen.believes("one-direction-only")
    ticked = []
    for option in sheet.options("violations"):
        a, b = option.id.split("-")
        if is_broken(a, b) or (both_ways and is_broken(b, a)):
            ticked.append(option.id)
    pen.ticks("violations", ticked)


def _violation_misconceptions(sheet: Sheet) -> Forms:
    directed = sheet.graph.directed
    return {
        "equality-as-violation": PLAIN,
        "reversed-inequality": ("", "≥ for ≤") if directed else ("≥ for ≤",),
        "one-direction-only": () if directed else PLAIN,
    }


def _repair(sheet: Sheet, pen: Pen) -> None:
    graph, h = sheet.graph, dict(sheet.graph.h)
    if pen.believes("repair-breaks-other-arc"):
        for a, b, cost in graph.arcs:
            if pen.method.form:
                h[a] = min(h[a], cost + graph.h[b])
            else:
                h[b] = max(h[b], graph.h[a] - cost)
    elif asks_for_fewest_changes(sheet):
        h = fewest_change_repairs(graph)[0]
    else:
        for _, (a, b, cost) in product(graph.h, graph.arcs):
            h[b] = max(h[b], h[a] - cost)
    pen.table("h", h)


def _classify(sheet: Sheet, pen: Pen) -> None:
    graph, classes = sheet.graph, {}
    true = {node: graph.true_cost(node) for node in graph.h}
    for cell, name in sheet.cells("classes").items():
        h = sheet.heuristic(name)
        if any(h[node] > true[node] for node in h):
            classes[cell] = "neither"
        elif is_consistent(graph, h) or pen.believes("admissible-implies-consistent"):
            classes[cell] = "consistent"
        else:
            classes[cell] = "admissible"
    pen.put("classes", classes)


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("true_costs", "overestimates"),
        _admissibility,
        lambda sheet: {
            "direct-edge-as-true-cost": ("", "at those nodes only"),
            "equality-as-violation": PLAIN,
        },
    ),
    Skill(lambda sheet: sheet.asks("violations"), _violations, _violation_misconceptions),
    Skill(
        _asks_for_repair,
        _repair,
        lambda sheet: {
            "repair-breaks-other-arc": ("", "by lowering")
            if asks_for_fewest_changes(sheet)
            else PLAIN
        },
    ),
    Skill(
        lambda sheet: sheet.asks("classes"),
        _classify,
        lambda sheet: {"admissible-implies-consistent": PLAIN},
    ),
)
