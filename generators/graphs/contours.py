"""Graphs built backwards from the search that they are to produce.

Random numbers seldom give a search of the right length in which the first path to the goal is not
the best. So the order of expansion and its f-values are chosen first, and the costs follow: with a
consistent h, f rises along an arc a → b by c(a, b) + h(b) − h(a).
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from random import Random

from generators.graphs.numbering import Graph, hops_to
from generators.graphs.shapes import Plan, Shape, shapes
from generators.sampling import between, pick, repeatedly
from grader.solver.problem import Arc, Problem
from grader.solver.rules import GoalTest

DEAREST = 15
_EXPANDED_BESIDE_GOAL = {"expand": 2, "generate": 1}  # at least


def contoured_graphs(
    rng: Random, plan: Plan, f_values: Callable[[], list[int]], any_f: bool, goal_test: GoalTest
) -> Iterator[Graph]:
    """Graphs with a consistent h, on which the goal is first reached by a path that is too dear.

    `f_values` gives the f, counted from f(start), of each node expanded and then of the goal.
    Without `any_f`, an arc that is on no cheapest path has one of those values or lies beyond them.
    A search that tests children for the goal ends on the first path to it, so for that search only
    the last node expanded is beside the goal.
    """
    wanted = _EXPANDED_BESIDE_GOAL[goal_test]
    fitting = (s for s in shapes(rng, plan) if len(_ways_on(s.goals, s.arcs)[0]) >= wanted)
    supply = chain.from_iterable(repeat(shape, 30) for shape in fitting)
    return repeatedly(lambda: _try(rng, next(supply), f_values(), any_f, goal_test))


@lru_cache(maxsize=1)
def _ways_on(
    goals: tuple[str, ...], arcs: tuple[Arc, ...]
) -> tuple[set[str], dict[str, list[str]]]:
    """The nodes beside the goal, and each node's other children."""
    beside, children = {a for a, b in arcs if b in goals}, defaultdict[str, list[str]](list)
    for a, b in arcs:
        # Nodes beside the goal are favoured, since two of them have to be expanded.
        children[a] += [] if b in goals else [b] * (3 if b in beside else 1)
    return beside, children


def _order(rng: Random, shape: Shape, length: int, goal_test: GoalTest) -> list[str] | None:
    """The nodes to expand, each a child of an earlier one."""
    order, (beside, children) = [shape.start], _ways_on(shape.goals, shape.arcs)
    waiting: list[str] = []
    while len(order) < length:
        last = order[-1]
        allowed = waiting = [b for b in waiting + children[last] if b not in order]
        if goal_test == "generate":
            allowed = [b for b in waiting if (b in beside) == (len(order) == length - 1)]
        if not allowed:
            return None
        order.append(pick(rng, allowed))
    return order if len(beside.intersection(order)) >= _EXPANDED_BESIDE_GOAL[goal_test] else None


def _try(
    rng: Random, shape: Shape, f_values: list[int], any_f: bool, goal_test: GoalTest
) -> Graph | None:
    (goal,), order = shape.goals, _order(rng, shape, len(f_values) - 1, goal_test)
    if order is None:
        return None
    arcs = shape.cost_spots.keys()
    parents = {
        node: [a for a in order[:place] if (a, node) in arcs]
        for place, node in enumerate([*order, goal])
    }
    if goal_test == "expand":
        del parents[goal][0]
    # The later parent is the likelier, so that cheaper paths turn up.
    cheapest = {(pick(rng, options + options[1:]), b) for b, options in parents.items() if options}

    f, best = dict(zip([*order, goal], f_values, strict=True)), f_values[-1]
    rises: dict[Arc, int] = {}
    used: set[int] = set()  # IDA* is asked for its cut-offs, and those should differ
    for a, b in shape.arcs:
        if (a, b) in cheapest:
            rises[a, b] = f[b] - f[a]
        elif a in f:
            least = max(f[a], f.get(b, best) + 1)
            allowed = [v for v in range(least, best + 7) if any_f or v > best or v in f_values]
            value = pick(rng, [v for v in allowed if v not in used][:4] or allowed)
            rises[a, b] = value - f[a]
            if not any_f:
                used.add(value)
        else:
            rises[a, b] = between(rng, 0, 4)
    return with_rises(rng, shape, rises)


def with_rises(rng: Random, shape: Shape, rises: dict[Arc, int]) -> Graph | None:
    """Choose an h that falls towards the goal, steeply enough that every cost is at least 1."""
    hops = hops_to(shape.goals, shape.arcs)
    h = {n: hops[n] and 2 * hops[n] - 1 + int(4 * rng.random()) for n in shape.positions}
    for _ in shape.positions:
        free = [(a, b) for (a, b), rise in rises.items() if rise + h[a] - h[b] < 1]
        if not free:
            edges = tuple((a, b, rise + h[a] - h[b]) for (a, b), rise in rises.items())
            if max(cost for _, _, cost in edges) > DEAREST:
                return None
            return Graph(shape, Problem(shape.start, shape.goals, edges, h, True, shape.positions))
        for a, b in free:
            h[a] = max(h[a], h[b] + 1 - rises[a, b])
    return None
