"""Random graphs that come with a clean drawing: nodes in ragged columns, and no crossings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import repeat
from random import Random
from typing import Self

from generators.graphs.geometry import place_labels
from generators.graphs.wiring import Plan, try_wiring
from generators.sampling import repeatedly, shuffled
from grader.figures.graph import DrawnEdge, DrawnNode, GraphFigure
from grader.numbers import Number, show
from grader.solver.problem import Arc, Problem

__all__ = ["Plan", "Shape", "shapes"]

# F, G and H would be mistaken for f, g and h, and I and O for digits.
LETTERS = "ABCDEJKLMNPQ"
MARGIN = 24
Spot = tuple[int, int]


@dataclass(frozen=True)
class Shape:
    """A graph and its drawing, without any numbers."""

    start: str
    goals: tuple[str, ...]
    arcs: tuple[Arc, ...]  # alphabetical, so that children are listed in that order
    directed: bool
    positions: dict[str, Spot]
    cost_spots: dict[Arc, Spot]
    tag_spots: dict[str, Spot]

    @classmethod
    def fitted(
        cls,
        points: dict[str, complex],
        goals: tuple[str, ...],
        arcs: tuple[Arc, ...],
        labels: tuple[list[complex], list[complex]],
        directed: bool = True,
    ) -> Self:
        """A shape moved into the top left corner. The first point is the start."""
        costs, tags = labels
        everything = [*points.values(), *tags]
        left, top = min([z.real for z in everything]), min([z.imag for z in everything])

        x, y = MARGIN + 0.5 - left, MARGIN + 0.5 - top  # the half makes `int` round

        def spots(places: Iterable[complex]) -> list[Spot]:
            return [(int(z.real + x), int(z.imag + y)) for z in places]

        return cls(
            next(iter(points)),
            goals,
            arcs,
            directed,
            dict(zip(points, spots(points.values()), strict=True)),
            dict(zip(arcs, spots(costs), strict=True)),
            dict(zip(points, spots(tags), strict=True)),
        )

    def figure(
        self, problem: Problem, tags: Mapping[str, Number] | None = None, tag_name: str = "h"
    ) -> GraphFigure:
        """The drawing of a problem on this shape. The tags show its h, unless others are given."""
        tags = problem.h if tags is None else tags
        nodes = tuple(
            DrawnNode(
                name,
                self.positions[name],
                "start" if name == problem.start else "goal" if name in problem.goals else "node",
                show(tags[name]) if tags else "",
                self.tag_spots[name],
            )
            for name in problem.nodes
        )
        edges = tuple(DrawnEdge(a, b, show(c), self.cost_spots[a, b]) for a, b, c in problem.edges)
        spots = [*self.positions.values(), *self.tag_spots.values()]
        width, height = (max(spot[axis] for spot in spots) + MARGIN for axis in (0, 1))
        return GraphFigure(width, height, nodes, edges, self.directed, tag_name if tags else "")


def shapes(rng: Random, plan: Plan, reuse: int = 1) -> Iterator[Shape]:
    """Endless shapes. A drawing costs as much as several sets of numbers, so each is reused."""
    for shape in repeatedly(lambda: _try_shape(rng, plan)):
        yield from repeat(shape, reuse)


def _try_shape(rng: Random, plan: Plan) -> Shape | None:
    wiring = try_wiring(rng, plan)
    if wiring is None:
        return None
    points, links = wiring
    # Names are shuffled, so that neither the alphabet nor a tie rule follows the drawing.
    goals = ("G",) if plan.goals == 1 else tuple(f"G{n + 1}" for n in range(plan.goals))
    names = ["S", *shuffled(rng, LETTERS[: plan.inner]), *goals]
    arcs = [(names[a], names[b]) for a, b in links]
    # The order of an undirected edge's ends must not hint at a direction.
    arcs = sorted(arcs if plan.directed else ((min(arc), max(arc)) for arc in arcs))
    at = dict(zip(names, points, strict=True))
    labels = place_labels(points, [(at[a], at[b]) for a, b in arcs], plan.directed)
    return labels and Shape.fitted(at, goals, tuple(arcs), labels, plan.directed)
