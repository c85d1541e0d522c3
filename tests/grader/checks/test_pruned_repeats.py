"""A pruned path still counts as seen, for the marker as for the solver."""

import pytest

from grader.solver.problem import Problem
from tests.grader.checks.traces import flagged, marked, question

# S-C is pruned at once, and S-A-C would be the best entry of the next row.
TWICE_TO_C = Problem(
    "S",
    ("G",),
    tuple((a, b, 1) for a, b in ("SA", "SB", "SC", "AC", "AD", "BG", "CG")),
    {"S": 9, "A": 2, "B": 3, "C": 4, "D": 5, "G": 0},
)


@pytest.mark.parametrize("repeats", ["reached", "reopen"])
def test_a_later_path_to_a_pruned_node_is_a_repeat(repeats):
    asked = question("beam", TWICE_TO_C, repeats=repeats)
    right = ["S | SA 2, SB 3", "SA | SB 3, SAD 5", "SB | SBG 0, SAD 5", "SBG |"]
    assert [row["take"] for row in asked.key["trace"]] == ["S", "S-A", "S-B", "S-B-G"]
    assert flagged(marked(right, asked)) == []
    assert flagged(marked([right[0], "SA | SB 3, SAC 4"], asked))[0] == "2"


def test_going_back_to_a_pruned_entry_is_named_under_reopening():
    dead_ends = tuple((a, b, 1) for a, b in ("SA", "SB", "SC", "CG"))
    problem = Problem("S", ("G",), dead_ends, {"S": 9, "A": 2, "B": 3, "C": 4, "G": 0})
    lines = ["S | SA 2, SB 3", "SA | SB 3", "SB | SC 4", "SC | SCG 0", "SCG |"]
    result = marked(lines, question("beam", problem, repeats="reopen"))
    assert result.misconceptions == ("revives-pruned",)
