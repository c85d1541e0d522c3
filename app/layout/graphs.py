"""A problem as a figure."""

from app.layout.labels import labelled
from app.layout.limits import MAX_DIGITS, MAX_EDGES, MAX_NAME, MAX_NODES, MAX_TEXT, at_most
from app.layout.nodes import SPACING, lay_out
from grader.figures.roomy import RoomyFigure, extra_width
from grader.numbers import show
from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.values import cited
from grader.solver.problem import Problem


def draw_edge_list(text: str, like: Problem | None = None) -> tuple[Problem, RoomyFigure]:
    """Raises InputError, which names a bad line."""
    at_most(MAX_TEXT, len(text), "characters")
    return draw_problem(read_edge_list(text), like)


def draw_problem(problem: Problem, like: Problem | None = None) -> tuple[Problem, RoomyFigure]:
    """The problem with its positions, and its figure.

    The nodes stay where they are in `like`, if that has positions for all of them.
    """
    nodes = problem.nodes
    at_most(MAX_NODES, len(nodes), "nodes")
    at_most(MAX_EDGES, len(problem.edges), "edges")
    longest = max(nodes, key=len)
    at_most(MAX_NAME, len(longest), f"characters in the name {cited(longest)}")
    for a, b, cost in problem.edges:
        at_most(MAX_DIGITS, len(show(cost)), f"characters in c({a}, {b})")
    for node, h in problem.h.items():
        at_most(MAX_DIGITS, len(show(h)), f"characters in h({node})")

    if like and like.positions and _links(problem) <= _links(like):
        return labelled(problem, {node: complex(*like.positions[node]) for node in nodes})
    # One of two opposite arcs is enough, and a loop says nothing about where a node belongs.
    links: dict[tuple[int, int], None] = {}
    for i, j in ((nodes.index(a), nodes.index(b)) for a, b, _ in problem.edges):
        if i != j and (j, i) not in links:
            links[i, j] = None
    stretch = 1 + max(map(extra_width, nodes)) / SPACING
    points = (complex(z.real * stretch, z.imag) for z in lay_out(len(nodes), tuple(links)))
    return labelled(problem, dict(zip(nodes, points, strict=True)))


def _links(problem: Problem) -> set[frozenset[str]]:
    """What a layout has to make room for: each node, and each pair that an edge joins."""
    return set(map(frozenset, [*zip(problem.nodes), *(edge[:2] for edge in problem.edges)]))
