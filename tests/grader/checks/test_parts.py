"""The other checks, each on a part built by hand."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import (
    BoundsCheck,
    CheaperPathCheck,
    NumberCheck,
    NumbersCheck,
    OrderCheck,
    PathCheck,
    RepairCheck,
    SelectionCheck,
    TableCheck,
    TrueCostsCheck,
)
from grader.checks.follow import CutOffs, Overestimates, Total
from grader.fields import NumberField, SelectionField, SequenceField
from grader.marking import mark
from grader.question import Part, Question, Trap
from grader.solver.problem import Problem

# h* is 7, 6, 4, 3, 0. Only S → A is broken, and raising A to mend it breaks A → B.
CHAIN = Problem(
    "S",
    ("G",),
    (("S", "A", 1), ("A", "B", 2), ("A", "G", 9), ("B", "C", 1), ("B", "G", 5), ("C", "G", 3)),
    {"S": 6, "A": 3, "B": 2, "C": 2, "G": 0},
)
NUMBERS, NODES = SequenceField("numbers"), SequenceField("nodes", CHAIN.nodes)
NO_REASONS = dict.fromkeys("SABCG", "")


def ask(*parts, traps=(), **key):
    return Question(statement=(), parts=parts, key=key, solution=(), traps=traps, problem=CHAIN)


def scores(question, **answers):
    return {part: m.score for part, m in mark(question, answers).parts.items() if part in answers}


def table(values):
    return dict(zip("SABCG", values.split(), strict=True))


@pytest.mark.parametrize(
    ("key", "ticked", "score"),
    [
        ("SA", "SA", 1),
        ("SA", "S", F(1, 2)),
        ("SA", "SAB", F(3, 4)),  # B, C, G and "none" are the four wrong options
        ("SA", "SB", F(1, 4)),
        ("SA", "BC", 0),
        ("SA", "", 0),
        ("SA", "SABCG", 0),
        ("SA", ["S", "A", "none"], F(3, 4)),
        ("", "", 1),
        ("", "S", 0),
        ("", ["none", "S"], 0),
    ],
)
def test_selection(key, ticked, score):
    part = Part("x", "", SelectionField(named("SABCG")), SelectionCheck(NO_REASONS))
    assert mark(ask(part, x=list(key)), {"x": list(ticked)}).score == score


@pytest.mark.parametrize(
    ("order", "score"),
    [
        ("SABAC", 1),
        ("SABACG", 1),
        ("ABAC", 1),
        ("SABC", F(3, 4)),
        ("SBAAC", F(3, 4)),
        ("S", 0),
        ("SABACABAC", 0),
    ],
)
def test_order(order, score):
    question = ask(Part("x", "", NODES, OrderCheck("")), x="S, A, B, A, C")
    assert mark(question, {"x": order}).score == score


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


IDA = ask(
    Part("bounds", "", NUMBERS, BoundsCheck("cut", 2, "9, 12, 15")),
    Part(
        "cut",
        "",
        NUMBERS,
        NumbersCheck(""),
        follow=CutOffs(("bounds",), 2, ((4, "7, 12"), (7, "9, 12, 15"), (9, "12, 15, 16"))),
    ),
    traps=(Trap("bound-plus-one", {"bounds": "4 5 6 7 8 9 10 11 12"}),),
    bounds="4, 7, 9, 12",
    cut="9, 12, 15",
)


@pytest.mark.parametrize(
    ("bounds", "score"),
    [
        ("4,7,9,12", 1),
        ("4,8,9,12", F(3, 4)),
        ("4,6,7,9,12", F(3, 4)),
        ("4,6,9,12", F(3, 4)),
        ("4,9,12", F(3, 4)),
        ("7,9,12", F(3, 4)),
        ("4,7,9", F(3, 4)),
        ("4,7,9,11", F(3, 4)),
        ("4,7,9,13", F(3, 4)),
        ("4,7,9,12,15", F(3, 4)),
        ("4,7,7,9,12", F(3, 4)),
        ("4,?,9,12", F(3, 4)),
        ("4,70,9,12", F(3, 4)),
        ("4,12", F(1, 2)),
        ("4", F(1, 4)),
        ("999", 0),
        ("1 2 3 4 5 6 7 8 9 10 11 12", 0),
    ],
)
def test_bounds(bounds, score):
    assert scores(IDA, bounds=bounds) == {"bounds": score}


def test_bounds_and_cut_offs_follow_each_other():
    assert scores(IDA, bounds="4,7,10,12", cut="10,12,15") == {"bounds": 1, "cut": F(2, 3)}
    assert scores(IDA, bounds="4,7,12", cut="12,15") == {"bounds": 1, "cut": F(2, 3)}
    assert scores(IDA, bounds="4,9,12", cut="16,15,12") == {"bounds": F(3, 4), "cut": 1}


def test_a_trap_is_named_only_when_it_matches():
    assert mark(IDA, {"bounds": "4,5,6,7,8,9,10,11,12"}).misconceptions == ("bound-plus-one",)
    assert mark(IDA, {"bounds": "4,5,9,12"}).misconceptions == ()


def test_a_trap_may_predict_an_empty_list():
    question = replace(IDA, traps=(Trap("cuts-off-on-equal", {"cut": ""}),))
    result = mark(question, {"cut": "9, 12"})
    assert (result.parts["cut"].score, result.misconceptions) == (F(2, 3), ())


def test_a_total_follows_a_slip_but_not_junk():
    parts = [Part(name, "", NumberField(), NumberCheck("")) for name in "gh"]
    total = Part("f", "", NumberField(), NumberCheck(""), follow=Total(("g", "h")))
    question = ask(*parts, total, g="4", h="3", f="7")
    assert scores(question, g="5", h="3", f="8") == {"g": 0, "h": 1, "f": 1}
    assert scores(question, g="1", h="1", f="2") == {"g": 0, "h": 0, "f": 0}


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("1 1 1 1 1", 0),
        ("1 1 1 1 0", F(1, 5)),
        ("1 1 3 2 0", F(4, 5)),
        ("1 1 1 2 0", F(3, 5)),
    ],
)
def test_one_number_all_over_a_table_earns_nothing(typed, score):
    part = Part("x", "", node_table("SABCG", "h"), TableCheck(NO_REASONS))
    assert mark(ask(part, x=table("1 2 3 2 0")), {"x": table(typed)}).score == score
