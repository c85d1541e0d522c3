"""The tables that stand in for geometry agree with it, whatever the jitter."""

from itertools import combinations, islice
from random import Random

import pytest

from generators.graphs.geometry import cross, crowds, passes_clear
from generators.graphs.wiring import JITTER, Plan, _grid, try_wiring
from generators.sampling import repeatedly


@pytest.mark.parametrize(
    "plan",
    [
        Plan(inner=5, edges=12, columns=(2,), goals=2, dead_ends=1, back_arcs=1, detours=2),
        Plan(inner=8, edges=17, columns=(3,), back_arcs=2),
        Plan(inner=10, edges=19, columns=(3, 4), tallest=4),
    ],
)
def test_arcs_keep_clear_of_nodes_and_of_each_other(plan):
    rng = Random(0)
    for points, arcs in islice(repeatedly(lambda: try_wiring(rng, plan)), 100):
        segments = [(points[a], points[b]) for a, b in arcs]
        assert len(set(map(frozenset, arcs))) == plan.edges
        assert all(passes_clear(segment, points) for segment in segments)
        assert not any(cross(*pair) for pair in combinations(segments, 2))
        assert not any(crowds(*pair) for pair in combinations(segments, 2))


@pytest.mark.parametrize("sizes", [(1, 3, 1, 3, 1), (1, 3, 3, 3, 2), (1, 2, 4, 3, 1)])
def test_the_table_bars_just_the_arcs_that_would_cross(sizes):
    rng, grid = Random(0), _grid(*sizes)
    for _ in range(20):
        moved = (complex(*rng.choices(range(-JITTER, JITTER + 1), k=2)) for _ in grid.points)
        points = [point + by for point, by in zip(grid.points, moved, strict=True)]
        segments = {(a, b): (points[a], points[b]) for a, b in grid.crossed}
        clear = [link for link, segment in segments.items() if passes_clear(segment, points)]
        assert clear == [link for link in segments if grid.is_clear(link, points)]
        for one, other in combinations(clear, 2):
            assert (other in grid.crossed[one]) == cross(segments[one], segments[other])
