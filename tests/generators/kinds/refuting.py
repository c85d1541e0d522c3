"""Checking a drawn counterexample with the reference solver."""

import networkx as nx

from grader.solver.problem import Problem
from grader.solver.search import Search


def assert_refutes(note, algorithm, rules):
    """The search returns a dearer path than it could on the note's figure, as the note says."""
    edges = tuple((edge.start, edge.end, int(edge.cost)) for edge in note.figure.edges)
    h = {node.name: int(node.tag) for node in note.figure.nodes if node.tag}
    problem = Problem("S", ("G",), edges, h)
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(edges)
    true = nx.shortest_path_length(graph, target="G", weight="weight")
    found = Search(problem, algorithm, rules).run().solution
    assert found.g > true["S"]
    assert f"{' → '.join(found.path)} at cost {found.g}" in note.text
    assert f"costs {true['S']}." in note.text
    return problem, true


def is_consistent(problem):
    return not problem.h or all(problem.h[a] <= c + problem.h[b] for a, b, c in problem.edges)
