"""Worked solutions about heuristics: true costs, and the test of each arc."""

from collections.abc import Iterator, Mapping
from typing import Final

from generators.parts import Wrong, beyond_a_slip
from generators.wording import listed
from grader.content import Frame, Replay, Table
from grader.numbers import INFINITY, Extended, Number, show
from grader.solver.heuristics import true_costs
from grader.solver.problem import Edge, Heuristic, Path, Problem

_ARC_LEGEND: Final = (("path", "being tested"), ("flagged", "broken"))


def compare_with_true_cost(symbol: str, node: str, value: Number, true: Extended) -> str:
    sign = ">" if value > true else "≤"
    return f"{symbol}({node}) = {show(value)} {sign} h*({node}) = {show(true)}."


def cheapest_path(problem: Problem, node: str, true: Mapping[str, Extended]) -> Path:
    """From a node to its nearest goal. Costs must be above 0."""
    path = [node]
    while 0 < true[path[-1]] < INFINITY:
        ways = problem.successors[path[-1]]
        path.append(min(ways, key=lambda to: ways[to] + true[to]))
    return tuple(path)


def true_cost_working(problem: Problem, node: str, true: Mapping[str, Extended]) -> str:
    """h* of a node, from those of its successors that `true` has."""
    if node in problem.goals:
        return f"{node} is a goal, so h*({node}) = 0."
    if true[node] == INFINITY:
        return f"No goal can be reached from {node}, so h*({node}) = ∞."
    onward = problem.successors[node]
    ways = {to: f"{show(c)} + {show(true[to])}" for to, c in onward.items() if to in true}
    if len(ways) == 1:
        ((to, way),) = ways.items()
        working = f"h*({node}) = {way} = {show(true[node])}, via {to}."
    else:
        each = ", ".join(f"{way} via {to}" for to, way in ways.items())
        working = f"h*({node}) = min({each}) = {show(true[node])}."
    if later := [to for to in onward if to not in true]:
        others = listed(later, "or")
        working += f" Going by {others} is no cheaper: h* there is at least {show(true[node])}."
    return working


def true_cost_replay(problem: Problem, heuristics: Mapping[str, Heuristic]) -> Replay:
    """h* worked backwards from the goals, nearest node first, and the heuristics held to it."""
    true = true_costs(problem)
    known: dict[str, Extended] = {}
    frames, flagged = [], []
    for node in sorted(true, key=true.__getitem__):
        done, known[node] = tuple(known), true[node]
        values = {name: h.get(node, 0) for name, h in heuristics.items()}
        above = [f"{name} = {show(value)}" for name, value in values.items() if value > true[node]]
        flagged += [node] * bool(above)
        frames.append(
            Frame(
                true_cost_working(problem, node, known),
                (node, show(true[node]), "; ".join(above) or "none"),
                path=cheapest_path(problem, node, true),
                done=done,
                flagged=tuple(flagged),
            )
        )
    return Replay(
        ("Node", "h*", "Overestimates"),
        tuple(frames),
        (("path", "cheapest path"), ("done", "h* known"), ("flagged", "overestimated")),
    )


def arc_test(problem: Problem, h: Heuristic, edge: Edge, symbol: str = "h") -> str:
    """The test of consistency on one edge. An undirected one is tested the way that h falls."""
    a, b, cost = edge
    if not problem.directed and h[b] > h[a]:
        a, b = b, a
    sign = ">" if h[a] > cost + h[b] else "≤"
    right = f"c({a}, {b}) + {symbol}({b}) = {show(cost)} + {show(h[b])} = {show(cost + h[b])}"
    return f"{symbol}({a}) = {show(h[a])} {sign} {right}."


def arc_tests(problem: Problem) -> dict[str, str]:
    return {f"{e[0]}-{e[1]}": arc_test(problem, problem.h, e) for e in problem.edges}


