from itertools import pairwise, permutations
from random import Random

import networkx as nx
import pytest

from grader.solver.puzzles import Puzzle, PuzzleSearch, name_of
from grader.solver.rules import Profile, Rules
from grader.solver.tiles import manhattan, misplaced, moves


def solved(puzzle, algorithm="astar"):
    return PuzzleSearch(puzzle, algorithm, Profile().rules(algorithm)).run()


@pytest.mark.parametrize("size", [9, 16])
def test_optimal_searches_find_the_fewest_moves(size):
    rng = Random(size)
    goal = tuple(rng.sample(range(size), size))
    graph = nx.Graph([(goal, after) for after in moves(goal).values()])
    for _ in range(6):
        graph.add_edges_from([(b, after) for b in graph for after in moves(b).values()])
    for board, depth in rng.sample(sorted(nx.shortest_path_length(graph, goal).items()), 6):
        for heuristic, h in {"misplaced": misplaced, "manhattan": manhattan}.items():
            for algorithm in ("astar", "idastar", "bfs"):
                search = solved(Puzzle(board, goal, heuristic), algorithm)
                assert search.solution.g == depth
                assert (search.boards[0], search.boards[-1]) == (board, goal)
                assert all(b in moves(a).values() for a, b in pairwise(search.boards))
            assert search.problem.h[name_of(board)] == h(board, goal)


def test_half_of_all_boards_are_solved_and_the_rest_are_not_searched():
    searches = [solved(Puzzle(board, (1, 2, 3, 0), "zero")) for board in permutations(range(4))]
    failed = [search for search in searches if not search.solution]
    assert len(failed) == 12
    assert not any(search.expanded or search.gave_up for search in failed)


def test_the_hardest_8_puzzle():
    search = solved(Puzzle((8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)), "idastar")
    assert [each.bound for each in search.passes] == [21, 23, 25, 27, 29, 31]
    assert search.solution.g == 31


@pytest.mark.parametrize(
    ("ties", "second"),
    [("fifo", "103425786"), ("lifo", "123485706"), ("alphabetical", "103425786")],
)
def test_the_order_of_the_blanks_moves(ties, second):
    puzzle = Puzzle((1, 2, 3, 4, 0, 5, 7, 8, 6), (1, 2, 3, 4, 5, 6, 7, 8, 0))
    assert PuzzleSearch(puzzle, "bfs", Rules(ties=ties)).run(2).expanded[1:] == [second]


def test_alphabetical_children_go_by_their_boards_and_zero_estimates_nothing():
    puzzle = Puzzle((1, 2, 3, 4, 0, 5, 7, 8, 6), (1, 2, 3, 4, 5, 6, 7, 8, 0), "zero")
    search = PuzzleSearch(puzzle, "greedy", Rules())
    children = search.step(search.root).added
    assert [(c.node, c.value) for c in children] == [
        (board, 0) for board in ("103425786", "123045786", "123450786", "123485706")
    ]
