"""What the notes claim, against the questions' own verdicts and against real searches."""

from itertools import islice, product
from random import Random
from typing import get_args

import networkx as nx
import pytest

from app.notes import properties as table
from app.notes.texts import written_notes
from generators.facts.algorithms import NAMES, UNINFORMED, Estimate, Setup, verdict
from generators.graphs.numbering import admissible, graphs, rough
from generators.graphs.shapes import Plan
from grader.solver.rules import DEEPENING, GoalTest, Repeats, Rules
from grader.solver.search import Search

MET = {
    table.FINITE: lambda s: s.finite,
    table.REPEATS_CHECKED: lambda s: s.repeats != "none",
    table.EQUAL_COSTS: lambda s: s.step_cost is not None,
    table.TESTED_LATE: lambda s: s.goal_test == "expand",
    table.ADMISSIBLE: lambda s: s.estimate != "overestimating",
    table.NONE_DROPPED: lambda s: (
        s.repeats != "reached" and (s.repeats, s.estimate) != ("closed", "admissible")
    ),
}


def promised(claim, setup):
    return claim.holds and all(MET[condition](setup) for condition in claim.conditions)


def setups(algorithm):
    estimates = [None] if algorithm in UNINFORMED else get_args(Estimate)
    checks = ["none", "path"] if algorithm in DEEPENING else ["none", "path", "closed", "reopen"]
    for each in product((True, False), checks, (1, None), estimates):
        yield Setup(algorithm, *each)
        if algorithm in ("ucs", "astar", "idastar"):
            yield Setup(algorithm, *each, goal_test="generate")


@pytest.mark.parametrize("algorithm", NAMES)
def test_the_table_agrees_with_the_keys(algorithm):
    row = table.PROPERTIES[algorithm]
    for setup in setups(algorithm):
        guarantee = verdict(setup).guarantee
        assert promised(row.complete, setup) == (guarantee != "nothing"), setup
        assert promised(row.optimal, setup) == (guarantee == "cheapest"), setup


def problems(heuristic, count):
    for graph in islice(graphs(Random(0), Plan(inner=6, edges=13), heuristic), count):
        problem, judge = graph.problem, nx.DiGraph()
        judge.add_weighted_edges_from(problem.arcs)
        yield problem, nx.dijkstra_path_length(judge, problem.start, problem.goals[0])


def cost(problem, algorithm, **rules):
    goal = Search(problem, algorithm, Rules(**rules)).run().solution
    return goal and goal.g


def test_a_star_is_optimal_on_just_the_stated_conditions():
    sample = list(problems(admissible, 150))
    for repeats, goal_test in product(get_args(Repeats), get_args(GoalTest)):
        setup = Setup("astar", True, repeats, None, "admissible", goal_test)
        always = all(cost(p, "astar", repeats=repeats, goal_test=goal_test) == c for p, c in sample)
        assert always == promised(table.PROPERTIES["astar"].optimal, setup), setup


def test_the_bounds_on_what_is_lost_hold():
    for problem, cheapest in problems(admissible, 60):
        assert cost(problem, "ucs", repeats="closed") == cheapest
        assert cost(problem, "weighted-astar", repeats="reopen", weight=2) <= 2 * cheapest
        assert cost(problem, "idastar", delta=3) <= cheapest + 3


def test_a_wider_beam_can_do_worse():
    found = (
        [cost(problem, "beam", beam="level", width=width) or float("inf") for width in (1, 2)]
        for problem, _ in problems(rough, 500)
    )
    assert any(narrow < wide for narrow, wide in found)


def test_every_row_is_in_some_note():
    assert {name for note in written_notes() for name in note.algorithms} == set(table.PROPERTIES)
