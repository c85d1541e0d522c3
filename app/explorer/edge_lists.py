"""An edge list as a drawn problem, and a problem as an edge list."""

import re
from collections.abc import Iterator

from app.explorer.drawing.labels import labelled
from app.explorer.drawing.layout import SPACING, lay_out
from app.explorer.limits import MAX_DIGITS, MAX_EDGES, MAX_NAME, MAX_NODES, MAX_TEXT, at_most
from app.explorer.scene import Piece
from grader.figures.roomy import RoomyFigure, extra_width
from grader.numbers import show
from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.values import cited
from grader.solver.problem import Problem


def draw_edge_list(text: str, like: Problem | None = None) -> tuple[Problem, RoomyFigure]:
    """The problem with its positions, and its figure. Raises InputError, which names a bad line.

    The nodes stay where they are in `like`, if that has positions for all of them.
    """
    at_most(MAX_TEXT, len(text), "characters")
    return draw_problem(read_edge_list(text), like)


def draw_problem(problem: Problem, like: Problem | None = None) -> tuple[Problem, RoomyFigure]:
    nodes = problem.nodes
    at_most(MAX_NODES, len(nodes), "nodes")
    at_most(MAX_EDGES, len(problem.edges), "edges")
    longest = max(nodes, key=len)
    at_most(MAX_NAME, len(longest), f"characters in the name {cited(longest)}")
    for piece in pieces(problem):
        at_most(MAX_DIGITS, len(piece.value), f"characters in {piece.name}")

    if like and like.positions and _links(problem) <= _links(like):
        return labelled(problem, {node: complex(*like.positions[node]) for node in nodes})
    # One of two opposite arcs is enough, and a loop says nothing about where a node belongs.
    links: dict[tuple[int, int], None] = {}
    for a, b in ((nodes.index(a), nodes.index(b)) for a, b, _ in problem.edges):
        if a != b and (b, a) not in links:
            links[a, b] = None
    stretch = 1 + max(map(extra_width, nodes)) / SPACING
    points = (complex(z.real * stretch, z.imag) for z in lay_out(len(nodes), tuple(links)))
    return labelled(problem, dict(zip(nodes, points, strict=True)))


def _links(problem: Problem) -> set[frozenset[str]]:
    """What a layout has to make room for: each node, and each pair that an edge joins."""
    return set(map(frozenset, [*zip(problem.nodes), *(edge[:2] for edge in problem.edges)]))


def write_edge_list(problem: Problem) -> str:
    return "".join(piece.lead + piece.value for piece in pieces(problem))


def pieces(problem: Problem) -> Iterator[Piece]:
    """The problem in the standard spelling, with one number a line. A missing h is 0."""
    yield Piece(f"start: {_quoted(problem.start)}\ngoal: {', '.join(map(_quoted, problem.goals))}")
    on_edges = {node for edge in problem.edges for node in edge[:2]}
    if alone := [node for node in problem.nodes if node not in on_edges]:
        yield Piece(f"\nnodes: {', '.join(map(_quoted, alone))}")
    arrow = "->" if problem.directed else "--"
    for a, b, cost in problem.edges:
        lead = f"\n{_quoted(a)} {arrow} {_quoted(b)}: "
        yield Piece(lead, f"{a}-{b}", show(cost), f"c({a}, {b})")
    # Only a table can give the h of a name such as "(0,1)".
    as_table = any(_quoted(node) != node for node in problem.nodes)
    if as_table:
        yield Piece("\nnode, h")
    for node in problem.nodes:
        lead = f'\n"{node}", ' if as_table else f"\nh({node}) = "
        yield Piece(lead, node, show(problem.h.get(node, 0)), f"h({node})")


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"\w+", name) else f'"{name}"'
