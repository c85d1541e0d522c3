"""What a trace's notes say, and which method they name."""

import pytest

from grader.marking import mark
from grader.solver.problem import Problem
from tests.grader.checks.traces import (
    BY_B,
    BY_G,
    DEAD_ENDS,
    FAILING_BEAM,
    RIGHT,
    TIED,
    marked,
    question,
    rows,
)

BEAM = question("beam", DEAD_ENDS, repeats="path")
BY_LEVELS = question("beam", DEAD_ENDS, repeats="path", beam="level")
LOOP = Problem("S", ("G",), (("S", "A", 1), ("A", "G", 1)), {"S": 2, "A": 1, "G": 0}, False)
LOOPS = question(problem=LOOP, repeats="path")


@pytest.mark.parametrize(
    ("asked", "lines", "words", "due"),
    [
        (None, [RIGHT[0], "SD | SA 5, SB 6, SDG 15"], "S-A has f = 5, less than 10", "S-A"),
        (None, [RIGHT[0], "SBC | SB 6, SAC 9, SD 10, SAG 12"], "not on your frontier", "S-A"),
        (question(problem=TIED), BY_B, "are tied", "S-A"),
        (question(goal_test="generate"), [*RIGHT[:2], "SB | SBC 7"], "as soon as a goal", "S-A-G"),
        (BY_LEVELS, [*FAILING_BEAM[:2], "SAD | SB 3"], "earlier level", "S-B"),
        (BEAM, [FAILING_BEAM[0], "SC | SCG 0, SA 2"], "was pruned", "S-A"),
        (
            None,
            [*RIGHT[:2], "SB | SBC 7, SAC 9, SD 10, SAG 12", "SAC | SBC 7, SACG 10, SD 10"],
            "is a repeat of C",
            "S-B-C",
        ),
    ],
)
def test_a_wrong_take_is_told_why_and_what_was_due(asked, lines, words, due):
    note = marked(lines, asked).parts["trace"].notes[0]
    assert words in note.text
    assert note.right == due


@pytest.mark.parametrize(
    ("asked", "lines", "words"),
    [
        (None, [RIGHT[0], RIGHT[1] + ", SA 5"], "S-A has been taken"),
        (None, [RIGHT[0], RIGHT[1] + ", SDG 15"], "nor a child of S-A"),
        (None, [RIGHT[0], "SA | SB 6, SBC 9, SD 10, SAG 12"], "S-A-C belongs there"),
        (None, [RIGHT[0], "SA | SB 6, SAB 9, SD 10, SAG 12"], "S-A-C belongs there"),
        (None, [RIGHT[0], "SA | SB 6, SD 10, SAG 12"], "The child S-A-C, with f = g + h = 6 + 3"),
        (None, [RIGHT[0], "SA | SB 6, SAC 9, SAG 12"], "S-D is still waiting"),
        (None, [RIGHT[0], "SA | SB 6, SAC 9, SD 11, SAG 12"], "its f is still 10"),
        (LOOPS, ["S | SA 2", "SA | SAG 2, SAS 4"], "visits S twice"),
        (BEAM, ["S | SA 2, SB 3, SC 4"], "does not fit in the beam"),
        (BEAM, [FAILING_BEAM[0], "SA | SAD 1, SB 3, SC 4"], "never goes back"),
    ],
)
def test_a_wrong_entry_is_told_why_and_costs_half_a_row(asked, lines, words):
    asked = asked or question()
    (note,) = [note for note in marked(lines, asked).parts["trace"].notes if note.place]
    assert words in note.text
    assert 2 * note.lost * len(asked.key["trace"]) == 1


def test_the_key_ends_with_the_goal_alone_or_with_an_empty_frontier():
    assert question().key["trace"][-2:] == [
        {"take": "S-B-C", "frontier": "S-B-C-G 8, S-D 10"},
        {"take": "S-B-C-G", "frontier": ""},
    ]
    assert BEAM.key["trace"][-1] == {"take": "S-B", "frontier": "empty"}


@pytest.mark.parametrize(
    ("lines", "codes"),
    [
        ([*BY_G[:3], "SBC | SBCG 8", "SBCG |"], ("ignores-h",)),
        ([*BY_G[:2], "SB | SBC 4, SD 6", "SBC | SBCG 8", "SBCG |"], ()),
        ([BY_G[0], "SA | SB 3, SD 6, SAG 12"], ("ignores-h",)),  # just four mistakes
        (["S | SA 1, SB 3"], ()),  # three mistakes are too few to allow for a slip
    ],
)
def test_a_method_is_named_through_one_slip_in_place_of_many(lines, codes):
    result = marked(lines)
    assert result.misconceptions == codes
    assert not any("in a course" in note.text for note in result.parts["trace"].notes)


def test_no_method_is_looked_for_without_diagnosis():
    assert mark(question(), {"trace": rows(BY_G)}, diagnose=False).misconceptions == ()


@pytest.mark.parametrize(
    ("lines", "revives"),
    [
        ([*FAILING_BEAM[:3], "SB | SC 9", "SC | SCG 5"], True),
        ([*FAILING_BEAM, "SC | SCG 5"], True),
        ([*FAILING_BEAM, "SA | SAD 1"], False),
        ([*FAILING_BEAM[:3], "SB | SBG 0"], False),
        ([FAILING_BEAM[0], "SC | SCG 0, SA 2"], False),
        ([FAILING_BEAM[0], "SA | SAD 1, SB 3, SC 4"], False),
    ],
)
def test_going_back_is_named_only_when_the_beam_has_run_empty(lines, revives):
    assert marked(lines, BEAM).misconceptions == ("revives-pruned",) * revives
