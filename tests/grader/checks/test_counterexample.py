"""Counterexamples to three false claims, on a graph where h* is S 4, A 3, B 2."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import CounterexampleCheck, WitnessCheck
from grader.checks.counterexample import Claim
from grader.fields import ChoiceField, SequenceField
from grader.marking import mark
from grader.question import Part
from grader.solver.problem import Problem
from grader.solver.rules import Rules
from tests.grader.checks.asking import ask, notes, scores, table

# The graph holds the key's numbers. A closed set shuts out S-A-B if S-B is taken before S-A.
GRAPH = Problem(
    "S",
    ("G",),
    (("S", "A", 1), ("A", "B", 1), ("S", "B", 3), ("B", "G", 2)),
    {"S": 0, "A": 3, "B": 0, "G": 0},
)
CONSISTENT = Claim("consistent")
OPTIMAL = Claim("optimal", "astar", Rules("closed"))
SUM = Claim("sum", other={"S": 0, "A": 1, "B": 0, "G": 0})


def question(claim, cells="AB"):
    form = {
        "optimal": SequenceField("path", GRAPH.nodes),
        "consistent": ChoiceField(named(("S-A", "A-B", "B-G"))),
        "sum": ChoiceField(named("SAB")),
    }[claim.says]
    numbers = Part("x", "", node_table(cells, "h"), CounterexampleCheck(claim))
    witness = Part("where", "", form, WitnessCheck(claim, "x"))
    return ask(numbers, witness, problem=GRAPH, x={}, where="")


@pytest.mark.parametrize(
    ("claim", "h", "score"),
    [
        (CONSISTENT, "3 0", 1),
        (CONSISTENT, "1.5 0", 1),
        (CONSISTENT, "1 0", F(1, 2)),  # h(A) = 2 would do
        (CONSISTENT, "3 2", F(1, 2)),  # h(B) = 1 would do
        (CONSISTENT, "4 0", F(1, 2)),  # not admissible, by 1
        (CONSISTENT, "5 0", 0),
        (CONSISTENT, "0 1", 0),
        (CONSISTENT, "1 2", 0),
        (CONSISTENT, "0.5 0.5", 0),  # one number all over, although h(A) = 1.5 comes near
        (CONSISTENT, "0.25 0.1", F(1, 2)),
        (CONSISTENT, "3 -", F(1, 2)),
        (CONSISTENT, "3 -1", F(1, 2)),
        (CONSISTENT, "inf 0", F(1, 2)),
        (CONSISTENT, "0 ?", 0),
        (CONSISTENT, "? ?", 0),
        (OPTIMAL, "3 0", 1),
        (OPTIMAL, "2 0", F(1, 2)),  # the tie goes to S-A
        (OPTIMAL, "1 0", 0),
        (SUM, "3 0", 1),
        (SUM, "2 0", F(1, 2)),
        (SUM, "1 0", 0),
    ],
)
def test_credit(claim, h, score):
    assert scores(question(claim), x=table(h, "AB")) == {"x": score}


@pytest.mark.parametrize(
    ("h", "cost", "score"),
    [
        ("2", "0.5", 1),
        ("3", "0", F(1, 2)),  # a cost is above 0, and the key's would do
        ("1", "0", 0),
        ("0.5", "1", F(1, 2)),
        ("0", "1", 0),
        ("0.5", "1.5", 0),
    ],
)
def test_a_cost_is_above_zero_also_when_it_is_changed_by_one(h, cost, score):
    assert scores(question(CONSISTENT, ("A", "A-B")), x={"A": h, "A-B": cost}) == {"x": score}


def test_a_change_by_one_may_not_make_a_number_negative():
    # Only h(B) = -0.75 would break an arc.
    asked = replace(question(CONSISTENT, "SB"), problem=replace(GRAPH, h=GRAPH.h | {"A": F(1, 2)}))
    assert scores(asked, x={"S": "0", "B": "0.25"}) == {"x": 0}


def test_one_number_all_over_earns_nothing_however_near():
    assert scores(question(SUM), x=table("2 2", "AB")) == {"x": 0}
    assert scores(question(SUM), x=table("2 1", "AB")) == {"x": F(1, 2)}


def test_each_bad_cell_has_its_share_of_the_loss():
    lost = [note.lost for note in notes(question(CONSISTENT, "SAB"), x=table("? ? ?", "SAB"))]
    assert lost == [F(1, 3)] * 3


@pytest.mark.parametrize(
    ("claim", "h", "named_it"),
    [
        (CONSISTENT, "5 0", True),
        (CONSISTENT, "4 3", False),
        (OPTIMAL, "0 9", False),  # far too high, but the claim holds all the same
    ],
)
def test_breaking_the_premise_is_named_only_where_it_is_the_way_to_the_failure(claim, h, named_it):
    codes = mark(question(claim), {"x": table(h, "AB")}).misconceptions
    assert codes == ("breaks-the-premise",) * named_it


@pytest.mark.parametrize(
    ("claim", "h", "words"),
    [
        (CONSISTENT, "5 0", "h(A) = 5 is above h*(A) = 3"),
        (SUM, "5 0", "h₁(A) = 5 is above h*(A) = 3"),
        (CONSISTENT, "0 1", "Every arc is consistent."),
        (SUM, "1 0", "nowhere above h*"),
        (OPTIMAL, "1 0", "S-A-B-G at cost 4, the least."),
    ],
)
def test_numbers_that_refute_nothing_are_told_why(claim, h, words):
    (note,) = notes(question(claim), x=table(h, "AB"))
    assert words in note.text


@pytest.mark.parametrize(
    ("claim", "right", "wrong", "words"),
    [
        (CONSISTENT, "A-B", "S-A", "h(A) = 3 > c(A, B) + h(B) = 1 + 0."),
        (SUM, "A", "B", "3 + 1 > h*(A) = 3."),
        (OPTIMAL, "SBG", "SABG", "S-B-G at cost 5, although a path of cost 4 exists."),
    ],
)
def test_the_place_of_the_failure(claim, right, wrong, words):
    asked, h = question(claim), table("3 0", "AB")
    assert scores(asked, x=h, where=right)["where"] == 1
    (note,) = notes(asked, x=h, where=wrong)
    assert (note.lost, words in note.text) == (1, True)


@pytest.mark.parametrize(
    ("h", "path", "score"),
    [("1 0", "SABG", 1), ("1 0", "SBG", 0), ("3 -", "SBG", 1), ("- -", "SBG", 0)],
)
def test_the_path_is_judged_on_the_students_own_graph(h, path, score):
    assert scores(question(OPTIMAL), x=table(h, "AB"), where=path)["where"] == score
