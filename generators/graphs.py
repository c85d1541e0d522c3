"""Numbers for a shape: small whole costs, and heuristics with a chosen property."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from generators.shapes import Plan, Shape, shapes
from grader.figures import GraphFigure
from grader.solver.heuristics import costs_to, least_raise
from grader.solver.problem import Heuristic, Problem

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
    goals, (least, most) = shape.goals, to_goal
    edges = tuple(
        (a, b, least + int(rng.random() * (most - least + 1)))
        if a in goals or b in goals
        else (a, b, 1 + int(rng.random() * dearest))
        for a, b in shape.arcs
    )
    problem = Problem(shape.start, goals, edges, {}, shape.directed, shape.positions)
    # The problem is not yet shared, and filling in h keeps the tables that it has built.
    if heuristic:
        h = heuristic(rng, problem)
        problem.h.update((node, h[node]) for node in shape.positions)
    return Graph(shape, problem)


def consistent(rng: Random, problem: Problem) -> Heuristic:
    """The true costs of a relaxed problem, in which edges are cheaper, are always consistent."""
    relaxed = [(a, b, c - int(rng.random() * rng.random() * c)) for a, b, c in problem.arcs]
    h = costs_to(problem.goals, relaxed)
    dead_ends = [node for node in problem.positions if node not in h]
    return least_raise(problem, h | {n: rng.randint(1, 6) for n in dead_ends}) if dead_ends else h


def relaxed(rng: Random, problem: Problem) -> Heuristic:
    """Consistent too, and further from the true costs. Every node must reach a goal."""
    return costs_to(problem.goals, [(a, b, c - int(rng.random() * c)) for a, b, c in problem.arcs])


def admissible(rng: Random, problem: Problem) -> Heuristic:
    """Each node falls short of its true cost by its own amount, which is often inconsistent."""
    true = costs_to(problem.goals, problem.arcs)
    h: Heuristic = {}
    for node in problem.positions:
        top = int(true.get(node, 9))
        h[node] = max(top - int(rng.random() ** 2 * top), min(top, 1))
    return h


def rough(rng: Random, problem: Problem, dead_end_hops: int = 1) -> Heuristic:
    """All different, and only loosely lower near the goal: enough to lead a search astray.

    A node that cannot reach the goal looks as if it were `dead_end_hops` edges away from it.
    """
    hops = costs_to(problem.goals, [(a, b, 1) for a, b, _ in problem.arcs])
    others = [node for node in problem.positions if node not in problem.goals]
    others.sort(key=lambda node: hops.get(node, dead_end_hops) + 3.5 * rng.random())
    others.sort(key=lambda node: node == problem.start)
    values = sorted(rng.sample(range(1, len(others) + 6), len(others)))
    return dict(zip([*problem.goals, *others], [0] * len(problem.goals) + values, strict=True))


def with_violations(rng: Random, problem: Problem, count: int, keep_admissible: bool) -> Heuristic:
    """A consistent h, with some nodes moved until about `count` arcs are broken."""
    h, true = consistent(rng, problem), costs_to(problem.goals, problem.arcs)
    for a, b, cost in rng.sample(problem.arcs, count):
        excess = rng.randint(1, 3)
        raised, lowered = h[b] + cost + excess, h[a] - cost - excess
        may_raise = a not in problem.goals and (not keep_admissible or raised <= true.get(a, 0))
        if lowered >= 1 and not (may_raise and rng.random() < 0.5):
            h[b] = min(h[b], lowered)
        elif may_raise:
            h[a] = raised
    return h
