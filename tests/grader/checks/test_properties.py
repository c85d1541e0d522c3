"""Answers that are marked by a property of the graph."""

from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import CheaperPathCheck, PathCheck, RepairCheck, SelectionCheck, TrueCostsCheck
from grader.checks.follow import Overestimates
from grader.fields import SelectionField
from grader.marking import mark
from grader.question import Part
from tests.grader.checks.asking import NO_REASONS, NODES, ask, scores, table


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
        ("0 0 0 0 0", "SABC", (0, 0)),
        ("inf inf inf inf 0", "A", (0, 0)),
    ],
)
def test_true_costs_and_overestimates_follow_through(costs, over, expected):
    assert tuple(scores(ADMISSIBILITY, costs=table(costs), over=list(over)).values()) == expected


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
    ],
)
def test_least_raise(h, score):
    assert repair("least-raise", "6 5 3 2 0", h).score == score


@pytest.mark.parametrize(
    ("h", "score"),
    [("4 3 2 2 0", 1), ("1.5 3 2 2 0", 1), ("6 5 3 2 0", F(1, 10) + F(1, 3)), ("-1 3 2 2 0", 0)],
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
