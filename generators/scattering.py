"""Graphs whose goals may lie anywhere, so that a blind search can end before it has seen all."""

from collections.abc import Iterator
from random import Random

from generators.graphs import Graph, numbered
from generators.shapes import Plan, Shape, reachable, shapes

NAMINGS = 20  # of each drawing, which costs as much as ten searches


def scattered_shapes(rng: Random, plan: Plan) -> Iterator[Shape]:
    """Endless shapes with their names dealt afresh, which also changes the order of children."""
    for shape in shapes(rng, plan, NAMINGS):
        start, *others = shape.positions
        beside = {node for arc in shape.arcs if start in arc for node in arc}
        far = [node for node in others if node not in beside]
        if len(far) < len(shape.goals):
            continue
        goals = rng.sample(far, len(shape.goals))
        rest = [node for node in others if node not in goals]
        letters = rng.sample([node for node in others if node not in shape.goals], len(rest))
        names = dict(zip([start, *goals, *rest], [start, *shape.goals, *letters], strict=True))
        renamed = _renamed(shape, names)
        if _is_all_in_reach(renamed):
            yield renamed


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


def _is_all_in_reach(shape: Shape) -> bool:
    """Whether no node is hidden behind a goal."""
    arcs = [*shape.arcs, *((b, a) for a, b in shape.arcs if not shape.directed)]
    onward = [(a, b) for a, b in arcs if a not in shape.goals]
    return len(reachable([shape.start], onward)) == len(shape.positions)
