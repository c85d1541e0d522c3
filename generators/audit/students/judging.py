"""Tasks that judge heuristics: contours of f, one value's range, dominance, and b*."""

import re
from dataclasses import replace

from generators.audit.students.sheet import PLAIN, Graph, Pen, Sheet, Skill, Value, read
from grader.figures import GraphFigure


def graph_with(sheet: Sheet, values: dict[str, str]) -> Graph:
    """The figure, with these values at the nodes and on the edges that show a question mark."""
    figure = sheet.blocks(GraphFigure)[0]
    nodes = tuple(replace(n, tag=values[n.name]) if n.tag == "?" else n for n in figure.nodes)
    edges = tuple(replace(e, cost=values[e.ref]) if e.cost == "?" else e for e in figure.edges)
    return Graph.of(replace(figure, nodes=nodes, edges=edges))


def _contours(sheet: Sheet, pen: Pen) -> None:
    graph, values = sheet.graph, {}
    for node in sheet.cells("f_values"):
        path = min((p for p in graph.paths((graph.start,)) if p[-1] == node), key=graph.cost)
        g = graph.cost(path[-2:] if pen.believes("last-edge-as-g") else path)
        values[node] = g if pen.believes("ignores-h") else g + graph.h[node]
    values, best = (
        pen.table("f_values", values),
        pen.number("optimal", graph.true_cost(graph.start)),
    )
    tied = pen.method.form if pen.believes("equal-f-is-decided") else "may"
    pen.put(
        "contours",
        {n: tied if f == best else "never" if f > best else "must" for n, f in values.items()},
    )


def _window(sheet: Sheet, pen: Pen) -> None:
    """Try every whole value in turn."""
    node = re.findall(r"h\((\w+)\)", sheet.text)[0]
    graph = graph_with(sheet, {node: "0"})
    true, enough = graph.true_cost(node), any if pen.believes("takes-loosest-limit") else all

    def fits(value: Value) -> bool:
        if pen.believes("admissible-implies-consistent"):
            return value <= true
        h, margin = graph.h | {node: value}, pen.believes("equality-as-violation")
        holds = {(a, b): h[a] + margin <= cost + h[b] for a, b, cost in graph.arcs}
        into, out = ([ok for arc, ok in holds.items() if arc[end] == node] for end in (1, 0))
        return enough(out) and (enough(into) or pen.believes("one-sided-window"))

    fitting = list(filter(fits, range(60)))
    pen.number("lowest", fitting[0])
    pen.number("highest", fitting[-1])
    pen.number("admissible_limit", true)


def _dominance(sheet: Sheet, pen: Pen) -> None:
    verdicts = {}
    for cell, label in sheet.cells("pairs").items():
        first, second = map(sheet.heuristic, label.split(" against "))
        gaps = [first[node] - second[node] for node in first]
        if pen.believes("dominance-by-total"):
            gaps = [sum(gaps)]
        if pen.believes("lower-dominates"):
            gaps = [-gap for gap in gaps]
        verdicts[cell] = "first" if min(gaps) >= 0 else "second" if max(gaps) <= 0 else "neither"
    pen.put("pairs", verdicts)
    graph = sheet.graph
    passing = [
        {
            path[-1]
            for path in graph.paths((graph.start,))
            if graph.cost(path) + h[path[-1]] < graph.true_cost(graph.start)
        }
        for h in map(sheet.heuristic, re.findall("h[₁₂₃]", sheet.parts["spared"].prompt))
    ]
    pen.ticks("spared", sorted(passing[0] ^ passing[1]))


def _branching(sheet: Sheet, pen: Pen) -> None:
    def nodes(factor: float, depth: Value) -> float:
        if pen.believes("nodes-over-depth"):
            return factor * depth
        deepest: float = factor ** float(depth)
        if pen.believes("counts-last-level-only"):
            return deepest
        return factor * (deepest - 1) / (factor - 1)

    factors: dict[str, Value] = {}
    for cell, row in zip(sheet.cells("factors"), sheet.rows.values(), strict=True):
        (depth, count), low, high = map(read, row.values()), 1.0, 2000.0
        while high - low > 1e-9:
            middle = (low + high) / 2
            low, high = (middle, high) if nodes(middle, depth) < count else (low, middle)
        factors[cell] = round(low, 1)
    factors = pen.table("factors", factors)
    pen.put("strongest", min(factors, key=factors.__getitem__))
    pen.number("predicted", nodes(*map(int, re.findall(r"\d+", sheet.parts["predicted"].prompt))))


SKILLS = (
    Skill(
        lambda sheet: sheet.asks("f_values", "optimal", "contours"),
        _contours,
        lambda sheet: {
            "ignores-h": PLAIN,
            "last-edge-as-g": PLAIN,
            "equal-f-is-decided": ("must", "never"),
        },
    ),
    Skill(
        lambda sheet: sheet.asks("lowest", "highest", "admissible_limit"),
        _window,
        lambda sheet: dict.fromkeys(
            (
                "one-sided-window",
                "takes-loosest-limit",
                "admissible-implies-consistent",
                "equality-as-violation",
            ),
            PLAIN,
        ),
    ),
    Skill(
        lambda sheet: sheet.asks("pairs", "spared"),
        _dominance,
        lambda sheet: dict.fromkeys(("dominance-by-total", "lower-dominates"), PLAIN),
    ),
    Skill(
        lambda sheet: sheet.asks("factors", "strongest", "predicted"),
        _branching,
        lambda sheet: dict.fromkeys(("counts-last-level-only", "nodes-over-depth"), PLAIN),
    ),
)
