"""Each misconception's solver does what the misconception says, and takes enough evidence."""

from dataclasses import replace

import pytest

from grader.checks.traces.wrong_searches import forms_of
from grader.solver.problem import Problem
from grader.solver.rules import Rules
from grader.solver.search import Search
from tests.grader.checks.traces import PROBLEM, marked, question


def forms(code, problem, algorithm, aimed_at=True, **rules):
    return [*forms_of(code, Search(problem, algorithm, Rules(**rules)), aimed_at)]


@pytest.mark.parametrize(
    ("code", "algorithm", "values"),
    [
        # S-B-C has edges of 3 and 1, and h is 5, 3, 3 along it.
        ("ignores-g", "astar", [(5, 3)]),
        ("ignores-h", "astar", [(0, 4)]),
        ("last-edge-as-g", "astar", [(5, 4)]),
        ("accumulates-h", "astar", [(5, 15), (5, 10)]),
        ("greedy-adds-g", "greedy", [(5, 7)]),
        ("greedy-by-edge-cost", "beam", [(0, 1)]),
    ],
)
def test_the_values_of_the_start_and_of_a_grandchild(code, algorithm, values):
    searches = forms(code, PROBLEM, algorithm)
    assert [(s.root.value, s.entry(("S", "B", "C"), 4).value) for s in searches] == values


TREE = Problem(
    "S",
    ("G",),
    tuple((a, b, 1) for a, b in ("SA", "SB", "SC", "AF", "BD", "BE", "CH", "CI")),
    {"S": 9, "A": 5, "B": 4, "C": 3, "D": 2, "E": 1, "F": 0, "H": 7, "I": 6, "G": 0},
)


@pytest.mark.parametrize(
    ("code", "beam", "aimed_at", "frontiers"),
    [
        ("prunes-too-early", "queue", True, ["BA DA A F"]),
        ("prunes-too-early", "level", True, ["BA AED ED D"]),
        ("prunes-too-early", "queue", False, ["CB IH H"]),
        ("prunes-too-early", "level", False, ["CB BI ED D", "CB IH H"]),
        ("revives-pruned", "queue", True, ["CB BI ED D AI FI I H"]),
    ],
)
def test_the_frontiers_of_a_wrong_beam(code, beam, aimed_at, frontiers):
    found = [
        " ".join("".join(entry.node for entry in search.frontier) for _ in search.steps(20)).strip()
        for search in forms(code, TREE, "beam", aimed_at, beam=beam)
    ]
    assert found == frontiers


def test_a_first_come_beam_meets_the_children_by_name_and_not_as_the_edges_are_listed():
    (search,) = forms("prunes-too-early", replace(TREE, edges=TREE.edges[::-1]), "beam")
    assert search.run().expanded == [*"SBDAF"]


@pytest.mark.parametrize(
    ("code", "algorithm", "order"),
    [
        ("stack-for-queue", "bfs", "SAFBDECHI"),
        ("queue-for-stack", "dfs", "SABCFDEHI"),
        ("children-reversed", "dfs", "SCIHBEDAF"),
        ("orders-by-cost", "dfs", "SAFBDECHI"),
    ],
)
def test_the_order_of_a_wrong_blind_search(code, algorithm, order):
    assert ["".join(search.run().expanded) for search in forms(code, TREE, algorithm)] == [order]


# f is 2 at S and A, 4 at B, 7 at C, and at G it is 6 through A and 5 through B.
FORK = Problem(
    "S",
    ("G",),
    (("S", "A", 1), ("S", "B", 2), ("S", "C", 1), ("A", "G", 5), ("B", "G", 3)),
    {"S": 2, "A": 1, "B": 2, "C": 6, "G": 0},
)
LEVEL = Problem("S", ("G",), (("S", "A", 1), ("A", "G", 1)), {"S": 2, "A": 1, "G": 0})


@pytest.mark.parametrize(
    ("code", "problem", "bounds", "cost"),
    [
        ("bound-plus-one", FORK, [2, 3, 4, 5], 5),
        ("largest-cut-off", FORK, [2, 7], 6),
        ("cuts-off-on-equal", FORK, [2, 4, 6], 6),
        ("cuts-off-on-equal", LEVEL, [2, 3], 2),
        ("goal-beyond-bound", FORK, [2], 6),
    ],
)
def test_the_bounds_of_a_wrong_idastar(code, problem, bounds, cost):
    searches = [search.run(50) for search in forms(code, problem, "idastar")]
    assert {(*(each.bound for each in s.passes), s.solution.g) for s in searches} == {
        (*bounds, cost)
    }


@pytest.mark.parametrize(("order", "is_named"), [("BACD", False), ("BADC", True)])
@pytest.mark.parametrize(
    ("code", "algorithm", "goes_by"),
    [
        ("ignores-g", "astar", "h"),
        ("ignores-h", "astar", "cost"),
        ("greedy-by-edge-cost", "greedy", "cost"),
        ("orders-by-cost", "bfs", "cost"),
        ("orders-by-cost", "dfs", "cost"),
    ],
)
def test_two_wrong_takes_show_a_method_and_one_does_not(code, algorithm, goes_by, order, is_named):
    # S has four dead ends. The right order is A, B, C, D, and the misused number gives `order`.
    misused = {node: 1 + order.index(node) for node in order}
    deciding = {"A": 10, "B": 20, "C": 30, "D": 40}
    cost, h = (deciding, misused) if goes_by == "h" else (misused, deciding)
    problem = Problem("S", ("G",), tuple(("S", n, cost[n]) for n in "ABCD"), h | {"S": 0, "G": 0})
    value = {n: {"astar": cost[n] + h[n], "greedy": h[n]}.get(algorithm, 1) for n in order}
    lines = [
        f"{take} | {', '.join(f'S{n} {value[n]}' for n in order[place:]) or 'empty'}"
        for place, take in enumerate(["S", *order])
    ]
    assert (code in marked(lines, question(algorithm, problem)).misconceptions) == is_named
