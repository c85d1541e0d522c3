"""A run on a large graph folds its paths, and goes exactly as it would step by step."""

from itertools import pairwise, product
from random import Random
from typing import get_args

import networkx as nx
import pytest

from grader.solver import search as solver
from grader.solver.folding import Folds
from grader.solver.problem import Problem
from grader.solver.rules import Rules, Ties
from grader.solver.search import Search


def full_of_ties(rng, goal="the last"):
    """A narrow strip with few costs, whose names differ in case and begin one another."""
    strip = nx.grid_2d_graph(130, 4)
    words = ["".join(word) for n in range(1, 6) for word in product("aB 1", repeat=n)]
    names = dict(zip(strip, rng.sample(words, len(strip)), strict=True)) | {(129, 3): "the last"}
    edges = tuple((names[a], names[b], rng.choice((0, 1, 1, 1, 2))) for a, b in strip.edges)
    h = {name: rng.choice((0, 0, 1, 4)) for name in names.values()} | {goal: 0}
    return Problem(names[0, 0], (goal,), edges, h, directed=False)


@pytest.mark.parametrize("ties", get_args(Ties))
@pytest.mark.parametrize("repeats", ["reopen", "closed", "reached", "path"])
def test_folding_changes_neither_the_order_nor_the_path(ties, repeats, monkeypatch):
    monkeypatch.setattr(solver, "MAX_PATH_NODES", 20_000 if repeats == "path" else 10**9)
    rng = Random(ties + repeats)
    for algorithm in ("ucs", "greedy", "astar", "weighted-astar", "bfs", "dfs"):
        problem, rules = full_of_ties(rng), Rules(repeats, ties=ties)
        ran, stepped = Search(problem, algorithm, rules).run(), Search(problem, algorithm, rules)
        taken = [step.taken for step in stepped.steps()]
        assert ran.expanded == stepped.expanded
        assert ran.gave_up == stepped.gave_up == (repeats == "path" and not ran.solution)
        assert ran.gave_up or ran.solution[2:] == taken[-1][2:]


def test_a_folded_run_ends_when_there_is_no_path():
    search = Search(full_of_ties(Random(0), goal="nowhere"), "ucs", Rules("closed")).run()
    assert (search.solution, search.gave_up, len(search.expanded)) == (None, False, 520)


def test_a_folded_run_stops_at_a_limit(monkeypatch):
    monkeypatch.setattr(solver, "MAX_PATH_NODES", 1_000)
    search = Search(full_of_ties(Random(0)), "ucs", Rules("closed")).run()
    assert (search.solution, search.gave_up) == (None, True)


def test_a_path_too_long_to_copy_at_every_step_is_found():
    nodes = tuple(map(str, range(30_000)))
    chain = Problem(nodes[0], nodes[-1:], tuple((a, b, 1) for a, b in pairwise(nodes)))
    assert Search(chain, "astar", Rules("reopen")).run().solution.path == nodes


def test_a_path_is_unfolded_through_every_frontier():
    folds = Folds()
    left, right = folds.fold([("S", "A"), ("S", "B", "C")])
    _, waiting = folds.fold([(*left, "D"), right])
    assert folds.unfold((*waiting, "E", "G")) == ("S", "B", "C", "E", "G")
