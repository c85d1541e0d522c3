"""The solver against independent judges: textbook code, networkx and brute force."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random
from typing import get_args

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.solver.problem import Problem
from grader.solver.rules import (
    DEEPENING,
    PROFILES,
    Algorithm,
    GoalTest,
    Profile,
    Repeats,
    Rules,
    Ties,
)
from grader.solver.search import Search
from tests.grader.solver.problems import as_networkx, distances, problems, random_problem
from tests.grader.solver.textbook import Endless, Textbook

ALGORITHMS = get_args(Algorithm)
LIMIT = 30
OWN_RULES = {
    "weighted-astar": [{"weight": weight} for weight in (0, Fraction(7, 5), 3)],
    "beam": [{"beam": b, "width": w} for b, w in product(("queue", "level"), (1, 2, 3))],
    "hill-climbing": [
        {"backtrack": b, "must_improve": m} for b, m in product((True, False), repeat=2)
    ],
    "idastar": [{"delta": delta} for delta in (0, Fraction(1, 2), 3)],
    "iddfs": [{"delta": 3}],
}


def every_rule(algorithm):
    repeats = ("path", "none") if algorithm in DEEPENING else get_args(Repeats)
    shared = product(repeats, get_args(GoalTest), get_args(Ties))
    return [Rules(*rules, **own) for rules in shared for own in OWN_RULES.get(algorithm, [{}])]


def assert_as_in_textbook(problem, algorithm, rules):
    search, book = Search(problem, algorithm, rules).run(LIMIT), Textbook(problem, rules, LIMIT)
    try:
        path, endless = book.solve(algorithm), False
    except Endless:
        path, endless = None, True
    found = search.solution
    assert (
        found and (found.path, found.g),
        search.expanded,
        [each.bound for each in search.passes],
        search.gave_up,
    ) == (path and (path, book.g(path)), book.expanded, book.bounds, endless), (problem, rules)


def cost(problem, algorithm, **rules):
    search = Search(problem, algorithm, Rules(**rules)).run()
    assert not search.gave_up
    return search.solution and search.solution.g


def admissible(problem):
    true = distances(problem)
    return replace(problem, h={n: min(h, true.get(n, h)) for n, h in problem.h.items()})


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_combination_of_rules_runs_as_in_the_textbook(algorithm):
    rng = Random(algorithm)
    for rules in every_rule(algorithm):
        for _ in range(25):
            assert_as_in_textbook(random_problem(rng), algorithm, rules)


@pytest.mark.parametrize("profile", PROFILES)
@given(problems())
def test_every_profile_runs_as_in_the_textbook(profile, problem):
    for algorithm in ALGORITHMS:
        assert_as_in_textbook(problem, algorithm, Profile(profile).rules(algorithm))


@given(problems(), st.sampled_from(get_args(Ties)))
def test_ties_fall_the_same_way_in_a_large_graph(problem, ties):
    large = replace(problem, h=problem.h | {f"z{i}": 0 for i in range(500)})
    for algorithm in ("bfs", "dfs", "astar"):
        assert_as_in_textbook(large, algorithm, Rules(ties=ties))


@given(problems())
def test_uniform_cost_agrees_with_networkx_and_brute_force(problem):
    graph = as_networkx(problem)
    paths = nx.all_simple_paths(graph, problem.start, problem.goals)
    cheapest = min((nx.path_weight(graph, path, "weight") for path in paths), default=None)
    assert cheapest == distances(problem).get(problem.start)
    for repeats in ("path", "closed", "reopen"):
        assert cost(problem, "ucs", repeats=repeats) == cheapest


@given(problems().map(admissible), st.sampled_from(get_args(Ties)))
def test_an_admissible_heuristic_keeps_its_promises(problem, ties):
    best = distances(problem).get(problem.start)
    assert cost(problem, "astar", repeats="reopen", ties=ties) == best
    assert cost(problem, "astar", repeats="path", ties=ties) == best
    assert cost(problem, "idastar", ties=ties) == best
    if best is not None:
        assert best <= cost(problem, "weighted-astar", repeats="reopen", weight=2) <= 2 * best
        assert best <= cost(problem, "idastar", delta=2) <= best + 2


@given(problems(), st.sampled_from((0, Fraction(1, 2), 1)))
def test_a_closed_set_is_safe_with_a_consistent_heuristic(problem, share):
    true = distances(problem)
    problem = replace(problem, h={node: share * true.get(node, 100) for node in problem.h})
    search = Search(problem, "astar", Rules("closed")).run()
    assert (search.solution and search.solution.g) == true.get(problem.start)
    assert len(set(search.expanded)) == len(search.expanded)


@given(problems(), st.sampled_from(get_args(GoalTest)))
def test_breadth_first_and_deepening_find_the_fewest_edges(problem, goal_test):
    fewest = distances(problem, weight=lambda *edge: 1).get(problem.start)
    for algorithm, repeats in (("bfs", "reached"), ("bfs", "closed"), ("iddfs", "path")):
        found = Search(problem, algorithm, Rules(repeats, goal_test)).run().solution
        assert (found and len(found.path) - 1) == fewest


@given(problems(), st.sampled_from(("path", "closed", "reached", "reopen")))
def test_complete_searches_find_a_real_path_exactly_when_there_is_one(problem, repeats):
    graph, rules = as_networkx(problem), Rules(repeats, backtrack=True, must_improve=False)
    for algorithm in ("bfs", "dfs", "greedy", "astar", "weighted-astar", "hill-climbing"):
        search = Search(problem, algorithm, rules).run()
        if found := search.solution:
            assert found.path[0] == problem.start
            assert found.node in problem.goals
            assert nx.path_weight(graph, found.path, "weight") == found.g
        else:
            assert problem.start not in distances(problem)
            assert set(search.expanded) == {problem.start, *nx.descendants(graph, problem.start)}


@given(problems(), st.randoms(use_true_random=True))
def test_a_free_tie_offers_every_best_entry_and_each_stays_optimal(problem, rng):
    problem = admissible(problem)
    search = Search(problem, "astar", Rules("reopen", ties="any"))
    while choices := search.choices():
        f = {entry.path: entry.g + problem.h[entry.node] for entry in search.frontier}
        assert {entry.path for entry in choices} == {p for p in f if f[p] == min(f.values())}
        search.step(rng.choice(choices))
    assert (search.solution and search.solution.g) == distances(problem).get(problem.start)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("goal_test", get_args(GoalTest))
def test_a_start_that_is_a_goal_expands_nothing(algorithm, goal_test):
    problem = Problem("S", ("G", "S"), (("S", "G", 0),))
    search = Search(problem, algorithm, Rules(goal_test=goal_test)).run()
    assert (search.solution.path, search.solution.g, search.expanded) == (("S",), 0, [])


def test_decimals_tie_exactly():
    # As floats 0.1 + 0.2 exceeds 0.3, and the path through B would win.
    tenths = (("S", "A", 1), ("A", "G", 2), ("S", "B", 3), ("B", "G", 0))
    problem = Problem("S", ("G",), tuple((a, b, Fraction(c, 10)) for a, b, c in tenths))
    search = Search(problem, "ucs", Rules("path")).run()
    assert (search.solution.path, search.expanded) == (("S", "A", "G"), ["S", "A"])


def test_case_decides_no_tie_in_a_large_graph_that_is_listed_alphabetically():
    h = dict.fromkeys(["a", "b", "C", *(f"z{i:03}" for i in range(500))], 0)
    problem = Problem("a", ("b", "C"), (("a", "b", 1), ("a", "C", 1)), h)
    assert Search(problem, "bfs", Rules()).run().solution.path == ("a", "b")
