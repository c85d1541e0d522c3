"""Drawings of the tiny graphs that refute a claim."""

from generators.graphs.geometry import place_labels
from generators.graphs.shapes import Shape
from grader.figures import GraphFigure
from grader.solver.problem import Edge, Heuristic, Problem

_DIAMOND = {"S": 40 + 140j, "A": 160 + 70j, "B": 160 + 210j, "G": 280 + 140j}
_TRIANGLE = {"S": 40 + 150j, "A": 160 + 70j, "G": 280 + 150j}
_LINE = {"S": 40 + 70j, "G": 200 + 70j}


def small_graph(edges: tuple[Edge, ...], h: Heuristic, tag_name: str = "h") -> GraphFigure:
    """A graph from S to G, through nothing, through A, or through A and B."""
    nodes = {node for a, b, _ in edges for node in (a, b)}
    points = next(layout for layout in (_LINE, _TRIANGLE, _DIAMOND) if nodes <= layout.keys())
    arcs = tuple((a, b) for a, b, _ in edges)
    labels = place_labels(list(points.values()), [(points[a], points[b]) for a, b in arcs])
    if labels is None:
        raise ValueError("these edges leave no room for the labels")
    shape = Shape.fitted(points, ("G",), arcs, labels)
    return shape.figure(Problem("S", ("G",), tuple(edges), h), tag_name=tag_name)
