"""Graphs whose goals may lie anywhere, so that a blind search can end before it has seen all."""

from collections.abc import Iterator
from random import Random

from generators.graphs.numbering import Graph, numbered
from generators.graphs.shapes import Plan, Shape, shapes
from generators.graphs.wiring import reachable
from generators.sampling import shuffled

NAMINGS = 40  # of each drawing, which costs as much as ten searches


def scattered_shapes(rng: Random, plan: Plan) -> Iterator[Shape]:
    """Endless shapes with their names dealt afresh, which also changes the order of children."""
    for shape in shapes(rng, plan):
        start, *others = shape.positions
        beside = {node for arc in shape.arcs if start in arc for node in arc}
        far = [node for node in others if node not in beside]
        letters = [node for node in others if node not in shape.goals]
        arcs = [*shape.arcs, *((b, a) for a, b in shape.arcs if not shape.directed)]
        for _ in range(NAMINGS if len(far) >= len(shape.goals) else 0):
            goals = shuffled(rng, far)[: len(shape.goals)]
            # No node may be hidden behind a goal.
            onward = [arc for arc in arcs if arc[0] not in goals]
            if len(reachable([start], onward)) == len(shape.positions):
                old = [start, *goals, *(node for node in others if node not in goals)]
                new = [start, *shape.goals, *shuffled(rng, letters)]
                yield _renamed(shape, dict(zip(old, new, strict=True)))


def scattered_graphs(
    rng: Random, plan: Plan, dearest: int = 9, dearest_to_goal: int = 9
) -> Iterator[Graph]:
    for shape in scattered_shapes(rng, plan):
        yield numbered(rng, shape, None, dearest, (1, dearest_to_goal))


def _renamed(shape: Shape, names: dict[str, str]) -> Shape:
    costs = {}
    for (a, b), spot in shape.cost_spots.items():
        a, b = names[a], names[b]
        costs[(a, b) if shape.directed or a < b else (b, a)] = spot
    return Shape(
        shape.start,
        shape.goals,
        tuple(sorted(costs)),
        shape.directed,
        {names[node]: spot for node, spot in shape.positions.items()},
        costs,
        {names[node]: spot for node, spot in shape.tag_spots.items()},
    )
