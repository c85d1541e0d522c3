"""The bounds of IDA*, with and without a least step."""

from dataclasses import replace
from fractions import Fraction as F
from itertools import product

import pytest

from grader.checks import (
    BoundsCheck,
    NumbersCheck,
    SteppedBoundsCheck,
)
from grader.checks.follow import CutOffs
from grader.marking import mark
from grader.question import Part, Trap
from tests.grader.checks.asking import (
    NUMBERS,
    ask,
    notes,
    scores,
)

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
        ("4,10,12", F(1, 2)),
        ("4,6,12", F(1, 2)),
        ("4,70,12", F(1, 2)),
        ("4,7,3,7,9,12", F(1, 2)),
        ("4,?,9", F(1, 2)),
        ("4,70,9", F(1, 2)),
        ("4,7,9,12,15,18", F(1, 2)),
        ("4,9,3,12", F(1, 2)),
        ("4,5,6,7,12", F(1, 4)),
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


@pytest.mark.parametrize(
    ("bounds", "cut", "score"),
    [
        ("4,7,10,12", "10,11,12,15", 1),  # half of these cut-offs are right
        ("4,7,10,12", "10,11,12,13,15", F(3, 4)),
        ("4,7,10,12", "10,12", F(3, 4)),
        ("4,7,7,12", "7,12,15", F(3, 4)),  # a bound must rise
        ("4,7,9,10", "10,12,15", F(3, 4)),  # they are the cut-offs of another pass
    ],
)
def test_a_bound_follows_only_from_real_cut_offs_of_the_pass_before(bounds, cut, score):
    assert scores(IDA, bounds=bounds, cut=cut)["bounds"] == score


def test_cut_offs_follow_the_second_bound_whatever_it_is():
    assert scores(IDA, bounds="4,6,9,12", cut="7,12")["cut"] == 1
    assert scores(IDA, bounds="4,3,9,12", cut="7,12")["cut"] == F(1, 3)


def test_a_trap_is_named_only_when_it_matches():
    assert mark(IDA, {"bounds": "4,5,6,7,8,9,10,11,12"}).misconceptions == ("bound-plus-one",)
    assert mark(IDA, {"bounds": "4,5,9,12"}).misconceptions == ()


def test_a_trap_may_predict_an_empty_list():
    question = replace(IDA, traps=(Trap("cuts-off-on-equal", {"cut": ""}),))
    result = mark(question, {"cut": "9, 12"})
    assert (result.parts["cut"].score, result.misconceptions) == (F(2, 3), ())


STEPPED = ask(
    Part("bounds", "", NUMBERS, SteppedBoundsCheck(3, (10, 11, 12, 13, 19, 20, 21))),
    bounds="10, 13, 19, 22",
)


@pytest.mark.parametrize(
    ("bounds", "quarters"),
    [
        ("10, 13, 19, 22", 4),
        ("10, 14, 19, 22", 3),  # a slip that changes nothing after it
        ("10, 13, 18, 21", 3),  # a slip that is carried on
        ("10, 13, 21", 3),  # a slip that saves a pass
        ("10, 19, 22", 3),
        ("10, 13, 19", 3),
        ("10, 13, 19, 22, 25", 3),
        ("10, 13, x, 22", 3),
        ("10, 19, 22, 25", 2),  # one missing and one extra
        ("10, 11, 13, 19", 2),
        ("10, 14, 22", 2),  # the pass is saved by a second slip
        ("14, 19, 22", 3),  # a slip that saves a pass, and leads to a true bound
        ("10, 13, 20", 2),  # this list does not reach the goal
        ("9, 13, 21", 1),
        ("10, 14, 21", 1),
        ("10, 21", 1),
        ("10, x, 21", 1),
        ("11, 14, 19, 22", 3),
        ("10, 99", 1),
        ("10, 10, 10, 10", 1),
        ("22, 19, 13, 10", 1),
        ("10, 11, 12, 13, 19, 20, 21", 0),
    ],
)
def test_each_bound_is_judged_from_the_one_before(bounds, quarters):
    assert mark(STEPPED, {"bounds": bounds}).score == F(quarters, 4)


@pytest.mark.parametrize("question", [IDA, STEPPED], ids=["plain", "stepped"])
def test_any_one_bound_wrong_missing_or_extra_costs_one_share(question):
    key = question.key["bounds"].split(", ")
    pieces = [[], ["?"], *([str(bound)] for bound in range(27))]
    for place, removed, piece in product(range(5), (0, 1), pieces):
        given = key[:place] + piece + key[place + removed :]
        assert scores(question, bounds=given)["bounds"] == (1 if given == key else F(3, 4)), given


@pytest.mark.parametrize(
    ("question", "bounds", "right", "words"),
    [
        (IDA, "3,7,9,12", "4", "f of the start"),
        (IDA, "4,7,8,12", "9", "bound 7, the least f cut off is 9"),
        (IDA, "4,7,9,12,15", "", "bound 12 finds the goal"),
        (IDA, "4,7,9,13,15", "", "bound 13 finds the goal"),
        (STEPPED, "9,13,19,22", "10", "f of the start, 10"),
        (STEPPED, "10,11,19,22", "13", "max(11, 10 + 3) = 13"),
        (STEPPED, "10,13,19,22,25", "", "bound 22 finds the goal"),
    ],
)
def test_a_wrong_bound_is_told_the_one_that_was_due(question, bounds, right, words):
    note = notes(question, bounds=bounds)[-1]
    assert note.right == right
    assert words in note.text
