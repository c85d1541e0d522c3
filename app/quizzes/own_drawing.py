"""An instructor's graph laid out as in the explorer, and whether a sheet can show it clearly."""

from collections.abc import Mapping
from itertools import combinations

from app.layout.graphs import draw_problem
from app.layout.labels import labelled
from generators.graphs.numbering import Graph
from generators.graphs.shapes import Shape
from grader.figures import GraphFigure
from grader.figures.drawing import Label
from grader.figures.graph import COST_RADIUS, NODE_RADIUS
from grader.figures.roomy import extra_width
from grader.numbers import Number
from grader.solver.jobs.values import InputError
from grader.solver.problem import Problem

MAX_NODES, MAX_EDGES = 20, 40
MAX_WIDTH, MAX_HEIGHT = 1100, 620  # beyond this, a sheet's labels are too small to read


class _LaidOut(Shape):
    """Its labels are placed once it is known whether the question shows h."""

    def figure(
        self, problem: Problem, tags: Mapping[str, Number] | None = None, tag_name: str = "h"
    ) -> GraphFigure:
        return labelled(problem, {node: complex(*at) for node, at in self.positions.items()})[1]


def drawn(problem: Problem) -> Graph:
    if len(problem.nodes) > MAX_NODES or len(problem.edges) > MAX_EDGES:
        raise InputError(
            f"the graph is too large to draw: it has {len(problem.nodes)} nodes and "
            f"{len(problem.edges)} edges, and a task takes up to {MAX_NODES} and {MAX_EDGES}"
        )
    problem, _ = draw_problem(problem)
    arcs = tuple((a, b) for a, b, _ in problem.edges)
    shape = _LaidOut(
        problem.start, problem.goals, arcs, problem.directed, problem.positions, {}, {}
    )
    return Graph(shape, problem)


def check_figure(figure: GraphFigure) -> None:
    """Raise InputError if a student could not read the graph from its drawing."""
    if figure.width > MAX_WIDTH or figure.height > MAX_HEIGHT:
        raise InputError(
            "the graph is too large to draw on a sheet; use fewer nodes or short names"
        )
    if fault := _fault(figure):
        raise InputError(f"the graph is too dense to draw clearly: {fault}; take out an edge")


def _fault(figure: GraphFigure) -> str:
    at = {node.name: complex(*node.at) for node in figure.nodes}
    edges = [edge for edge in figure.edges if edge.start != edge.end]
    for edge in edges:
        ends, line = {edge.start, edge.end}, (at[edge.start], at[edge.end])
        for name, centre in at.items():
            reach = extra_width(name) / 2
            gap = min(_distance(centre + side * reach, *line) for side in (-1, 0, 1))
            if name not in ends and gap < NODE_RADIUS:
                return f"the edge {edge.ref} would run through {name}"
        for other in edges:
            is_on = _distance(complex(*other.cost_at), *line) < COST_RADIUS / 2
            if is_on and {other.start, other.end} != ends:
                return f"the cost of {other.ref} would lie on {edge.ref} too"
    labels = [shape for shape in figure.draw().shapes if isinstance(shape, Label)]
    for a, b in combinations(labels, 2):
        apart = complex(*a.centre) - complex(*b.centre)
        room = 2 * COST_RADIUS - 4
        across = room + (extra_width(a.text) + extra_width(b.text)) / 2
        if abs(apart.real) < across and abs(apart.imag) < room:
            return f"the labels of {a.ref} and {b.ref} would overlap"
    return ""


def _distance(point: complex, start: complex, end: complex) -> float:
    share = min(max(((point - start) / (end - start)).real, 0), 1)
    return abs(point - start - share * (end - start))
