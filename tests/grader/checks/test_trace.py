"""Traces on one small graph, with every expected score worked out from the rules."""

from dataclasses import replace
from fractions import Fraction

import pytest

from generators.parts import YES_NO
from grader.checks import ChoiceCheck
from grader.checks.follow import TraceResult
from grader.fields import ChoiceField
from grader.question import Part
from grader.solver.problem import Problem
from tests.grader.checks.traces import (
    BY_B,
    BY_G,
    DEAD_ENDS,
    FAILING_BEAM,
    PROBLEM,
    RIGHT,
    SLIP,
    TIED,
    edited,
    flagged,
    marked,
    question,
)


@pytest.mark.parametrize(
    "lines",
    [
        RIGHT,
        ["| S 5", *RIGHT],
        [RIGHT[0], "|", *RIGHT[1:], "|"],
        [
            "s 5| D10 B6 A5",
            "A| G 12, D 10, C 9, B 6",
            "B| G 12, C 7, D 10",
            "C| G 8, D 10",
            "G| D 10",
        ],
        edited(row3="SB | SBC 7, SAC 9, SD 10, SAG 12, SBA 9", row4="SBC | SBCG 8, SD 10, SAG 12"),
        edited(row2="SA | SB, SD, SAC 9, SAG 12"),
    ],
    ids=["plain", "opening row", "empty rows", "bare nodes", "dead entries", "values once"],
)
def test_right_traces(lines):
    assert marked(lines).parts["trace"].score == 1


@pytest.mark.parametrize(
    ("lines", "row"),
    [
        (edited(row3="SB | SBC 8, SD 10, SAG 12", row4="SBC | SBCG 9, SD 10"), "3"),
        (edited(row3="SB | SBC 8, SD 10, SAG 12"), "3"),
        (edited(row2="SA | SB 6, SAC 9, SD 11, SAG 12"), "2"),
        (edited(row2="SA | SB 6, SAC 9, SAG 12"), "2"),
        ([line.replace(", SD 10", "") for line in RIGHT], "1"),
        (edited(row2="SA | SB 6, SAC 9, SD 10, SAG 12, SDG 15"), "2"),
        (edited(row2="SA | SB 6, SBC 9, SD 10, SAG 12"), "2"),
        (edited(row2="SA | SB 6, SAX 9, SD 10, SAG 12"), "2"),
        (edited(row2="SA | SA 5, SB 6, SAC 9, SD 10, SAG 12"), "2"),
        (edited(row2="?? | SB 6, SAC 9, SD 10, SAG 12"), "2"),
        (edited(row2="SB | SB 6, SAC 9, SD 10, SAG 12"), "2"),
        ([RIGHT[0], "SB | SA 5, SBC 7, SD 10", "SA | SBC 7, SD 10, SAG 12", *RIGHT[3:]], "2"),
        ([RIGHT[0], "SA | SB 6, SAC 9, SD 10, SAG 2", "SAG |"], "2"),
    ],
    ids=[
        "value carried on",
        "value quietly corrected",
        "value miscopied",
        "entry forgotten for a row",
        "child never added",
        "entry invented",
        "path mistyped",
        "entry unreadable",
        "taken entry kept",
        "take unreadable",
        "take mistyped",
        "wrong entry taken",
        "slip ends the search early",
    ],
)
def test_a_slip_costs_once(lines, row):
    result = marked(lines)
    assert flagged(result) == [row]
    assert result.parts["trace"].score == 1 - SLIP
    assert result.misconceptions == ()


def test_a_note_sets_the_step_beside_the_right_one():
    (note,) = marked(edited(row3="SB | SBC 8, SD 10, SAG 12")).parts["trace"].notes
    assert note.text == "S-B-C has f = g + h = 4 + 3 = 7, not 8."
    assert (note.yours, note.right) == ("SBC 8, SD 10, SAG 12", "S-B-C 7, S-D 10, S-A-G 12")
    assert "7" not in note.hint


def test_an_unreadable_frontier_does_not_void_later_rows():
    result = marked(edited(row2="SA | the same as before plus two"))
    assert flagged(result) == ["2"]
    assert result.parts["trace"].score == 1 - Fraction(3, 4) / 5