def broken_edges(problem: Problem, h: Heuristic) -> list[str]:
    """The refs of the edges that break consistency, in either direction where they have two."""
    return [
        f"{a}-{b}"
        for a, b, cost in problem.edges
        if h[a] - h[b] > cost or (not problem.directed and h[b] - h[a] > cost)
    ]


def arc_replay(problem: Problem) -> Replay:
    """Every edge tested in turn."""
    broken, link = broken_edges(problem, problem.h), "→" if problem.directed else "–"
    frames, found = [], []
    for edge in _in_reading_order(problem):
        a, b, _ = edge
        is_broken = f"{a}-{b}" in broken
        found += [f"{a}-{b}"] * is_broken
        cells = f"{a} {link} {b}", "broken" if is_broken else "holds"
        frames.append(
            Frame(arc_test(problem, problem.h, edge), cells, (a, b), flagged=tuple(found))
        )
    head = "Arc" if problem.directed else "Edge", "Verdict"
    return Replay(head, tuple(frames), _ARC_LEGEND)


def arcs_replay(problem: Problem, heuristics: Mapping[str, Heuristic]) -> Replay:
    """Every arc of a directed graph tested in turn, under several heuristics at once."""
    frames, found = [], []
    for edge in _in_reading_order(problem):
        a, b, cost = edge
        breaking = [n for n, h in heuristics.items() if f"{a}-{b}" in broken_edges(problem, h)]
        found += [f"{a}-{b}"] * bool(breaking)
        each = "; for ".join(
            f"{name}, {show(h[a])} {'>' if name in breaking else '≤'} {show(cost)} + {show(h[b])}"
            for name, h in heuristics.items()
        )
        tests = f"The arc needs h({a}) ≤ {show(cost)} + h({b}). For {each}."
        cells = f"{a} → {b}", ", ".join(breaking) or "none"
        frames.append(Frame(tests, cells, (a, b), flagged=tuple(found)))
    return Replay(("Arc", "Broken by"), tuple(frames), _ARC_LEGEND)


def _in_reading_order(problem: Problem) -> list[Edge]:
    return sorted(problem.edges, key=lambda edge: problem.nodes.index(edge[0]))


def miscounted_arcs(problem: Problem) -> Iterator[Wrong]:
    """What each wrong test of consistency would mark as the part `violations`."""
    h, right = problem.h, broken_edges(problem, problem.h)
    # How far h falls along each edge. An undirected one is taken the way that h falls.
    signed = {f"{a}-{b}": (h[a] - h[b], cost) for a, b, cost in problem.edges}
    falls = {ref: (d if problem.directed else max(d, -d), c) for ref, (d, c) in signed.items()}
    below = [ref for ref, (fall, cost) in falls.items() if fall < cost]
    marked = [
        ("equality-as-violation", [ref for ref, (fall, cost) in falls.items() if fall >= cost]),
        ("reversed-inequality", below),
    ]
    rising = [ref for ref, (fall, cost) in signed.items() if -fall > cost]
    if problem.directed:
        marked.append(("reversed-inequality", rising))
    else:
        # Tested the wrong way round, every undirected edge fails in one of its directions.
        marked.append(("reversed-inequality", list(signed)))
        marked.append(("one-direction-only", [ref for ref in right if ref not in rising]))

    def tells(refs: list[str]) -> bool:
        """Anyone may tick nothing, everything, or one too many or too few."""
        return 0 < len(refs) < len(signed) and beyond_a_slip(right, refs)

    for code, refs in marked:
        yield code, {"violations": refs} if tells(refs) else {}
    if not problem.directed and tells(rising):
        yield "one-direction-only", {"violations": rising}


def heuristics_table(
    nodes: tuple[str, ...], heuristics: Mapping[str, Mapping[str, Extended]]
) -> Table:
    rows = tuple((name, *(show(h[node]) for node in nodes)) for name, h in heuristics.items())
    return Table(("Node", *nodes), rows)
