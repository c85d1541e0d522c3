"""A trace written with bare nodes is read as the paths that the student must have meant."""

import re
from fractions import Fraction

import pytest

from grader.solver.problem import Problem
from tests.grader.checks.traces import (
    DEAD_ENDS,
    FAILING_BEAM,
    PROBLEM,
    RIGHT,
    costs,
    edited,
    marked,
    question,
    rows,
)

HALF = Fraction(1, 2)
# Two ways lead to C, and they are equally long.
TWO_WAYS = Problem(
    "S",
    ("G",),
    tuple((a, b, 1) for a, b in ("SA", "SB", "SD", "AC", "DC", "BE", "CG")),
    {"S": 9, "A": 1, "B": 2, "D": 3, "C": 5, "E": 6, "G": 0},
)
BFS = question("bfs", TWO_WAYS, repeats="closed")
# Row 4 drops the older of two entries that look alike, which shows only when E goes first.
ALIKE = [
    "S | SA 1, SB 1, SD 1",
    "SA | SB 1, SD 1, SAC 2",
    "SB | SD 1, SAC 2, SBE 2",
    "SD | SBE 2, SDC 2",
    "SBE | SDC 2",
    "SDC | SDCG 3",
    "SDCG |",
]
TWO_WAY_STREETS = Problem("S", ("G",), (("S", "A", 1), ("A", "G", 5)), directed=False)


def bare(lines):
    return [re.sub(r"[A-Z]+(?=[A-Z])", "", line) for line in lines]


@pytest.mark.parametrize(
    ("asked", "lines", "expected"),
    [
        pytest.param(
            question("greedy", TWO_WAYS, repeats="closed"),
            [
                *["S | SA 1, SB 2, SD 3", "SA | SB 2, SD 3", "SB | SD 3, SBE 6"],
                *["SD | SDC 5, SBE 6", "SDC | SDCG 0, SBE 6", "SDCG |"],
            ],
            {"2": HALF},
            id="a child is not the forgotten entry at its node",
        ),
        pytest.param(
            question(repeats="path"),
            [
                *[*RIGHT[:2], "SB | SBC 8, SAC 9, SBA 9, SD 10, SAG 12"],
                *["SBC | SBCG 8, SAC 9, SBA 9, SD 10, SAG 12", "SBCG |"],
            ],
            {"3": HALF},
            id="a wrong value does not take the path of a right one",
        ),
        pytest.param(BFS, ALIKE, {"4": HALF}, id="a later row tells two entries apart"),
        pytest.param(
            question(),
            [RIGHT[0], "SA | SA 5, SB 6, SAC 9, SD 10, SAG 12", *RIGHT[1:]],
            {"2": HALF},
            id="kept, and so taken twice",
        ),
        pytest.param(
            question(repeats="path"),
            [
                *[RIGHT[0], "SA | SB 6, SAC 9, SD 10, SAG 12"],
                "SB | SBC 7, SAC 9, SBA 9, SD 10, SAG 12",
                "SBA | SBC 7, SAC 9, SD 10, SAG 12, SBAC 13, SBAG 16",
                "SBC | SBCG 8, SAC 9, SD 10, SAG 12, SBAC 13, SBAG 16",
                "SBCG |",
            ],
            {"4": HALF},
            id="three entries at one node",
        ),
        pytest.param(
            question(repeats="path"),
            [
                *[*RIGHT[:2], "SB | SBC 7, SAC 9, SBA 9, SD 10, SAG 12"],
                "SAC | SBC 7, SBA 9, SACG 10, SD 10, SAG 12",
                "SBC | SBCG 8, SBA 9, SACG 10, SD 10, SAG 12",
                "SBCG |",
            ],
            {"4": HALF},
            id="the wrong one of two entries at a node is taken",
        ),
        pytest.param(
            question("ucs", TWO_WAY_STREETS),
            ["S | SA 1", "SA | SAS 2, SAG 6", "SAG |"],
            {},
            id="a repeat of the start",
        ),
        pytest.param(question(), edited(row4="SBC | SBCG 8, SD 10, SD 10"), {}, id="written twice"),
        pytest.param(
            question(), edited(row4="SBC | SBCG 8, SD 10, SBD 4"), {"4": HALF}, id="a second value"
        ),
    ],
)
def test_bare_nodes_cost_what_the_paths_do(asked, lines, expected):
    assert costs(lines, asked) == expected
    assert costs(bare(lines), asked) == expected


def test_a_wrong_value_may_keep_a_child_in_the_beam_that_was_due_to_be_pruned():
    arcs = {"SA": 1, "SB": 1, "AC": 9, "BC": 5, "BD": 1, "BE": 2, "CG": 1}
    h = {"S": 1, "A": 1, "B": 2, "C": 2, "D": 4, "E": 4, "G": 0}
    problem = Problem("S", ("G",), tuple((*arc, cost) for arc, cost in arcs.items()), h)
    asked = question("bounded-astar", problem, repeats="path")
    lines = [
        *["S | SA 2, SB 3", "SA | SB 3", "SB | SBC 3, SBD 6"],
        *["SBC | SBD 6, SBCG 7", "SBD | SBCG 7", "SBCG |"],
    ]
    assert costs(bare(lines), asked) == costs(lines, asked) == {"2": HALF, "3": HALF}


def test_a_bare_node_that_was_pruned_is_known_for_it():
    asked = question("beam", DEAD_ENDS, repeats="path")
    result = marked(bare([*FAILING_BEAM, "SC | SCG 0", "SCG |"]), asked)
    assert result.misconceptions == ("revives-pruned",)


def test_the_result_follows_the_reading_that_was_marked():
    assert marked(bare(ALIKE), BFS, path="SDCG").parts["path"].score == HALF


@pytest.mark.parametrize("repeats", ["closed", "path"])
@pytest.mark.parametrize(("path", "score"), [("SACG", 1), ("SDCG", 1), ("SBEG", 0)])
def test_either_way_through_a_free_tie_may_be_the_result(repeats, path, score):
    arcs = {"SA": 1, "SD": 2, "AC": 2, "DC": 1, "CG": 0, "SB": 9, "BE": 1, "EG": 1}
    problem = Problem("S", ("G",), tuple((*arc, cost) for arc, cost in arcs.items()))
    asked = question("ucs", problem, repeats=repeats, ties="any")
    lines = ["S | A 1, D 2, B 9", "A | D 2, C 3, B 9", "D | C 3, C 3, B 9", "C | C 3, G 3, B 9"]
    parts = marked([*lines, "G |"], asked, path=path).parts
    assert (parts["trace"].score, parts["path"].score) == (1, score)


def test_no_loss_is_sure_while_a_name_is_in_doubt():
    part = BFS.parts[0]
    assert not part.check.loses(1, rows(bare(ALIKE)), part.field, TWO_WAYS, len(ALIKE))
    part = question().parts[0]
    assert part.check.loses(HALF, rows(["S | A 4, B 6, D 10"]), part.field, PROBLEM)


def test_a_method_is_named_although_its_bare_names_read_as_wrong_values():
    edges = tuple(
        (a, b, int(c)) for a, b, c in ["SA5", "SB7", "SC7", "AB1", "AC6", "BC2", "BG7", "CG6"]
    )
    asked = question("ucs", Problem("S", ("G",), edges), repeats="reopen")
    first_path_only = ["S | A 5, B 7, C 7", "A | B 7, C 7", "B | C 7, G 14", "C | G 14", "G |"]
    assert marked(first_path_only, asked).misconceptions == ("misses-cheaper-path",)
