"""A trace checked while it is being written."""

import pytest

from grader.tutoring import tutor
from tests.grader.checks.traces import RIGHT, question, rows

WRONG_VALUE = "SA | SB 6, SAC 7, SD 10, SAG 12"


@pytest.mark.parametrize(
    ("lines", "asked", "verdicts"),
    [
        (RIGHT, 0, [(0, True)] * 5),  # the row that takes the goal has no frontier to wait for
        (RIGHT[:2], 0, [(0, True), (0, False)]),
        ([RIGHT[0], WRONG_VALUE], 0, [(0, True), (0, False)]),
        ([RIGHT[0], WRONG_VALUE], 2, [(0, True), (1, True)]),
        ([RIGHT[0], WRONG_VALUE, "SB |"], 0, [(0, True), (1, True), (0, False)]),
        ([RIGHT[0], "SD | SA 5, SB 7"], 0, [(0, True), (1, False)]),
        ([RIGHT[0], "| SB 6"], 0, [(0, True), (1, False)]),
    ],
)
def test_the_last_rows_frontier_waits_until_it_is_asked_about(lines, asked, verdicts):
    found = tutor(question(), {"trace": rows(lines)}, "trace", asked)
    assert [(len(verdict.mistakes), verdict.is_whole) for verdict in found] == verdicts


def test_only_a_trace_is_tutored():
    assert tutor(question(), {"trace": rows(RIGHT), "path": rows(RIGHT)}, "path") == []
