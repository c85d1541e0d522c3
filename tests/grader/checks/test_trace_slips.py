"""Every slip of one row, quietly corrected in the next, under many rules."""

from fractions import Fraction

import pytest

from tests.grader.checks.traces import DEAD_ENDS, costs, edited, question

SEARCHES = {
    "astar": question(),
    "astar, closed": question(repeats="closed"),
    "ucs, path": question("ucs", repeats="path"),
    "bfs, reached": question("bfs", repeats="reached"),
    "dfs": question("dfs", repeats="path"),
    "greedy": question("greedy", repeats="closed"),
    "bounded": question("bounded-astar", repeats="path"),
    "beam": question("beam", repeats="path"),
    "level beam": question("beam", repeats="path", beam="level"),
    "failing beam": question("beam", DEAD_ENDS, repeats="path"),
    "failing level beam": question("beam", DEAD_ENDS, repeats="path", beam="level"),
}


def slips(entries):
    """Each way to write a frontier with one entry invented, left out or given a wrong value."""
    for node in "ACG":
        for value in (0, 20):
            yield [*entries, f"S-G-D-{node} {value}"]
    for place, entry in enumerate(entries):
        others = entries[:place] + entries[place + 1 :]
        if others:
            yield others
        for value in (0, 20):
            yield [*others, f"{entry.split()[0]} {value}"]


@pytest.mark.parametrize("asked", SEARCHES.values(), ids=SEARCHES)
def test_a_slip_that_is_quietly_corrected_costs_half_a_row(asked):
    right = [f"{row['take']} | {row['frontier']}" for row in asked.key["trace"]]
    for place, row in enumerate(asked.key["trace"][:-1]):
        entries = row["frontier"].split(", ")
        for written in slips(entries):
            lines = [*right[:place], f"{row['take']} | {', '.join(written)}", *right[place + 1 :]]
            if set(written) != set(entries):
                assert costs(lines, asked) == {str(place + 1): Fraction(1, 2)}, lines


def test_outdated_entries_may_be_kept_after_a_frontier_that_was_left_out():
    lines = edited(row3="SB |", row4="SBC | SBCG 8, SAC 9, SBA 9, SD 10, SAG 12")
    assert costs(lines) == {"3": Fraction(3, 4)}
