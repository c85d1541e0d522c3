"""The step function as the marker and the replay use it: what a step reports, and going on."""

from random import Random

import pytest

from grader.solver.problem import Problem
from grader.solver.rules import Rules
from grader.solver.search import Search
from tests.grader.solver.problems import random_problem

FAN = Problem(
    "S",
    ("G", "H"),
    tuple((a, b, 1) for a, b in ("SA", "SB", "AC", "AD", "AE", "BG", "BH", "BS")),
    {"S": 9, "A": 1, "B": 2, "C": 3, "D": 4, "E": 5, "G": 6, "H": 0},
)


def nodes(entries):
    return "".join(entry.node for entry in entries)


@pytest.mark.parametrize("repeats", ["path", "closed", "reached", "reopen"])
@pytest.mark.parametrize("goal_test", ["expand", "generate"])
def test_each_child_is_reported_as_added_or_dropped(repeats, goal_test):
    rng = Random(0)
    for problem in (random_problem(rng) for _ in range(20)):
        search = Search(problem, "ucs", Rules(repeats, goal_test))
        for step in search.steps(20):
            children = [] if search.solution else problem.successors[step.taken.node]
            assert sorted(e.node for e in step.added + step.dropped) == sorted(children)
            assert set(step.added) <= set(search.frontier)
            assert set(step.dropped).isdisjoint(search.frontier)


def test_after_an_entry_is_taken_out_of_turn_the_rest_keep_their_order():
    rng = Random(0)
    for _ in range(20):
        costs = rng.sample(range(9), 9)
        search = Search(
            Problem("S", ("G",), tuple(("S", str(c), c) for c in costs)), "ucs", Rules(ties="fifo")
        )
        search.step(rng.choice(search.step(search.root).added))
        rest = [step.taken.g for step in search.steps()]
        assert (len(rest), rest) == (8, sorted(rest))


def test_a_level_beam_has_no_room_for_more_children_than_its_width():
    search = Search(FAN, "beam", Rules(beam="level")).run(2)
    assert (nodes(search.frontier), nodes(search.contenders())) == ("BCDE", "BCD")
    assert nodes(Search(FAN, "beam", Rules(beam="level", width=3)).run(2).contenders()) == "BCDE"
    search.resume(())
    assert search.contenders() == []


def test_only_a_beam_works_by_levels():
    search = Search(FAN, "greedy", Rules(beam="level", width=1)).run(2)
    assert nodes(search.contenders()) == "BCDE"
    assert nodes(Search(FAN, "ucs", Rules(beam="level")).run(2).frontier) == "BCDE"


def test_the_first_goal_made_is_the_only_choice_and_nothing_is_pruned_after_it():
    search = Search(FAN, "beam", Rules(goal_test="generate", ties="any")).run(2)
    step = search.step(*search.choices())
    assert (nodes(search.choices()), nodes(search.contenders()), step.cut) == ("G", "G", [])
    search.resume(step.added)
    assert nodes(search.choices()) == "G"


def test_a_free_tie_ends_when_a_goal_is_made():
    problem = Problem("S", ("G",), (("S", "A", 1), ("S", "G", 1)))
    search = Search(problem, "bfs", Rules(goal_test="generate", ties="any"))
    search.step(search.root)
    assert nodes(search.choices()) == "G"


def test_going_on_remembers_the_cheapest_expansion_of_each_node():
    edges = ("S", "A", 5), ("S", "B", 1), ("B", "A", 1)
    search = Search(
        Problem("S", ("G",), edges, {"S": 0, "A": 0, "B": 9, "G": 0}), "astar", Rules("reopen")
    )
    assert search.run().expanded == [*"SABA"]
    for g, waiting in ((3, ""), (2, ""), (1, "A")):
        search.resume([search.entry(("S", "A"), g)])
        assert nodes(search.frontier) == waiting


@pytest.mark.parametrize(("pruned_g", "g", "kept"), [(1, 2, ""), (3, 2, "A")])
def test_going_on_remembers_the_cheapest_of_what_waits_and_what_was_pruned(pruned_g, g, kept):
    search = Search(FAN, "beam", Rules("reopen"))
    search.resume([search.entry(("S", "A"), g)], [search.entry(("S", "B", "A"), pruned_g)])
    assert nodes(search.frontier) == kept


def test_a_twin_goes_on_by_itself():
    search = Search(FAN, "iddfs", Rules())
    twin = search.twin().run()
    assert ["".join(e.node for e in each.expanded) for each in twin.passes] == [
        "S",
        "SAB",
        "SACDEB",
    ]
    assert (search.expanded, [each.expanded for each in search.passes]) == ([], [[]])


def test_nodes_and_children_are_listed_alphabetically_whatever_the_order_of_the_edges():
    problem = Problem("S", ("G",), (("S", "H", 1), ("S", "G", 1), ("S", "b", 1), ("S", "C", 1)))
    assert problem.nodes == (*"SbCHG",)
    assert nodes(next(Search(problem, "ucs", Rules()).steps()).added) == "bCGH"
