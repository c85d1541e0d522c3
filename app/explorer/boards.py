"""8-puzzles to start from, and their shortest solutions."""

from functools import lru_cache
from random import Random

from grader.solver.puzzles import Puzzle, PuzzleSearch
from grader.solver.rules import Rules
from grader.solver.tiles import Tiles, moves

GOALS: dict[str, Tiles] = {"first": tuple(range(9)), "last": (*range(1, 9), 0)}


def solved(board: Tiles, goal: Tiles) -> PuzzleSearch:
    """A* with Manhattan distance. Taking the newest of tied entries gets there soonest."""
    return PuzzleSearch(Puzzle(board, goal), "astar", Rules("reopen", ties="lifo")).run()


@lru_cache(maxsize=4096)
def scrambled(goal: Tiles, depth: int, seed: int, number: int = 0) -> Tiles:
    """The end of a random walk that has no shortcut."""
    rng = Random(f"{seed} {number}")
    while True:
        walk = [goal]
        for _ in range(depth):
            walk.append(rng.choice([b for b in moves(walk[-1]).values() if b not in walk[-2:]]))
        if len(solved(walk[-1], goal).boards) == len(walk):
            return walk[-1]
