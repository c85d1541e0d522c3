"""The tables that stand in for geometry agree with it, whatever the jitter."""

from itertools import combinations, islice
from random import Random

import pytest

from generators.geometry import cross, crowds, passes_clear
from generators.sampling import repeatedly
from generators.wiring import Plan, try_wiring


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
