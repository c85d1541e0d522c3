"""A wrong α or β, handed on through the search."""

from fractions import Fraction as F

import pytest

from generators.parts import named, node_table
from grader.checks import SelectionCheck
from grader.checks.windows import AfterTheSlip, Windows, WindowsCheck
from grader.fields import SelectionField
from grader.question import Part
from tests.grader.checks.asking import ask, number_part, scores, table


def task(tree, cells, key, pruned, value):
    windows, leaves = Windows(tree, True, cells), ("C1", "C2", "D2", "E1", "E2", "G1", "G2")
    check = SelectionCheck(dict.fromkeys(leaves, ""))
    return ask(
        Part("x", "", node_table(cells, ""), WindowsCheck(dict.fromkeys(cells, ""), windows)),
        Part(
            "pruned",
            "",
            SelectionField(named(leaves)),
            check,
            follow=AfterTheSlip(("x",), windows, "pruned"),
        ),
        number_part("value", AfterTheSlip(("x",), windows, "value")),
        x=table(key, cells),
        pruned=pruned,
        value=value,
    )


# The MIN nodes B, C, D and E are worth 3, 4, 7 and at most 6.
WIDE_CELLS = {"βB": ((0,), 1), "αC": ((1,), 0), "αD": ((2,), 0), "αE": ((3,), 0), "αB": ((0,), 0)}
WIDE = task([[5, 3], [4, 6], [7, 9], [6, 2]], WIDE_CELLS, "inf 3 4 7 -inf", ["E2"], "7")
# D gives B the β of 5, B gives A the α of 5, and F's 2 cuts off G.
DEEP_CELLS = {"βE": ((0, 1), 1), "αF": ((1, 0), 0), "αG": ((1, 1), 0), "βG": ((1, 1), 1)}
DEEP = task([[[3, 5], [6, 9]], [[1, 2], [0, 4]]], DEEP_CELLS, "5 5 5 2", ["E2", "G1", "G2"], "5")


@pytest.mark.parametrize(
    ("values", "lost"),
    [
        ("inf 3 4 7 -inf", 0),
        ("inf 5 5 7 -inf", 1),  # B hands up its other leaf
        ("inf 5 4 7 -inf", 1),
        ("inf 3 6 7 -inf", 1),
        ("inf 5 6 7 -inf", 2),  # 6 does not follow from 5
        ("inf 6 6 7 -inf", 2),  # 6 is no leaf of B
        ("inf 5 5 - -inf", 3),  # no finite bound is right
        ("5 5 5 7 -inf", 3),  # nothing hands up a first β
    ],
)
def test_a_wrong_alpha_costs_once(values, lost):
    assert scores(WIDE, x=table(values, WIDE_CELLS)) == {"x": 1 - F(lost, 5)}


@pytest.mark.parametrize(("values", "lost"), [("3 3 3 2", 1), ("5 9 9 2", 1), ("9 9 9 2", 3)])
def test_a_wrong_bound_is_handed_on_to_other_levels_and_to_a_cut_off(values, lost):
    assert scores(DEEP, x=table(values, DEEP_CELLS)) == {"x": 1 - F(lost, 4)}


def test_what_is_pruned_and_the_value_follow_the_slip():
    assert scores(WIDE, x=table("inf 5 5 7 -inf", WIDE_CELLS), pruned=["C2", "E2"])["pruned"] == 1
    assert scores(DEEP, x=table("3 3 5 2", DEEP_CELLS), value="3")["value"] == 1
    assert scores(DEEP, x=table("5 5 5 2", DEEP_CELLS), value="3")["value"] == 0
    assert scores(WIDE, x=table("inf 3 4 9 -inf", WIDE_CELLS), value="9")["value"] == 1


def test_the_slip_may_be_at_a_node_that_should_have_set_no_bound():
    # C hands up its 9 in place of its 1.
    asked = task([[6, 8], [9, 1], [7, 2], [5, 4]], WIDE_CELLS, "inf 6 6 6 -inf", ["E2"], "6")
    answers = {"x": table("inf 6 9 9 -inf", WIDE_CELLS), "pruned": ["D2", "E2"], "value": "9"}
    assert scores(asked, **answers) == {"x": F(4, 5), "pruned": 1, "value": 1}


@pytest.mark.parametrize(
    ("pruned", "x", "value"), [(["C2", "D2", "E2"], F(4, 5), 1), (["C2", "E2"], F(2, 5), 0)]
)
def test_a_slip_at_the_first_child_is_told_from_a_guess_by_what_it_prunes(pruned, x, value):
    # B hands up its 9 in place of its 3, which spoils every α.
    asked = task([[9, 3], [4, 6], [7, 8], [6, 2]], WIDE_CELLS, "inf 3 4 7 -inf", ["E2"], "7")
    found = scores(asked, x=table("inf 9 9 9 -inf", WIDE_CELLS), pruned=pruned, value="9")
    assert (found["x"], found["value"]) == (x, value)


def test_a_bound_that_a_slip_makes_right_is_no_lucky_guess():
    cells = {cell: WIDE_CELLS[cell] for cell in ("αC", "αD", "αE")}
    asked = task([[7, 3], [4, 6], [7, 8], [6, 2]], cells, "3 4 7", ["E2"], "7")
    assert scores(asked, x=table("7 7 7", cells)) == {"x": F(2, 3)}


def test_the_slip_may_leave_a_bound_where_it_stood():
    # C hands up its 2 in place of its 8, so α stays at 3 and D's second leaf is looked at.
    cells = {"αC": ((1,), 0), "αD": ((2,), 0)}
    asked = task([[3, 4], [[2, 8], 9], [5, 6]], cells, "3 8", ["D2"], "8")
    answers = {"x": table("3 3", cells), "pruned": [], "value": "5"}
    assert scores(asked, **answers) == {"x": F(1, 2), "pruned": 1, "value": 1}


@pytest.mark.parametrize(("values", "follows"), [("3 3 -inf 2", 1), ("3 -inf -inf 2", 0)])
def test_a_slip_is_followed_only_if_it_gives_half_of_the_wrong_cells(values, follows):
    cells = DEEP_CELLS | {"βF": ((1, 0), 1), "αE": ((0, 1), 0)}
    asked = task(DEEP.parts[0].check.windows.tree, cells, "5 5 5 2 inf -inf", [], "5")
    assert scores(asked, x=table(f"{values} inf -inf", cells), value="3")["value"] == follows
