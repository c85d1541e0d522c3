"""Endless searches stop, and large finite ones do not."""

from itertools import combinations
from random import Random
from typing import get_args

import networkx as nx
import pytest

from grader.solver import search as solver
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Search
from tests.grader.solver.problems import as_networkx

NO_WAY_OUT = Problem("A", ("G",), tuple((a, b, 1) for a, b in combinations("ABCD", 2)), {}, False)


def endless(**rules):
    return Rules("none", backtrack=True, must_improve=False, **rules)


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
@pytest.mark.parametrize("ties", ["alphabetical", "any"])
def test_an_endless_search_stops_with_no_path(algorithm, ties, monkeypatch):
    monkeypatch.setattr(solver, "MAX_ENTRIES", 5_000)
    search = Search(NO_WAY_OUT, algorithm, endless(ties=ties)).run()
    assert search.gave_up
    assert search.solution is None
    assert search.limit_reached() in ("5,000 paths made", "500 nodes on one path")


def test_free_ties_reach_the_real_limit_without_sorting_the_frontier_at_each_step():
    search = Search(NO_WAY_OUT, "bfs", endless(ties="any")).run()
    assert search.limit_reached() == "250,000 paths made"


@pytest.mark.parametrize("algorithm", ["ucs", "astar", "idastar"])
def test_a_free_cycle_stops_at_the_depth_limit(algorithm):
    problem = Problem("S", ("G",), (("S", "A", 0), ("A", "S", 0), ("S", "G", 1)))
    assert Search(problem, algorithm, endless()).run().limit_reached() == "500 nodes on one path"


@pytest.mark.parametrize(
    ("name", "words"), [("MAX_PATH_NODES", "on all paths"), ("MAX_RANKED", "ranked")]
)
def test_the_work_of_a_search_is_bounded(name, words, monkeypatch):
    monkeypatch.setattr(solver, name, 1_000)
    search = Search(NO_WAY_OUT, "beam", endless(width=50)).run()
    assert search.gave_up
    assert words in search.limit_reached()


def test_a_long_path_is_not_taken_for_an_endless_one():
    chain = Problem("0", ("2000",), tuple((str(i), str(i + 1), 1) for i in range(2000)))
    assert Search(chain, "dfs", Rules("closed")).run().solution.g == 2000


def test_a_large_graph_may_make_twenty_paths_for_each_edge(monkeypatch):
    monkeypatch.setattr(solver, "MAX_ENTRIES", 10)
    assert Search(NO_WAY_OUT, "bfs", endless()).run().limit_reached() == "120 paths made"


def test_a_path_may_have_as_many_nodes_as_the_graph(monkeypatch):
    monkeypatch.setattr(solver, "MAX_DEPTH", 2)
    search = Search(
        Problem("S", ("G",), (("S", "A", 1), ("A", "G", 1), ("A", "S", 1))),
        "dfs",
        endless(ties="lifo"),
    )
    assert search.run().expanded == ["S", "A", "S"]


def test_ten_thousand_nodes():
    rng = Random(0)
    edges = tuple((str(a), str(b), rng.randint(1, 9)) for a, b in nx.grid_2d_graph(100, 100).edges)
    problem = Problem("(0, 0)", ("(99, 99)",), edges, {}, False)
    best = nx.dijkstra_path_length(as_networkx(problem), "(0, 0)", "(99, 99)")
    assert Search(problem, "astar", Rules("reopen")).run().solution.g == best