@pytest.mark.parametrize(
    ("lines", "most"),
    [
        (RIGHT[:1], Fraction(1, 5)),
        ([RIGHT[0], "SBCG |"], Fraction(1, 5)),
        ([RIGHT[0] + ", SBCG 0", "SBCG |"], Fraction(3, 10)),
        ([RIGHT[0]] * 5, Fraction(1, 5)),
        ([RIGHT[0]] * 20, 0),
        (["x | y"] * 5, 0),
        (["SBCG |"], 0),
        (
            [
                line.split("|")[0]
                + "| SA 5, SB 6, SD 10, SAC 9, SAG 12, SBC 7, SBCG 8, SDG 15, SACG 10"
                for line in RIGHT[:1] * 5
            ],
            0,
        ),
    ],
)
def test_follow_through_cannot_be_gamed(lines, most):
    assert marked(lines).parts["trace"].score <= most


def test_rows_after_the_goal_cost_and_do_not_dilute():
    assert marked([*RIGHT, "SD | SDG 15"]).parts["trace"].score == 1 - SLIP


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("early-goal-test", [*RIGHT[:2], "SAG |"]),
        ("early-goal-test", [RIGHT[0], "SA | SAG 12", "SAG |"]),
        (
            "misses-cheaper-path",
            [
                *RIGHT[:2],
                "SB | SAC 9, SD 10, SAG 12",
                "SAC | SD 10, SAG 12",
                "SD | SAG 12",
                "SAG |",
            ],
        ),
        (
            "ignores-g",
            [
                "S | SA 4, SB 3, SD 4",
                "SB | SBC 3, SA 4, SD 4",
                "SBC | SBCG 0, SA 4, SD 4",
                "SBCG |",
            ],
        ),
        ("ignores-g", [RIGHT[0], "SB | SA 5, SBC 7, SD 10", "SBC | SA 5, SBCG 8, SD 10", "SBCG |"]),
        ("ignores-h", BY_G),
        (
            "last-edge-as-g",
            [
                RIGHT[0],
                "SA | SB 6, SAC 8, SD 10, SAG 11",
                "SB | SBC 4, SD 10, SAG 11",
                "SBC | SBCG 4, SD 10",
                "SBCG |",
            ],
        ),
    ],
)
def test_a_wrong_method_is_named(code, lines):
    assert marked(lines).misconceptions == (code,)


def test_a_trace_that_is_right_elsewhere_is_told_so_and_still_named():
    result = marked([*RIGHT[:2], "SAG |"])
    assert "right in a course that tests for the goal" in result.parts["trace"].notes[-1].text
    assert marked([*RIGHT[:2], "SAG |"], question(goal_test="generate")).parts["trace"].score == 1
    assert marked(RIGHT[:2], question(goal_test="generate")).parts["trace"].score == 1


def test_the_result_follows_the_trace_for_half():
    lines = [RIGHT[0], "SA | SB 6, SAC 9, SD 10, SAG 2", "SAG |"]
    for cost in ("2", "12"):
        parts = marked(lines, path="SAG", cost=cost).parts
        assert parts["path"].score == parts["cost"].score == Fraction(1, 2)
    assert marked(["SAG |"], path="SAG", cost="12").score == 0


def test_a_free_tie_earns_everything():
    assert marked(BY_B, question(problem=TIED, ties="any"), path="SBG", cost="3").score == 1


def test_a_tie_broken_against_the_rule_is_named():
    assert marked(BY_B, question(problem=TIED)).misconceptions == ("wrong-tie-break",)


def test_under_a_closed_set_a_row_may_discard_an_outdated_entry():
    problem = replace(
        PROBLEM,
        edges=tuple(e if e[:2] != ("C", "G") else ("C", "G", 6) for e in PROBLEM.edges[:-1]),
    )
    lines = [*RIGHT[:2], "SB | SBC 7, SAC 9, SD 10, SAG 12", "SBC | SAC 9, SBCG 10, SD 10, SAG 12"]
    asked = question(problem=problem, repeats="closed")
    assert marked([*lines, "SBCG |"], asked).parts["trace"].score == 1
    assert (
        marked([*lines, "SAC | SBCG 10, SD 10, SAG 12", "SBCG |"], asked).parts["trace"].score == 1
    )


