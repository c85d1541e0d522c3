"""Where the nodes go. Graphviz proposes, and the drawing with the fewest faults wins."""

from cmath import exp, phase
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from threading import Lock

from generators.graphs.geometry import cross, crowds, passes_clear

Links = tuple[tuple[int, int], ...]
SPACING = 110  # the least distance between two nodes
INCH = 72
FEW_LINKS = 40  # up to here, many layouts can be tried in a moment
_graphviz = Lock()  # it keeps its state in globals


@lru_cache(maxsize=64)
def lay_out(count: int, links: Links) -> list[complex]:
    """A point for each node. Graphviz sees only their numbers, and the first goes to the left."""
    tried = []
    for points in _proposals(count, links):
        tried.append((_faults(points, links), points))
        if not tried[-1][0]:
            break
    return min(tried, key=lambda pair: pair[0])[1]


def _proposals(count: int, links: Links) -> Iterator[list[complex]]:
    few = len(links) <= FEW_LINKS
    if few:
        yield _run("dot", count, links, rankdir="LR", ranksep="0.3", nodesep="0.02")
    for seed in range(16 if few else 2):
        yield _levelled(_run("neato", count, links, start=str(seed + 1), overlap="vpsc"))


def _run(program: str, count: int, links: Links, **options: str) -> list[complex]:
    from pygraphviz import AGraph  # only the process that lays out pays for loading it

    with _graphviz:
        graph = AGraph(directed=True, splines="none", sep="+0", **options)
        size = str(SPACING / INCH)
        graph.add_nodes_from(range(count), label="", shape="box", width=size, height=size)
        graph.add_edges_from(links, len=str(1.25 * SPACING / INCH))
        graph.layout(program)
        places = [graph.get_node(node).attr["pos"].split(",") for node in range(count)]
        graph.close()
    return [complex(float(x), float(y)) for x, y in places]


def _levelled(points: list[complex]) -> list[complex]:
    """Turned so that the long axis is level."""
    centre = sum(points) / len(points)
    turn = exp(-0.5j * phase(sum((z - centre) ** 2 for z in points)))
    if ((points[0] - centre) * turn).real > 0:
        turn = -turn
    return [(z - centre) * turn for z in points]


def _faults(points: list[complex], links: Links) -> int:
    segments = [(points[a], points[b]) for a, b in links]
    pairs = combinations(segments, 2)
    hidden = sum(not passes_clear(segment, points) for segment in segments)
    return 4 * hidden + sum(cross(*pair) or crowds(*pair) for pair in pairs)
