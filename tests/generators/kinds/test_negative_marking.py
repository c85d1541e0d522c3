"""What a wrong verdict costs in `true-false`, with and without negative marking."""

from fractions import Fraction

import pytest

from generators.catalog import generate
from grader.marking import mark
from grader.solver.rules import Profile


@pytest.mark.parametrize(("negative", "score"), [(False, Fraction(4, 8)), (True, Fraction(3, 8))])
def test_four_right_two_wrong_and_two_unanswered(negative, score):
    question = generate(
        "true-false", 1, profile=Profile("standard", {"negative_marking": negative})
    )
    key = question.key["verdicts"]
    opposite = {cell: "false" if verdict == "true" else "true" for cell, verdict in key.items()}
    answers = key | {"1": opposite["1"], "2": opposite["2"], "3": "", "4": "No answer"}
    assert mark(question, {"verdicts": answers}).score == score
    assert mark(question, {"verdicts": opposite}).score == 0
    assert ("−0.25" in question.statement[0].text) == negative
