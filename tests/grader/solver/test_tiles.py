from itertools import permutations
from random import Random

import pytest

from grader.solver.tiles import is_solvable, manhattan, misplaced, moves


def depths(goal, limit):
    """The fewest moves to each board that is at most `limit` moves from the goal."""
    found, layer = {goal: 0}, {goal}
    for depth in range(1, limit + 1):
        layer = {after for board in layer for after in moves(board).values()} - found.keys()
        found |= dict.fromkeys(layer, depth)
    return found


def test_the_textbook_example():
    board, goal = (7, 2, 4, 5, 0, 6, 8, 3, 1), tuple(range(9))
    assert (misplaced(board, goal), manhattan(board, goal)) == (8, 18)


def test_tiles_do_not_slide_round_the_edge():
    assert moves((1, 2, 0, 3, 4, 5, 6, 7, 8)) == {
        2: (1, 0, 2, 3, 4, 5, 6, 7, 8),
        5: (1, 2, 5, 3, 4, 0, 6, 7, 8),
    }


def test_solvable_means_reachable():
    for goal in permutations(range(4)):
        solvable = {board for board in permutations(range(4)) if is_solvable(board, goal)}
        assert solvable == depths(goal, 12).keys()


@pytest.mark.parametrize("size", [9, 16])
def test_both_heuristics_are_admissible(size):
    goal = tuple(Random(size).sample(range(size), size))
    for board, depth in depths(goal, 7).items():
        assert misplaced(board, goal) <= manhattan(board, goal) <= depth
        assert is_solvable(board, goal)
