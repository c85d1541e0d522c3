"""A problem as an edge list."""

import re
from collections.abc import Iterator

from app.explorer.scene import Piece
from grader.numbers import show
from grader.solver.problem import Problem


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
