"""Numbers for a shape: small whole costs, and heuristics with a chosen property."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from generators.graphs.shapes import Plan, Shape, shapes
from generators.sampling import between, shuffled
from grader.figures import GraphFigure
from grader.solver.heuristics import costs_to, least_raise
from grader.solver.problem import Arc, Edge, Heuristic, Problem

MakeHeuristic = Callable[[Random, Problem], Heuristic]


class Graph(NamedTuple):
    shape: Shape
    problem: Problem

    @property
    def figure(self) -> GraphFigure:
        return self.shape.figure(self.problem)

    def without_h(self) -> "Graph":
        return Graph(self.shape, replace(self.problem, h={}))

    def with_h(self, h: Heuristic) -> "Graph":
        return Graph(self.shape, replace(self.problem, h={n: h[n] for n in self.problem.nodes}))


def graphs(
    rng: Random,
    plan: Plan,
    heuristic: MakeHeuristic | None = None,
    *,
    dearest: int = 9,
    dearest_to_goal: int = 9,
    cheapest_to_goal: int = 1,
    reuse: int = 20,
) -> Iterator[Graph]:
    """Endless random graphs. Dear edges into a goal make the first path to it a poor one."""
    for shape in shapes(rng, plan, reuse):
        yield numbered(rng, shape, heuristic, dearest, (cheapest_to_goal, dearest_to_goal))


def numbered(
    rng: Random,
    shape: Shape,
    heuristic: MakeHeuristic | None = None,
    dearest: int = 9,
    to_goal: tuple[int, int] = (1, 9),
) -> Graph:
    goals, (least, most), draw = shape.goals, to_goal, rng.random
    edges = [
        (a, b, least + int(draw() * (most - least + 1)))
        if a in goals or b in goals
        else (a, b, 1 + int(draw() * dearest))
        for a, b in shape.arcs
    ]
    problem = Problem(shape.start, goals, tuple(edges), {}, shape.directed, shape.positions)
    # The problem is not yet shared, and filling in h keeps the tables that it has built.
    if heuristic:
        h = heuristic(rng, problem)
        problem.h.update({node: h[node] for node in shape.positions})
    return Graph(shape, problem)


def _arcs(problem: Problem) -> tuple[Edge, ...]:
    """Most graphs are turned down before anything needs their table of successors."""
    return problem.edges if problem.directed else problem.arcs


@lru_cache(maxsize=1)  # a shape is tried with many sets of numbers in a row
def hops_to(goals: tuple[str, ...], arcs: tuple[Arc, ...]) -> Heuristic:
    """The fewest arcs to a goal. The result is shared."""
    return costs_to(goals, [(a, b, 1) for a, b in arcs])


def consistent(rng: Random, problem: Problem) -> Heuristic:
    """The true costs of a relaxed problem, in which edges are cheaper, are always consistent."""
    relaxed = [(a, b, c - int(rng.random() * rng.random() * c)) for a, b, c in _arcs(problem)]
    h = costs_to(problem.goals, relaxed)
    dead_ends = [node for node in problem.positions if node not in h]
    return least_raise(problem, h | {n: rng.randint(1, 6) for n in dead_ends}) if dead_ends else h


def relaxed(rng: Random, problem: Problem) -> Heuristic:
    """Consistent too, and further from the true costs. Every node must reach a goal."""
    return costs_to(
        problem.goals, [(a, b, c - int(rng.random() * c)) for a, b, c in _arcs(problem)]
    )


def admissible(rng: Random, problem: Problem) -> Heuristic:
    """Each node falls short of its true cost by its own amount, which is often inconsistent."""
    true = costs_to(problem.goals, _arcs(problem))
    h: Heuristic = {}
    for node in problem.positions:
        top = int(true.get(node, 9))
        h[node] = max(top - int(rng.random() ** 2 * top), min(top, 1))
    return h


def rough(rng: Random, problem: Problem, dead_end_hops: int = 1) -> Heuristic:
    """All different, and only loosely lower near the goal: enough to lead a search astray.

    A node that cannot reach the goal looks as if it were `dead_end_hops` edges away from it.
    """
    hops = hops_to(problem.goals, tuple([edge[:2] for edge in _arcs(problem)]))
    ends = *problem.goals, problem.start
    inner = [node for node in problem.positions if node not in ends]
    inner.sort(key=lambda node: hops.get(node, dead_end_hops) + 3.5 * rng.random())
    values = list(range(1, len(inner) + 7))
    for _ in range(5):
        del values[int(rng.random() * len(values))]
    goals = problem.goals
    return dict(zip([*goals, *inner, problem.start], [0] * len(goals) + values, strict=True))


def with_violations(rng: Random, problem: Problem, count: int, keep_admissible: bool) -> Heuristic:
    """A consistent h, with some nodes moved until about `count` arcs are broken."""
    h = consistent(rng, problem)
    true = costs_to(problem.goals, _arcs(problem)) if keep_admissible else {}
    for a, b, cost in shuffled(rng, _arcs(problem))[:count]:
        excess = between(rng, 1, 3)
        raised, lowered = h[b] + cost + excess, h[a] - cost - excess
        may_raise = a not in problem.goals and (not keep_admissible or raised <= true.get(a, 0))
        if lowered >= 1 and not (may_raise and rng.random() < 0.5):
            h[b] = min(h[b], lowered)
        elif may_raise:
            h[a] = raised
    return h
