"""True costs, admissibility, consistency, and the repair of an inconsistent heuristic."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import combinations

from grader.numbers import INFINITY, Extended, Number
from grader.solver.problem import Arc, Edge, Heuristic, Problem


def costs_to(goals: Iterable[str], arcs: Iterable[Edge]) -> Heuristic:
    """The cheapest cost to a goal from each node that can reach one (Dijkstra, backwards)."""
    into: dict[str, list[Edge]] = defaultdict(list)
    for arc in arcs:
        into[arc[1]].append(arc)
    settled: Heuristic = {}
    queue: list[tuple[Number, str]] = [(0, goal) for goal in sorted(goals)]
    while queue:
        total, node = heappop(queue)
        if node not in settled:
            settled[node] = total
            for before, _, cost in into.get(node, ()):
                if before not in settled:
                    heappush(queue, (total + cost, before))
    return settled


def true_costs(problem: Problem) -> dict[str, Extended]:
    """h* of every node: infinite where no goal can be reached."""
    finite = costs_to(problem.goals, problem.arcs)
    return {node: finite.get(node, INFINITY) for node in problem.nodes}


def overestimates(h: Heuristic, true: Mapping[str, Extended]) -> list[str]:
    return sorted(node for node, value in h.items() if value > true[node])


def violations(problem: Problem, h: Heuristic) -> list[Arc]:
    """The arcs on which h falls by more than the arc costs."""
    return sorted([(a, b) for a, b, cost in problem.arcs if h.get(a, 0) > cost + h.get(b, 0)])


def is_admissible(problem: Problem, h: Heuristic) -> bool:
    return min(h.values(), default=0) >= 0 and not overestimates(h, true_costs(problem))


def is_consistent(problem: Problem, h: Heuristic) -> bool:
    return (
        min(h.values(), default=0) >= 0
        and not any(h.get(goal) for goal in problem.goals)
        and not violations(problem, h)
    )


def least_raise(problem: Problem, h: Heuristic) -> Heuristic:
    """The least h' ≥ h that breaks no arc. It keeps the goals at 0 only if h is admissible."""
    raised = dict(h)
    while broken := violations(problem, raised):
        for a, b in broken:
            raised[b] = max(raised[b], raised[a] - problem.successors[a][b])
    return raised


def fewest_changes(problem: Problem, h: Heuristic) -> Heuristic:
    """A consistent heuristic that differs from h at as few nodes as possible.

    The goals must be at 0 in h. This tries sets of nodes by size, so it is for small graphs.
    """
    to = {b: costs_to([b], problem.arcs) for b in problem.nodes}
    # Values can stay exactly when no two of them differ by more than the distance between them.
    clashes = [(a, b) for b in to for a, distance in to[b].items() if h[a] > distance + h[b]]
    free = [node for node in problem.nodes if node not in problem.goals]
    changed = next(
        nodes
        for size in range(len(free) + 1)
        for nodes in combinations(free, size)
        if all(a in nodes or b in nodes for a, b in clashes)
    )
    repaired = {node: value for node, value in h.items() if node not in changed}
    for node in changed:
        floors = [value - to[node][a] for a, value in repaired.items() if a in to[node]]
        ceilings = [value + to[b][node] for b, value in repaired.items() if node in to[b]]
        repaired[node] = min([max([h[node], 0, *floors]), *ceilings])
    return {node: repaired[node] for node in h}