def test_a_beam_must_be_pruned_and_a_misread_h_prunes_by_itself():
    asked = question("beam", repeats="path")
    right = ["S | SB 3, SA 4", "SB | SBC 3, SA 4", "SBC | SBCG 0, SA 4", "SBCG |"]
    assert marked(right, asked).parts["trace"].score == 1
    assert flagged(marked(["S | SB 3, SA 4, SD 4", *right[1:]], asked)) == ["1"]
    misread = ["S | SD 1, SB 3", "SD | SDG 0, SB 3", "SDG |"]
    assert flagged(marked(misread, asked)) == ["1"]


def test_an_early_goal_test_is_named_without_its_last_row():
    assert marked(RIGHT[:2]).misconceptions == ("early-goal-test",)
    assert marked(RIGHT[:1]).misconceptions == marked(RIGHT[:3]).misconceptions == ()


def test_the_rows_that_one_mistake_cuts_off_are_no_second_mistake():
    result = marked([*RIGHT[:2], "SAG |"])
    assert flagged(result) == ["3"]
    assert result.parts["trace"].score == Fraction(2, 5)


def test_one_wrong_take_is_not_called_ranking_by_h():
    lines = [*RIGHT[:3], "SBC | SBCG 8, SD 10", "SD | SBCG 8", "SBCG |"]
    assert (flagged(marked(lines)), marked(lines).misconceptions) == (["5"], ())


def test_an_entry_dropped_beside_the_goal_is_no_early_goal_test():
    lines = [
        "S | SB 3, SA 4, SD 4",
        "SB | SBC 3, SA 4, SBA 4, SD 4",
        "SBC | SBCG 0, SA 4, SBA 4",
        "SBCG |",
    ]
    result = marked(lines, question("greedy", repeats="closed"))
    assert (flagged(result), result.misconceptions) == (["3"], ())


def test_a_dearer_path_left_out_is_no_missed_cheaper_path():
    lines = [*RIGHT[:2], "SB | SBC 7, SAC 9, SD 10, SAG 12"]  # without SBA 9
    result = marked(lines, question(repeats="path"))
    assert (flagged(result)[0], result.misconceptions) == ("3", ())


def test_a_forgotten_entry_still_keeps_out_a_dearer_path():
    edges = ("S", "A", 1), ("S", "B", 2), ("S", "C", 3), ("B", "C", 4), ("B", "G", 9), ("C", "G", 9)
    asked = question(problem=Problem("S", ("G",), edges, dict.fromkeys("SABCG", 0)))
    assert flagged(
        marked(["S | SA 1, SB 2, SC 3", "SA | SB 2", "SB | SBG 11", "SBG |"], asked)
    ) == ["2"]


def test_padding_is_not_followed_through():
    ahead = ["SAC 9", "SAG 12", "SBC 7", "SBCG 8"]
    lines = [
        f"S | SA 5, SB 6, SD 10, {', '.join(ahead)}",
        f"SA | SB 6, SD 10, {', '.join(ahead)}",
        "SB | SD 10, SAG 12, SBC 7, SBCG 8",
        *RIGHT[3:],
    ]
    assert marked(lines).parts["trace"].score == 0
    recovered = [RIGHT[0] + ", SDG 15, SACG 10, SBA 9", *RIGHT[1:]]
    assert marked(recovered).parts["trace"].score == Fraction(4, 5)


def test_a_beam_that_is_emptied_by_a_slip_costs_one_mistake():
    asked = question("beam", DEAD_ENDS, repeats="path")
    result = marked([*FAILING_BEAM[:2], "SAD | empty"], asked)
    assert (flagged(result), result.score) == (["3"], Fraction(7, 8))
    assert marked([FAILING_BEAM[0], "SA | empty"], asked).score == Fraction(1, 4)
    takes_only = [line.split("|")[0] + "| empty" for line in FAILING_BEAM]
    assert marked(takes_only, asked).score == Fraction(7, 16)


