"""Values in a game tree, where a wrong one is passed on."""

from fractions import Fraction as F

import pytest

from generators.parts import node_table
from grader.checks import PassedOnCheck
from grader.checks.games import Source
from grader.question import Part
from tests.grader.checks.asking import ask, scores, table

# B is the larger of D and E, C the larger of F and G, and A the least of B, C and a leaf worth 9.
SOURCES = {
    "A": Source(("B", "C"), (9,), largest=False),
    "B": Source(("D", "E")),
    "C": Source(("F", "G")),
}
TREE = ask(
    Part("x", "", node_table("ABCDEFG", "v"), PassedOnCheck(dict.fromkeys("ABCDEFG", ""), SOURCES)),
    x=table("4 4 6 3 4 5 6", "ABCDEFG"),
)


@pytest.mark.parametrize(
    ("values", "lost"),
    [
        ("4 4 6 3 4 5 6", 0),
        ("3 3 6 3 2 5 6", 1),  # E, passed on to B and A
        ("3 3 6 3 4 5 6", 1),  # B, passed on to A
        ("6 7 6 3 7 5 6", 1),
        ("7 7 6 3 7 5 6", 2),  # and A takes the larger
        ("9 10 11 3 10 5 11", 2),  # half of D, E, F and G are right
        ("9 10 11 2 10 5 11", 6),  # fewer are
        ("3 3 6 3 - 5 6", 2),  # B cannot follow from an empty cell
        ("6 inf 6 3 inf 5 6", 2),
        ("-inf -inf 6 3 4 5 6", 2),
    ],
)
def test_a_wrong_value_costs_once(values, lost):
    assert scores(TREE, x=table(values, "ABCDEFG")) == {"x": 1 - F(lost, 7)}
