"""Answers that are marked by a property of the graph."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import (
    CheaperPathCheck,
    NumbersCheck,
    PathCheck,
    RepairCheck,
    SelectionCheck,
    TrueCostsCheck,
)
from grader.checks.follow import Overestimates
from grader.checks.follow_estimates import LastPass
from grader.fields import SelectionField
from grader.marking import mark
from grader.question import Part
from grader.solver.problem import Problem
from tests.grader.checks.asking import CHAIN, NO_REASONS, NODES, NUMBERS, ask, scores, table


@pytest.mark.parametrize(
    ("path", "score"), [("SABG", 1), ("SABCG", 1), ("SAG", 0), ("SBG", 0), ("SAB", 0)]
)
def test_any_cheaper_path_is_right(path, score):
    question = ask(
        Part("path", "", NODES, PathCheck("")),
        Part("cheaper", "", NODES, CheaperPathCheck(10, "path")),
        path="S-A-G",
        cheaper="S-A-B-C-G",
    )
    assert scores(question, cheaper=path) == {"cheaper": score}


ADMISSIBILITY = ask(
    Part("costs", "", node_table("SABCG", "h*"), TrueCostsCheck(NO_REASONS)),
    Part(
        "over",
        "",
        SelectionField(named("SABC")),
        SelectionCheck(NO_REASONS),
        follow=Overestimates(("costs",)),
    ),
    costs=table("7 6 4 3 0"),
    over=[],
)


@pytest.mark.parametrize(
    ("costs", "over", "expected"),
    [
        ("7 6 4 3 0", "", (1, 1)),
        ("5 4 2 1 0", "SC", (F(3, 4), 1)),  # one slip at C, carried back to S and into the verdict
        ("5 4 2 1 0", "", (F(3, 4), 1)),
        ("7 6 ? 3 0", "", (F(3, 4), 1)),
        ("7 6 - 3 0", "", (F(3, 4), 1)),
        ("7 6 4 3 -", "", (1, 1)),
        ("8 7 5 4 1", "", (F(3, 4), 1)),  # a wrong value at the goal, carried back to all
        ("0 0 0 0 0", "SABC", (0, 0)),
        ("inf inf inf inf 0", "A", (0, 0)),
    ],
)
def test_true_costs_and_overestimates_follow_through(costs, over, expected):
    assert tuple(scores(ADMISSIBILITY, costs=table(costs), over=list(over)).values()) == expected


def test_the_cost_at_a_goal_follows_from_no_neighbour():
    two_way = replace(ADMISSIBILITY, problem=replace(CHAIN, directed=False))
    assert scores(two_way, costs=table("7 6 4 3 6")) == {"costs": F(3, 4)}


def repair(goal, key, h):
    part = Part("h", "", node_table("SABCG", "h"), RepairCheck(goal))
    return mark(ask(part, h=table(key)), {"h": h if isinstance(h, dict) else table(h)})


@pytest.mark.parametrize(
    ("h", "score"),
    [
        ("6 5 3 2 0", 1),
        ({"A": "5", "B": "3"}, 1),
        ("7 6 4 3 0", F(1, 10) + F(1, 4)),  # consistent and only raised, but all too high
        ("6 5 4 3 0", F(1, 10) + F(3, 8)),
        ("4 3 2 2 0", F(1, 10) + F(1, 8)),  # lowers S, and leaves A and B short
        ("6 3 2 2 0", 0),
        ("0 0 0 0 0", F(1, 10)),
        ("6 5 3 ? 0", F(4, 5)),
        ("6 5 3 inf 0", F(4, 5)),
        ("6 5 3 -1 1", F(3, 5)),
        ("7 6 4 ? 0", F(5, 8) / 2 * F(1, 3)),  # one arc mended, and two faults
        ("6 5 4 3 1", F(3, 4) / 2 * F(1, 2)),
        ("6 5 2 2 0", F(3, 4) / 2 * F(1, 2)),
    ],
)
def test_least_raise(h, score):
    assert repair("least-raise", "6 5 3 2 0", h).score == score


@pytest.mark.parametrize(
    ("h", "score"),
    [
        ("4 3 2 2 0", 1),
        ("3 3 2 1 0", F(1, 10) + F(1, 3)),
        ("1.5 3 2 2 0", 1),
        ("6 5 3 2 0", F(1, 10) + F(1, 3)),
        ("-1 3 2 2 0", 0),
    ],
)
def test_fewest_changes(h, score):
    assert repair("fewest-changes", "4 3 2 2 0", h).score == score


def test_a_repair_that_breaks_the_next_arc_is_named():
    result = repair("least-raise", "6 5 3 2 0", "6 5 2 2 0")
    assert result.misconceptions == ("repair-breaks-other-arc",)
    assert 0 < result.score < F(1, 2)
    assert result.parts["h"].notes[0].text == "Your change breaks A → B: h(A) = 5 > 2 + 2."


def test_a_repair_that_is_off_by_one_is_not():
    assert repair("fewest-changes", "4 3 2 2 0", "6 6 2 2 0").misconceptions
    assert not repair("fewest-changes", "4 3 2 2 0", "5 5 2 2 0").misconceptions


def test_an_unchanged_heuristic_is_told_so():
    (note,) = repair("least-raise", "6 5 3 2 0", "6 3 2 2 0").parts["h"].notes
    assert "unchanged" in note.text


# S → A and B → C are broken, and A → B is tight.
TWO_BROKEN = Problem(
    "S",
    ("G",),
    (("S", "A", 1), ("A", "B", 1), ("B", "C", 1), ("C", "G", 9), ("D", "S", 1), ("D", "G", 9)),
    {"S": 8, "A": 6, "B": 5, "C": 3, "D": 8, "G": 0},
)
REPAIR = ask(
    Part("h", "", node_table("SABCDG", "h"), RepairCheck("fewest-changes")),
    problem=TWO_BROKEN,
    h=table("7 6 5 4 8 0", "SABCDG"),
)


@pytest.mark.parametrize(
    ("edits", "hasty"),
    [
        ({"A": 7, "C": 4}, True),  # just what the two arcs ask for, and A → B breaks
        ({"S": 7, "B": 4}, True),
        ({"S": 7, "A": 7, "B": 4, "C": 4}, True),
        ({"S": 6, "A": 6, "B": 3}, True),  # D → S breaks by 1, but A → B by 2
        ({"S": 6, "C": 4}, False),  # off by one
        ({"A": 7}, False),  # B → C is still broken
        ({"A": 9, "C": 4, "D": 7}, False),  # D is on no broken arc
        ({"S": 7, "C": 4, "G": 1}, False),  # no arc is broken
    ],
)
def test_only_mending_the_broken_arcs_and_breaking_others_is_named(edits, hasty):
    assert mark(REPAIR, {"h": edits}).misconceptions == ("repair-breaks-other-arc",) * hasty


def test_a_broken_repair_earns_by_the_arcs_that_it_mends():
    assert scores(REPAIR, h={"A": 7, "C": 4}) == {"h": F(1, 2) * F(2, 3)}


@pytest.mark.parametrize(
    ("returned", "cheaper", "score"),
    [("SAG", "SABG", 1), ("SAG", "SAG", 0), ("SABCG", "SABCG", 1), ("SBG", "SABG", 0)],
)
def test_a_cheaper_path_may_beat_the_students_own_result(returned, cheaper, score):
    # The true search returns S-A-B-G at 8. A wrong last bound leads to another path.
    follow = LastPass(("bounds",), ((1, "S-A-B-C-G"), (2, "S-B-G"), (3, "S-A-G")))
    question = ask(
        Part("bounds", "", NUMBERS, NumbersCheck("")),
        Part("path", "", NODES, PathCheck(""), follow=follow),
        Part("cheaper", "", NODES, CheaperPathCheck(8, "path")),
        bounds="0, 0.5, 9",
        path="S-A-B-G",
        cheaper="S-A-B-C-G",
    )
    last = {"SABCG": 1, "SBG": 2, "SAG": 3}[returned]
    marks = scores(question, bounds=[0, 0.5, last], path=returned, cheaper=cheaper)
    assert (marks["path"], marks["cheaper"]) == (F(1, 2), score)
    assert scores(question, path="SAG", cheaper="SABG")["cheaper"] == 0
