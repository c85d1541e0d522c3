"""Random graphs that come with a clean drawing: nodes in ragged columns, and no crossings."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, repeat
from random import Random
from typing import Self

from generators.geometry import Segment, cross, crowds, passes_clear, place_labels
from generators.sampling import repeatedly
from grader.figures.graph import DrawnEdge, DrawnNode, GraphFigure
from grader.numbers import Number, show
from grader.solver.problem import Arc, Problem

# F, G and H would be mistaken for f, g and h, and I and O for digits.
LETTERS = "ABCDEJKLMNPQ"
COLUMN_GAP, ROW_GAP, JITTER, MARGIN = 112, 112, 14, 24
Spot = tuple[int, int]


@dataclass(frozen=True)
class Plan:
    """The size of a graph. `inner` counts the nodes that are neither the start nor a goal."""

    inner: int
    edges: int
    columns: tuple[int, ...] = (2, 3)  # how many columns the inner nodes may fill
    goals: int = 1
    dead_ends: int = 0
    stranded: int = 0  # how many more nodes may lead only to dead ends
    detours: int = 0  # the least number of nodes beside a goal that have another way on
    back_arcs: int = 0  # arcs that point towards the start, and may close a cycle
    directed: bool = True
    tallest: int = 3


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
        corner = complex(min(z.real for z in everything), min(z.imag for z in everything))

        def spot(z: complex) -> Spot:
            return round(z.real - corner.real) + MARGIN, round(z.imag - corner.imag) + MARGIN

        return cls(
            next(iter(points)),
            goals,
            arcs,
            directed,
            {name: spot(z) for name, z in points.items()},
            dict(zip(arcs, map(spot, costs), strict=True)),
            dict(zip(points, map(spot, tags), strict=True)),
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
    columns = _name_columns(rng, plan)
    if not columns:
        return None
    points = {
        name: complex(
            x * COLUMN_GAP + JITTER * (2 * rng.random() - 1),
            (y - (len(column) - 1) / 2) * ROW_GAP * (1.3 if len(column) == 2 else 1)
            + JITTER * (2 * rng.random() - 1),
        )
        for x, column in enumerate(columns)
        for y, name in enumerate(column)
    }
    points = {name: complex(round(z.real), round(z.imag)) for name, z in points.items()}
    arcs = _connect(rng, plan, columns, points)
    if arcs is None:
        return None
    segments = [(points[a], points[b]) for a, b in arcs]
    labels = place_labels(list(points.values()), segments, plan.directed)
    if labels is None:
        return None
    return Shape.fitted(points, tuple(columns[-1]), tuple(arcs), labels, plan.directed)


def _name_columns(rng: Random, plan: Plan) -> list[list[str]] | None:
    sizes = [1] * rng.choice(plan.columns)
    for _ in range(plan.inner - len(sizes)):
        sizes[rng.randrange(len(sizes))] += 1
    if max(sizes) > plan.tallest or sizes[0] == 1:
        return None
    # Names are shuffled, so that neither the alphabet nor a tie rule follows the drawing.
    names = iter(rng.sample(LETTERS[: plan.inner], plan.inner))
    goals = ["G"] if plan.goals == 1 else [f"G{n + 1}" for n in range(plan.goals)]
    return [["S"], *([next(names) for _ in range(size)] for size in sizes), goals]


def _connect(
    rng: Random, plan: Plan, columns: list[list[str]], points: dict[str, complex]
) -> list[Arc] | None:
    arcs = [arc for left, right in pairwise(columns) for arc in _ladder(rng, left, right)]
    ladders = [(points[a], points[b]) for a, b in arcs]
    # Only neighbours in a ladder can meet at a narrow angle.
    if any(crowds(*pair) for pair in pairwise(ladders)):
        return None
    inner = [name for column in columns[1:-1] for name in column]
    dead_ends: list[str] = []
    for _ in range(plan.dead_ends):
        # A node that is the only way to a child would strand it.
        parents = Counter(b for _, b in arcs)
        needed = {a for a, b in arcs if parents[b] == 1}
        free = [node for node in inner if node not in needed and node not in dead_ends]
        if not free:
            return None
        dead_ends.append(rng.choice(free))
        arcs = [arc for arc in arcs if arc[0] != dead_ends[-1]]

    spare = [pair[:: rng.choice((1, -1))] for column in columns[1:-1] for pair in pairwise(column)]
    for gap in (1, 2):
        pairs = zip(columns, columns[gap:], strict=False)
        spare += [(a, b) for left, right in pairs for a in left for b in right]
    rng.shuffle(spare)
    onward = [node for node in inner if node not in dead_ends]
    if plan.detours:
        # These give a node both an edge to a goal and another way on.
        forks = [
            (a, b)
            for a, b in spare
            if a in onward and b in (onward if a in columns[-2] else columns[-1])
        ]
        spare = forks[: 2 * plan.detours + 1] + spare
    for a, b in spare:
        if len(arcs) >= plan.edges:
            break
        segment = points[a], points[b]
        if (
            a not in dead_ends
            and (a, b) not in arcs
            and passes_clear(segment, points.values())
            and not any(_clash(segment, (points[c], points[d])) for c, d in arcs)
        ):
            arcs.append((a, b))
    rng.shuffle(arcs)
    del arcs[plan.edges :]

    turnable = [arc for arc in arcs if arc[0] in inner and arc[1] in inner]
    turned = [arc for arc in turnable if arc[1] not in dead_ends][: plan.back_arcs]
    arcs = [(b, a) if (a, b) in turned else (a, b) for a, b in arcs]
    beside_goal = {a for a, b in arcs if b in columns[-1]}
    if len(beside_goal & {a for a, b in arcs if b in onward}) < plan.detours:
        return None
    live = reachable(columns[-1], [(b, a) for a, b in arcs])
    if len(arcs) < plan.edges or len(live) + len(dead_ends) + plan.stranded < len(points):
        return None
    if len(reachable(columns[0], arcs)) < len(points):
        return None
    if not all(passes_clear(segment, points.values()) for segment in ladders):
        return None
    # The order of an undirected edge's ends must not hint at a direction.
    return sorted(arcs if plan.directed else ((min(arc), max(arc)) for arc in arcs))


def _clash(first: Segment, second: Segment) -> bool:
    meet = first[0] in second or first[1] in second
    return crowds(first, second) if meet else cross(first, second)


def _ladder(rng: Random, left: list[str], right: list[str]) -> Iterator[Arc]:
    """Arcs between two columns that touch every node, and that descend so that none cross."""
    i = j = 0
    while True:
        yield left[i], right[j]
        moves = [(i + 1, j), (i, j + 1), (i + 1, j + 1), (i + 1, j + 1)]
        moves = [(p, q) for p, q in moves if p < len(left) and q < len(right)]
        if not moves:
            return
        i, j = rng.choice(moves)


def reachable(sources: list[str], arcs: list[Arc]) -> set[str]:
    reached = set(sources)
    while new := {b for a, b in arcs if a in reached} - reached:
        reached |= new
    return reached
