"""Random small problems, with every awkward feature that a graph can have."""

from fractions import Fraction

import networkx as nx
from hypothesis import strategies as st

from grader.solver.problem import Problem

# In the second set, Python's order of the names is not the alphabet's, and one begins another.
NAMES = (("S", "A", "B", "C", "D", "G"), ("s", "a", "B", "A1", "a b", "G"))
AMOUNTS = (0, 1, 1, 2, 2, 3, 5, Fraction(1, 10), Fraction(1, 5), Fraction(3, 10))


def random_problem(rng, amounts=AMOUNTS):
    """It may have cycles, self-loops, free edges, several goals, none in reach, or start at one."""
    names = rng.choice(NAMES)[-rng.choice((1, 3, 4, 5, 6, 6, 6)) :]
    directed, density = rng.random() < 0.6, rng.choice((0.3, 0.45, 0.6))
    pairs = [(a, b) for a in names for b in names if directed or a <= b]
    edges = [(a, b, rng.choice(amounts)) for a, b in pairs if rng.random() < density]
    rng.shuffle(edges)
    goals = dict.fromkeys(["G", rng.choice(names)][: rng.choice((1, 1, 2))])
    h = {name: rng.choice(amounts) for name in names}
    if rng.random() < 0.8:
        h |= dict.fromkeys(goals, 0)
    return Problem(names[0], tuple(goals), tuple(edges), h, directed)


def problems(amounts=AMOUNTS):
    return st.randoms(use_true_random=True).map(lambda rng: random_problem(rng, amounts))


def as_networkx(problem):
    graph = nx.DiGraph() if problem.directed else nx.Graph()
    graph.add_nodes_from([problem.start, *problem.goals, *problem.h])
    graph.add_weighted_edges_from(problem.edges)
    return graph


def distances(problem, weight="weight"):
    """networkx's cheapest cost to a goal, from each node that can reach one."""
    backwards = as_networkx(problem).to_directed().reverse()
    return nx.multi_source_dijkstra_path_length(backwards, set(problem.goals), weight=weight)
