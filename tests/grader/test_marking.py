"""Putting the parts' marks together, and naming a misconception from a trap."""

from dataclasses import replace
from fractions import Fraction

import pytest

from grader.checks import NumberCheck
from grader.fields import NumberField
from grader.marking import mark
from grader.question import Part, Trap
from tests.grader.checks.asking import ask, notes, number_part

TASK = ask(
    number_part("x"),
    number_part("y"),
    Part("z", "", NumberField(), NumberCheck(""), weight=2),
    x="1",
    y="2",
    z="3",
)
BOTH, X_ALONE = Trap("both", {"x": "7", "y": "8"}), Trap("x-alone", {"x": "7"})


def test_each_part_counts_by_its_weight():
    assert mark(TASK, {"x": "1", "y": "9", "z": "3"}).score == Fraction(3, 4)


@pytest.mark.parametrize(("typed", "words"), [(" ", "Not answered"), ("one", "Could not read")])
def test_a_blank_and_an_unreadable_answer_are_told_apart_from_a_wrong_one(typed, words):
    (note,) = notes(TASK, x=typed)
    assert (note.lost, words in note.text) == (1, True)


@pytest.mark.parametrize(
    ("traps", "answers", "codes"),
    [
        ([BOTH], {"x": "7", "y": "8.0"}, ["both"]),
        ([BOTH], {"x": "7"}, ["both"]),
        ([BOTH], {"x": "7", "y": "9"}, []),
        ([BOTH], {"x": "7", "y": "2"}, []),
        ([BOTH], {"z": "9"}, []),
        # Right answers show no misconception, although it would have given them too.
        ([Trap("both", {"x": "1.0", "y": "8"})], {"x": "1"}, []),
        ([Trap("both", {"x": "1.0", "y": "8"})], {"x": "1", "y": "8"}, ["both"]),
        # Of two that explain the same, neither is named. Otherwise the one that explains more is.
        ([BOTH, X_ALONE], {"x": "7"}, []),
        ([BOTH, X_ALONE], {"x": "7", "y": "8"}, ["both"]),
        ([X_ALONE, Trap("y-alone", {"y": "8"})], {"x": "7", "y": "8"}, ["x-alone", "y-alone"]),
        ([X_ALONE, X_ALONE], {"x": "7"}, ["x-alone"]),
    ],
)
def test_a_trap_is_named_when_it_alone_explains_what_was_written(traps, answers, codes):
    question = replace(TASK, traps=tuple(traps))
    diagnosed, plain = mark(question, answers), mark(question, answers, diagnose=False)
    assert diagnosed.misconceptions == tuple(codes)
    assert (plain.score, plain.misconceptions) == (diagnosed.score, ())
