"""A* on graphs of 10,000 nodes against networkx's `astar_path`, by processor time in one run.

Each side is handed its table of neighbours ready made, and the same costs and heuristic.
"""

import gc
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random
from typing import TypeVar

import click
import networkx as nx  # type: ignore[import-untyped]

from grader.numbers import Number
from grader.solver.problem import Edge, Problem
from grader.solver.rules import Profile
from grader.solver.search import Search

Result = TypeVar("Result")
Cell = tuple[int, int]


def _name(cell: Cell) -> str:
    return f"n{cell[0]}_{cell[1]}"


def _grid(
    side: int, cost: Callable[[], Number], least: Number, walls: Iterable[Cell] = ()
) -> Problem:
    """To be crossed from corner to corner. h is the Manhattan distance at the `least` cost."""
    cells, last = set(product(range(side), repeat=2)).difference(walls), side - 1
    edges = tuple(
        (_name((x, y)), _name(beside), cost())
        for x, y in sorted(cells)
        for beside in ((x + 1, y), (x, y + 1))
        if beside in cells
    )
    h = {_name((x, y)): least * (2 * last - x - y) for x, y in cells}
    return Problem(_name((0, 0)), (_name((last, last)),), edges, h, directed=False)


def grid(rng: Random, nodes: int) -> Problem:
    return _grid(math.isqrt(nodes), lambda: rng.randint(3, 9), 3)


def decimal_grid(rng: Random, nodes: int) -> Problem:
    """Both sides add exact fractions here."""
    return _grid(math.isqrt(nodes), lambda: Fraction(rng.randint(30, 90), 10), 3)


def maze(rng: Random, nodes: int) -> Problem:
    """A fifth of the cells are walls, and every step costs 1, so ties are everywhere."""
    side = math.isqrt(nodes * 5 // 4) + 1
    inside = list(product(range(1, side - 1), range(1, side - 1)))
    return _grid(side, lambda: 1, 1, rng.sample(inside, side * side - nodes))


def corridors(rng: Random, nodes: int) -> Problem:
    """A maze dug depth first, whose one way through is thousands of steps long."""
    open_grid = _grid(math.isqrt(nodes), lambda: 1, 1)
    shuffled = nx.Graph(edge[:2] for edge in rng.sample(open_grid.edges, len(open_grid.edges)))
    dug = nx.dfs_edges(shuffled, open_grid.start)
    return replace(open_grid, edges=tuple((a, b, 1) for a, b in dug))


def geometric(rng: Random, nodes: int) -> Problem:
    """Towns with roads to about eight near ones. h is the straight line."""
    size = 100_000
    reach = size * math.sqrt(8 / (math.pi * nodes))
    towns = {f"Town {n}": complex(rng.random(), rng.random()) * size for n in range(nodes)}
    squares, edges = defaultdict[Cell, list[str]](list), list[Edge]()
    for town, z in towns.items():
        x, y = int(z.real // reach), int(z.imag // reach)
        for square in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            lengths = ((other, abs(z - towns[other])) for other in squares[square])
            edges += [(town, other, math.ceil(d)) for other, d in lengths if d < reach]
        squares[x, y].append(town)
    joined = max(nx.connected_components(nx.Graph(edge[:2] for edge in edges)), key=len)
    start, *_, goal = sorted(joined, key=lambda town: abs(towns[town]))
    h: dict[str, Number] = {town: int(abs(z - towns[goal])) for town, z in towns.items()}
    return Problem(start, (goal,), tuple(edges), h, directed=False)


FAMILIES = {
    "Grid": grid,
    "Grid, decimal costs": decimal_grid,
    "Maze": maze,
    "Corridors": corridors,
    "Roads": geometric,
}


def _timed(work: Callable[[], Result]) -> tuple[float, Result]:
    gc.collect()
    start = time.process_time()
    result = work()
    return 1000 * (time.process_time() - start), result


def race(problem: Problem) -> tuple[float, float, int]:
    """Our milliseconds, networkx's, and our expansions."""
    graph = nx.Graph()
    graph.add_nodes_from(problem.successors)
    graph.add_weighted_edges_from(problem.edges)
    h, rules = problem.h, Profile().rules("astar")
    estimate = (lambda node, _: h[node]) if h else None

    def solve() -> tuple[Number | None, int]:
        search = Search(problem, "astar", rules).run()
        return search.solution.g if search.solution else None, len(search.expanded)

    ours, (cost, expansions) = _timed(solve)
    theirs, path = _timed(lambda: nx.astar_path(graph, problem.start, problem.goals[0], estimate))
    if cost != (their_cost := nx.path_weight(graph, path, "weight")):
        raise click.ClickException(f"the solver's path costs {cost}, and networkx's {their_cost}")
    return ours, theirs, expansions


@click.command()
@click.option("--graphs", default=10, show_default=True, help="How many of each family.")
@click.option("--nodes", type=click.IntRange(100), default=10_000, show_default=True)
def main(graphs: int, nodes: int) -> None:
    races = defaultdict(list)
    for (family, draw), _ in product(FAMILIES.items(), range(graphs)):
        problem = draw(Random(), nodes)
        races[f"{family}, with h"].append(race(problem))
        races[f"{family}, h = 0"].append(race(replace(problem, h={})))
    print("\n| A*, medians | Expansions | ms | networkx ms | Ratio |\n|---|--:|--:|--:|--:|")
    for name, runs in races.items():
        ours, theirs, expansions = map(statistics.median, zip(*runs, strict=True))
        ratio = statistics.median(ours / theirs for ours, theirs, _ in runs)
        print(f"| {name} | {expansions:,.0f} | {ours:.1f} | {theirs:.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
