"""Points in ragged columns, joined at random by arcs that keep clear of each other.

A node is known here by its number, counted down each column from the start to the goals.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, pairwise, product, starmap
from random import Random
from typing import NamedTuple, TypeVar

from generators.graphs.geometry import CLEARANCE, cross, crowds, passes_clear
from generators.sampling import pick, shuffled

COLUMN_GAP, ROW_GAP, JITTER = 112, 112, 14
Link = tuple[int, int]
Node = TypeVar("Node", bound=Hashable)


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


class _Grid(NamedTuple):
    """What follows from the heights of the columns alone."""

    columns: list[range]
    points: list[complex]  # before any jitter
    upright: list[Link]  # between neighbours in a column, downwards
    onward: list[Link]  # to the next column, or the one after it
    # The jitter is less than the room that an arc leaves a node, so it changes no crossing.
    crossed: dict[Link, set[Link]]
    beside: dict[Link, list[int]]  # the nodes that jitter could bring too near a link

    def is_clear(self, link: Link, points: list[complex]) -> bool:
        nodes, (a, b) = self.beside[link], link
        return not nodes or passes_clear((points[a], points[b]), [points[n] for n in nodes])


def try_wiring(rng: Random, plan: Plan) -> tuple[list[complex], list[Link]] | None:
    """The points and the arcs between them, or None if this try does not fit the plan."""
    sizes = [1] * pick(rng, plan.columns)
    for _ in range(plan.inner - len(sizes)):
        sizes[int(rng.random() * len(sizes))] += 1
    if max(sizes) > plan.tallest or sizes[0] == 1:
        return None
    grid, span = _grid(1, *sizes, plan.goals), 2 * JITTER + 1
    points = [
        point + complex(int(rng.random() * span) - JITTER, int(rng.random() * span) - JITTER)
        for point in grid.points
    ]
    arcs = _connect(rng, plan, grid, points)
    return None if arcs is None else (points, arcs)


@cache
def _grid(*sizes: int) -> _Grid:
    columns = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    points = [
        complex(x * COLUMN_GAP, round((y - (size - 1) / 2) * ROW_GAP * (1.3 if size == 2 else 1)))
        for x, size in enumerate(sizes)
        for y in range(size)
    ]
    upright = [pair for column in columns[1:-1] for pair in pairwise(column)]
    onward = [
        link
        for gap in (1, 2)
        for left, right in zip(columns, columns[gap:], strict=False)
        for link in product(left, right)
    ]
    links = [*upright, *((b, a) for a, b in upright), *onward]
    crossed: dict[Link, set[Link]] = {link: {link} for link in links}
    for (a, b), (c, d) in combinations(links, 2):
        # Two arcs on one line would pass for crossing. If they overlap, one runs through a node.
        across = (points[b] - points[a]).conjugate()
        in_line = not any(((points[n] - points[a]) * across).imag for n in (c, d))
        if not in_line and cross((points[a], points[b]), (points[c], points[d])):
            crossed[a, b].add((c, d))
            crossed[c, d].add((a, b))
    room = CLEARANCE + 2 * abs(complex(JITTER, JITTER))
    beside = {
        (a, b): [
            n for n, z in enumerate(points) if not passes_clear((points[a], points[b]), [z], room)
        ]
        for a, b in links
    }
    return _Grid(columns, points, upright, onward, crossed, beside)


def _connect(rng: Random, plan: Plan, grid: _Grid, points: list[complex]) -> list[Link] | None:
    columns, inner = grid.columns, range(1, plan.inner + 1)
    arcs = [arc for left, right in pairwise(columns) for arc in _ladder(rng, left, right)]
    # Only neighbours in a ladder can meet at a narrow angle.
    if any(starmap(crowds, pairwise([(points[a], points[b]) for a, b in arcs]))):
        return None
    if not all(grid.is_clear(link, points) for link in arcs):
        return None
    dead_ends: list[int] = []
    for _ in range(plan.dead_ends):
        # A node that is the only way to a child would strand it.
        children = [b for _, b in arcs]
        needed = {a for a, b in arcs if children.count(b) == 1}
        free = [node for node in inner if node not in needed and node not in dead_ends]
        if not free:
            return None
        dead_ends.append(pick(rng, free))
        arcs = [arc for arc in arcs if arc[0] != dead_ends[-1]]

    goals, onward = columns[-1], set(inner).difference(dead_ends)
    spare = [link if rng.random() < 0.5 else link[::-1] for link in grid.upright] + grid.onward
    spare = shuffled(rng, [link for link in spare if link[0] not in dead_ends])
    if plan.detours:
        # These give a node both an edge to a goal and another way on.
        last = columns[-2]
        forks = [(a, b) for a, b in spare if a in onward and b in (onward if a in last else goals)]
        spare = forks[: 2 * plan.detours + 1] + spare
    _fill(arcs, spare, plan.edges, grid, points)
    if len(arcs) < plan.edges:
        return None
    arcs = shuffled(rng, arcs)[: plan.edges]

    if plan.back_arcs and not _turn(arcs, [(a, b) for a, b in arcs if a and b in onward], plan):
        return None
    if plan.detours:
        beside_goal = {a for a, b in arcs if b in goals}
        if len(beside_goal & {a for a, b in arcs if b in onward}) < plan.detours:
            return None
    live = reachable(goals, [(b, a) for a, b in arcs])
    if len(live) + len(dead_ends) + plan.stranded < len(points):
        return None
    return arcs if len(reachable(columns[0], arcs)) == len(points) else None


def _fill(
    arcs: list[Link], spare: list[Link], wanted: int, grid: _Grid, points: list[complex]
) -> None:
    """Add each spare arc that has room, until there are enough."""
    barred: set[Link] = set().union(*map(grid.crossed.__getitem__, arcs))
    for link in spare:
        if len(arcs) >= wanted:
            return
        if link in barred:
            continue
        a, b = link
        segment = points[a], points[b]
        for c, d in arcs:
            if (c in link or d in link) and crowds(segment, (points[c], points[d])):
                break
        else:
            if grid.is_clear(link, points):
                arcs.append(link)
                barred |= grid.crossed[link]


def _turn(arcs: list[Link], turnable: list[Link], plan: Plan) -> bool:
    """Turn arcs round, but none that is a node's only way in or on. Whether enough could be."""
    left = min(plan.back_arcs, len(turnable))
    for a, b in turnable:
        tails, heads = zip(*arcs, strict=True)
        if heads.count(b) > 1 and (tails.count(a) > 1 or plan.stranded):
            arcs[arcs.index((a, b))] = b, a
            left -= 1
            if not left:
                break
    return not left


def _ladder(rng: Random, left: range, right: range) -> Iterator[Link]:
    """Arcs between two columns that touch every node, and that descend so that none cross."""
    a, b = left[0], right[0]
    while a < left[-1] and b < right[-1]:
        yield a, b
        # One end steps down a quarter of the time each, and otherwise both do.
        luck = rng.random()
        a, b = a + (luck < 0.75), b + (luck >= 0.25)
    yield from product(range(a, left.stop), range(b, right.stop))


def reachable(sources: Iterable[Node], arcs: list[tuple[Node, Node]]) -> set[Node]:
    reached, size = set(sources), 0
    while size < len(reached):
        size = len(reached)
        for a, b in arcs:
            if a in reached:
                reached.add(b)
    return reached