def test_going_back_after_an_empty_beam_is_named():
    asked = question("beam", DEAD_ENDS, repeats="path")
    result = marked([*FAILING_BEAM, "SC | SCG 0", "SCG |"], asked)
    assert result.misconceptions == ("revives-pruned",)
    assert "was pruned" in result.parts["trace"].notes[0].text


def test_going_on_past_a_generated_goal_costs_once():
    asked = question(goal_test="generate")
    assert flagged(marked([*RIGHT[:2], "SD | SB 6, SAC 9, SAG 12", "SAG |"], asked)) == ["3"]
    assert flagged(marked([*RIGHT[:2], "SD | SAG 12, SDG 15", "SDG |"], asked)) == ["3"]


@pytest.mark.parametrize(
    "lines",
    [
        RIGHT[:1],
        [*RIGHT[:2], "SAG |"],
        [*RIGHT, "SD | SDG 15"],
        ["S | SA 4, SB", "SB | SBC 9", "SBC | empty"],
        ["S |", "?? | ??", "| SA 5", "SDG | SAC, SBA, SACG, SBAC"],
    ],
)
def test_every_note_has_a_hint_that_gives_no_value_and_no_due_entry(lines):
    notes = marked(lines).parts["trace"].notes
    assert notes
    for note in notes:
        assert note.hint
        assert not any(character.isdigit() for character in note.hint)
        assert not note.right or note.right not in note.hint


@pytest.mark.parametrize("entry", ["SAC 3, ", "SAC, ", ""], ids=["wrong", "no value", "missing"])
def test_a_child_is_put_right_to_its_true_value_after_an_earlier_slip(entry):
    lines = ["S | SA 4, SB 6, SD 10", f"SA | SB 6, {entry}SD 10, SAG 11"]
    (note,) = [note for note in marked(lines).parts["trace"].notes if note.place == "2"]
    assert "9" in note.text.split(".")[0]
    assert note.text.endswith("Going on from your value for S-A would give 8.")
    assert note.right == "S-B 6, S-A-C 9, S-D 10, S-A-G 11"


def test_the_result_follows_a_goal_that_was_made_but_not_taken():
    lines = ["S | SA 8, SB 6, SD 10", "SB | SA 8, SBC 7, SD 10", "SBC | SA 8, SBCG 8, SD 10"]
    parts = marked(lines, question(goal_test="generate", repeats="reached"), path="SBCG").parts
    assert parts["path"].score == Fraction(1, 2)


def test_whether_a_beam_finds_the_goal_follows_the_trace_for_half():
    asked = question("beam", DEAD_ENDS, repeats="path")
    follow = TraceResult(("trace",), "found")
    found = Part("found", "", ChoiceField(YES_NO), ChoiceCheck(""), follow=follow)
    asked = replace(asked, parts=(*asked.parts, found), key=asked.key | {"found": "no"})
    misread = ["S | SC 1, SA 2", "SC | SCG 0, SA 2", "SCG |"]
    assert marked(misread, asked, found="yes").parts["found"].score == Fraction(1, 2)
    assert marked(FAILING_BEAM, asked, found="yes").parts["found"].score == 0


def test_an_unfinished_trace_has_no_result_to_follow():
    parts = marked(RIGHT[:4], path="SAG", cost="12").parts
    assert parts["path"].score == parts["cost"].score == 0


@pytest.mark.parametrize(("ties", "goal"), [("alphabetical", "G"), ("any", "G"), ("fifo", "H")])
def test_of_two_goals_made_together_the_marker_takes_the_one_that_the_solver_does(ties, goal):
    problem = Problem("S", ("G", "H"), (("S", "H", 1), ("S", "G", 2)))
    asked = question("ucs", problem, goal_test="generate", ties=ties)
    assert asked.key["path"] == f"S-{goal}"
    assert marked(["S | SH 1, SG 2", f"S{goal} |"], asked).parts["trace"].score == 1
