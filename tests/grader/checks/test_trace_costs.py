"""What each mistake in a trace costs in rows, by the table in docs/marking.md."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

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
KEPT = "SA | SA 5, SB 6, SAC 9, SD 10, SAG 12"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        pytest.param(RIGHT[:4], {"": 1}, id="one row short"),
        pytest.param(RIGHT[:2], {"": 3}, id="three rows short"),
        pytest.param([RIGHT[0], KEPT, *RIGHT[1:]], {"2": HALF}, id="kept, and so taken twice"),
        pytest.param(
            ["S | SA 4, SB 6, SD 10", RIGHT[1]], {"1": HALF, "": 3}, id="a slip, and short"
        ),
        pytest.param(
            [*RIGHT[:4], "SD | SBCG 8"], {"5": HALF, "": 1}, id="long enough, but not at the end"
        ),
        pytest.param(edited(row2="SA |"), {"2": Fraction(3, 4)}, id="no frontier"),
        pytest.param(edited(row2="SA | empty"), {"2": Fraction(3, 4)}, id="empty, and going on"),
        pytest.param([RIGHT[0], "SA |"], {"2": Fraction(3, 4), "": 3}, id="no last frontier"),
        pytest.param([RIGHT[0], "SA | ?x"], {"2": Fraction(3, 4), "": 3}, id="unreadable at last"),
        pytest.param(edited(row1="S | SA 4, SB 7, SD 11"), {"1": 1}, id="three slips in a row"),
        pytest.param(edited(row1="| SA 5, SB 6, SD 10"), {"1": HALF}, id="first take left out"),
        pytest.param(["S | S 5", *RIGHT[1:]], {"1": 1}, id="no opening row, as it takes"),
        pytest.param([*RIGHT, "| S 5"], {"6": HALF}, id="no opening row, as it is last"),
        pytest.param(edited(row2="S | SB 6, SAC 9, SD 10, SAG 12"), {"2": HALF}, id="taken again"),
        pytest.param(
            edited(row2="SDA | SB 6, SAC 9, SD 10, SAG 12"), {"2": HALF}, id="take is no entry"
        ),
        pytest.param(
            edited(row3="SAG | SBC 7, SD 10, SAG 12"), {"3": HALF}, id="take miswritten as a goal"
        ),
        pytest.param(
            [
                RIGHT[0],
                "SBC | SA 5, SB 6, SBCG 8, SD 10",
                "SA | SB 6, SBCG 8, SD 10",
                "SB | SBCG 8, SD 10",
                "SBCG |",
            ],
            {"2": HALF},
            id="expands what is not yet there",
        ),
        pytest.param(
            edited(row1="S | SA 5, SD 10", row2="SA | SAC 9, SD 10, SAG 12"),
            {"1": HALF},
            id="a forgotten entry is taken in its turn",
        ),
        pytest.param(
            ["S | SA 5, SD 10", "SB | SA 5, SBC 7, SD 10", "SA | SBC 7, SD 10, SAG 12", *RIGHT[3:]],
            {"1": HALF, "2": HALF},
            id="and out of its turn",
        ),
        pytest.param(
            edited(row1="S | SA 5, SB 6, SD 10, SDG 1"), {"1": HALF}, id="invented, then struck"
        ),
        pytest.param(
            edited(row1="S | SA 5, SB 6, SD 10, SDG 15, SACG 10"), {"1": 1}, id="two are no padding"
        ),
        pytest.param(
            edited(row1=f"{RIGHT[0]}, SDG 1", row2="?? | SB 6, SAC 9, SD 10, SAG 12"),
            {"1": HALF, "2": HALF},
            id="an unreadable take is not the invented entry",
        ),
        pytest.param([f"{RIGHT[0]}, SDG 1", "SDG |"], {"1": HALF + 3}, id="invented, then taken"),
        pytest.param(edited(row2="?? |"), {"2": 1}, id="no take and no frontier"),
        pytest.param([RIGHT[0], "SBCG |"], {"2": 1 + 3}, id="a goal from nowhere"),
        pytest.param(
            [RIGHT[0], "SB | SA 5, SB 6, SBC 7, SD 10", "SA | SBC 7, SD 10, SAG 12", *RIGHT[3:]],
            {"2": 1},
            id="wrong entry taken, and kept",
        ),
        pytest.param(edited(row2=f"{RIGHT[1]}, SA 7"), {"2": HALF}, id="kept with a wrong value"),
        pytest.param([f"{line}, S 5" for line in RIGHT], {"1": HALF}, id="kept in every row"),
        pytest.param(edited(row3=f"{RIGHT[2]}, S 5"), {"3": HALF}, id="back after it was taken"),
        pytest.param(
            edited(row2="SA | SA 5, SB 6, SAC 9, SAG 12"), {"2": 1}, id="one kept, one forgotten"
        ),
        pytest.param(
            edited(row2="SA | SB 6, SAX 9, SAG 12"), {"2": 1}, id="one unreadable, two missing"
        ),
        pytest.param(
            edited(
                row1="S | SA 5, SB 6, SDG 15, SACG 20, SBAG 16",
                row2="SA | SB 6, SAC 9, SAG 12, SDG 15, SACG 20, SBAG 16",
            ),
            {"1": 1},
            id="a stray in place of a missing entry is no padding",
        ),
        pytest.param(
            [f"{RIGHT[0]}, SBC 1, SDG 15, SACG 20", "SBC | SA 5, SB 6, SD 10, SBCG 2", "SBCG |"],
            {"1": 1, "2": 1, "": 2},
            id="a padded entry is taken",
        ),
    ],
)
def test_cost_in_rows(lines, expected):
    assert costs(lines) == expected


@pytest.mark.parametrize(
    ("strays", "expected"),
    [("SDG 15, SACG 20", {"1": 1}), ("SDG 15, SACG 20, SBAG 16", {"1": 1, "2": 1})],
)
def test_three_stray_entries_count_against_each_row_that_keeps_them(strays, expected):
    lines = edited(row1=f"{RIGHT[0]}, {strays}", row2=f"{RIGHT[1]}, {strays}")
    assert costs(lines) == expected


# Two ways lead to C.
DIAMOND = Problem(
    "S",
    ("G",),
    (
        ("S", "A", 1),
        ("S", "B", 2),
        ("S", "C", 5),
        ("B", "C", 3),
        ("B", "D", 9),
        ("C", "G", 1),
        ("D", "G", 1),
    ),
    dict.fromkeys("SABCDG", 0),
)


@pytest.mark.parametrize(
    ("repeats", "to_c", "third", "lost"),
    [
        ("reopen", 3, "SBD 11", 0),  # as dear as the forgotten S-C, so it would be dropped
        ("reopen", 2, "SBD 11", HALF),
        ("reached", 2, "SBD 11", 0),
        ("path", 3, "SBD 11", HALF),
        ("reopen", 3, "SBC 5", HALF),  # S-B-D is no repeat
    ],
)
def test_a_repeat_of_a_forgotten_entry_may_be_left_out(repeats, to_c, third, lost):
    edges = tuple((a, b, to_c if a + b == "BC" else cost) for a, b, cost in DIAMOND.edges)
    asked = question(problem=replace(DIAMOND, edges=edges), repeats=repeats)
    found = costs(["S | SA 1, SB 2, SC 5", "SA | SB 2", f"SB | {third}"], asked)
    assert (found["2"], found.get("3", 0)) == (HALF, lost)


@pytest.mark.parametrize("twice", ["C 7, C 9", "C 9, C 7", "C 7, C", "C, C 7"])
def test_a_bare_node_that_fits_two_paths_is_told_by_its_value(twice):
    assert "3" not in costs([*RIGHT[:2], f"B | {twice}, A 9, D 10, G 12"], question(repeats="path"))


def test_a_bare_node_with_a_wrong_value_stands_for_the_cheaper_path():
    (note, _) = marked([*RIGHT[:2], "B | C 8, D 10, G 12"]).parts["trace"].notes
    assert note.text.startswith("S-B-C has")


@pytest.mark.parametrize(
    ("third", "lost"),
    [
        ("SBC 8, SAC 10, SBA 9", 0),  # h(C) is misread again
        ("SBC 9, SAC 10, SBA 9", HALF),
        ("SBC 7, SAC 10, SBA 10", HALF),
        ("SBC 7, SAC 11, SBA 9", HALF),  # a waiting entry is only copied
    ],
)
def test_a_misread_h_costs_once_for_its_node(third, lost):
    lines = [RIGHT[0], "SA | SB 6, SAC 10, SD 10, SAG 12", f"SB | {third}, SD 10, SAG 12"]
    found = costs(lines, question(repeats="path"))
    assert (found["2"], found.get("3", 0)) == (HALF, lost)


def ending_early(rows_written, slips):
    """A chain of eight rows. The last slip values a dear shortcut at 0, which is then taken."""
    chain, last = "SABCDEFG", rows_written - 2
    edges = (*((a, b, 1) for a, b in pairwise(chain)), (chain[last], "G", 20))
    lines = [
        f"{chain[: n + 1]} | {chain[: n + 2]} {n + 1 if n >= slips - 1 else ''}"
        for n in range(last + 1)
    ]
    lines[-1] += f", {chain[: last + 1]}G 0"
    asked = question("ucs", Problem("S", ("G",), edges), repeats="path")
    return marked([*lines, f"{chain[: last + 1]}G |"], asked).parts["trace"]


@pytest.mark.parametrize(
    ("rows_written", "slips", "each_missing"),
    [(3, 1, 1), (4, 1, 0), (4, 2, 0), (4, 3, 1), (5, 2, 0), (5, 3, 1), (6, 3, 0), (6, 4, 1)],
)
def test_the_rows_that_slips_save(rows_written, slips, each_missing):
    result = ending_early(rows_written, slips)
    assert 8 * (1 - result.score) == slips * HALF + (8 - rows_written) * each_missing
    # After a single mistake the missing rows are part of its note.
    assert len(result.notes) == slips + (slips > 1 and each_missing)
    assert ("early" in result.notes[-1].text) == bool(each_missing)


def test_going_straight_down_the_solution_pays_for_the_rows_that_it_skips():
    edges = tuple((a, b, 1) for a, b in ("SA", "SB", "SC", "CD", "DG"))
    asked = question("bfs", Problem("S", ("G",), edges), goal_test="generate")
    lines = ["S | SA 1, SB 1, SC 1", "SC | SA 1, SB 1, SCD 2", "SCD | SA 1, SB 1, SCDG 3", "SCDG |"]
    assert costs(lines, asked) == {"2": HALF, "3": HALF, "": 2 * HALF}


def test_two_slips_in_three_rows_halve_the_cost_of_the_missing_ones():
    lines = ["S | SA 5, SB 6", "SA | SB 6, SAC 9, SAG 2", "SAG |"]
    assert costs(lines) == {"1": HALF, "2": HALF, "": 2 * HALF}


@pytest.mark.parametrize(("value", "lost"), [(8, 0), (9, 0), (7, 0), (10, HALF), (6, HALF)])
def test_a_child_may_pass_on_the_slip_of_any_ancestor(value, lost):
    # The g of S-B is one too high, and then the sum for S-B-C is two too low.
    lines = [
        "S | SA 5, SB 7, SD 10",
        "SA | SB 7, SAC 9, SD 10, SAG 12",
        "SB | SBC 6, SD 10, SAG 12",
        f"SBC | SBCG {value}, SD 11",
        "SBCG |",
    ]
    assert costs(lines) == {"1": HALF, "3": HALF, "4": HALF + lost}


def test_a_wrong_h_is_not_passed_on_to_a_child():
    lines = ["S | SB 2, SA 4, SD 4", "SB | SBC 2, SA 4, SBA 4, SD 4"]
    assert costs(lines, question("greedy", repeats="path"))["2"] == HALF


@pytest.mark.parametrize("ending", [["SAG |"], ["SAC | SACG 10", "SACG |"]])
def test_an_outdated_entry_stays_optional_when_the_cheaper_one_is_forgotten(ending):
    lines = [*RIGHT[:2], "SB | SBC 7, SAC 9, SD 10, SAG 12", "SD | SAC 9, SAG 12"]
    assert costs([*lines, *ending]) == {"4": 1}


@pytest.mark.parametrize("take", ["??", "S", "SDA"])
def test_a_take_that_names_no_entry_is_read_by_the_students_own_values(take):
    lines = ["S | SA 5, SB 2, SD 10", f"{take} | SA 5, SBC 3, SD 10"]
    assert costs(lines) == {"1": HALF, "2": HALF, "": 3}
    assert marked(lines).parts["trace"].notes[1].right == "S-B"


@pytest.mark.parametrize(
    ("problem", "lines", "expected"),
    [
        (PROBLEM, ["S | SD 1, SB 3", "SD | SDG 0, SB 3", "SDG |"], {"1": HALF}),
        (PROBLEM, ["S | SB 3, SA 4", "SA | SAG 0, SAC 3", "SAG |"], {"2": HALF}),
        (DEAD_ENDS, [*FAILING_BEAM[:3], "SB | SB 3"], {"4": HALF}),
        (DEAD_ENDS, ["S | SA 2", "SB | SA 2", "SA | SAD 1", "SAD | empty"], {"1": HALF, "2": HALF}),
    ],
    ids=["h misread", "wrong entry taken", "last entry kept", "forgotten, and taken out of turn"],
)
def test_cost_in_a_beam(problem, lines, expected):
    assert costs(lines, question("beam", problem, repeats="path")) == expected


def test_a_later_goal_may_end_a_search_that_went_on_but_a_second_goal_child_may_not():
    lines = [*RIGHT[:2], "SAC | SB 6, SACG 10, SD 10, SAG 12", "SACG |"]
    assert costs(lines, question(goal_test="generate")) == {"3": HALF}
    twins = Problem("S", ("G", "H"), (("S", "A", 1), ("A", "G", 1), ("A", "H", 1)))
    asked = question("ucs", twins, goal_test="generate")
    assert costs(["S | SA 1", "SA | SAG 2, SAH 2", "SAH |"], asked) == {"3": 1}


def test_going_on_from_an_empty_frontier_costs_a_whole_row():
    asked = question("beam", DEAD_ENDS, repeats="path")
    assert costs([*FAILING_BEAM, "SC | SCG 0", "SCG |"], asked) == {"5": 1}
    (note,) = marked([*FAILING_BEAM, "SA |"], asked).parts["trace"].notes
    assert "frontier is empty" in note.text


@pytest.mark.parametrize(("limit", "loses"), [(HALF, True), (1, True), (Fraction(3, 2), False)])
def test_whether_a_trace_loses_so_many_rows(limit, loses):
    part, lines = question().parts[0], edited(row1="S | SA 4, SB 6, SD 10", row4="SBC | SBCG 8")
    assert part.check.loses(limit, rows(lines), part.field, PROBLEM) == loses


@pytest.mark.parametrize(
    ("limit", "length", "loses"), [(1, 0, False), (Fraction(7, 2), 5, True), (4, 5, False)]
)
def test_missing_rows_count_only_when_the_right_length_is_given(limit, length, loses):
    part, lines = question().parts[0], ["S | SA 4, SB 6, SD 10", RIGHT[1]]
    assert part.check.loses(limit, rows(lines), part.field, PROBLEM, length) == loses


def test_only_an_entry_that_was_kept_is_taken_again_for_nothing():
    assert "4" in costs([RIGHT[0], KEPT, RIGHT[1], *RIGHT[1:]])
    assert "3" in costs([*RIGHT[:2], *RIGHT[1:]])
