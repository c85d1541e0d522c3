import math
from dataclasses import replace
from itertools import product

from hypothesis import given

from grader.solver.heuristics import (
    fewest_changes,
    is_admissible,
    is_consistent,
    least_raise,
    overestimates,
    true_costs,
    violations,
)
from grader.solver.problem import Problem
from tests.grader.solver.problems import as_networkx, distances, problems

SMALL = (0, 1, 1, 2, 3)


def arcs(problem):
    return list(as_networkx(problem).to_directed().edges(data="weight"))


def every_consistent_heuristic(problem):
    free, all_arcs = [node for node in problem.h if node not in problem.goals], arcs(problem)
    for values in product(range(max(SMALL) + 1), repeat=len(free)):
        h = dict.fromkeys(problem.goals, 0) | dict(zip(free, values, strict=True))
        if all(h[a] - h[b] <= cost for a, b, cost in all_arcs):
            yield h


@given(problems())
def test_true_costs_and_admissibility_agree_with_networkx(problem):
    true = dict.fromkeys(problem.h, math.inf) | distances(problem)
    too_high = sorted(node for node in true if problem.h[node] > true[node])
    assert true_costs(problem) == true
    assert overestimates(problem.h, true) == too_high
    assert is_admissible(problem, problem.h) == (not too_high)


@given(problems())
def test_violations_are_the_arcs_on_which_h_falls_too_far(problem):
    h = problem.h
    broken = sorted((a, b) for a, b, cost in arcs(problem) if h[a] - h[b] > cost)
    assert violations(problem, h) == broken
    assert is_consistent(problem, h) == (not broken and all(h[g] == 0 for g in problem.goals))
    assert is_admissible(problem, h) or not is_consistent(problem, h)


def test_equality_breaks_nothing_but_a_negative_or_a_raised_goal_does():
    problem = Problem("S", ("G",), (("S", "G", 2),))
    assert is_admissible(problem, {"S": 2, "G": 0})
    assert is_consistent(problem, {"S": 2, "G": 0})
    for h in ({"S": -1, "G": 0}, {"S": 2, "G": 1}):
        assert not is_admissible(problem, h)
        assert not is_consistent(problem, h)


def test_no_heuristic_is_zero_everywhere_and_each_goal_must_be_zero():
    problem = Problem("S", ("G", "H"), (("S", "G", 0), ("S", "H", 1)))
    assert is_admissible(problem, {})
    assert is_consistent(problem, {})
    assert violations(problem, {"S": 1}) == [("S", "G")]
    assert not is_consistent(problem, {"S": 0, "G": 0, "H": 1})


@given(problems(SMALL))
def test_least_raise_is_the_lowest_consistent_heuristic_above_an_admissible_one(problem):
    true = distances(problem)
    h = {node: min(value, true.get(node, value)) for node, value in problem.h.items()}
    above = [c for c in every_consistent_heuristic(problem) if all(c[n] >= h[n] for n in h)]
    assert least_raise(problem, h) == {node: min(c[node] for c in above) for node in h}


@given(problems(SMALL))
def test_fewest_changes_agrees_with_brute_force(problem):
    h = problem.h | dict.fromkeys(problem.goals, 0)

    def changes(other):
        return sum(other[node] != h[node] for node in h)

    consistent = list(every_consistent_heuristic(problem))
    repaired = fewest_changes(replace(problem, h=h), h)
    assert repaired in consistent
    assert changes(repaired) == min(map(changes, consistent))
