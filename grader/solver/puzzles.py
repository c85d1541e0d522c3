"""A sliding-tile puzzle as a graph that is made as the one search loop explores it.

A node's name is its board with one character for each tile, such as "724506831".
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_lowercase, digits
from typing import Any, Literal, TypeVar

from grader.numbers import Number
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Search
from grader.solver.tiles import BLANK, Tiles, distance, is_solvable, moves

TileHeuristic = Literal["zero", "misplaced", "manhattan"]
# Enough for any search that expands each of the 8-puzzle's 181,440 boards once.
MAX_BOARDS = 500_000

_SYMBOLS = digits + ascii_lowercase
# Each heuristic adds up the tiles' distances from home, counting at most this much for a tile.
_MOST_FOR_A_TILE = {"zero": 0, "misplaced": 1, "manhattan": len(_SYMBOLS)}
Fact = TypeVar("Fact")


def name_of(board: Tiles) -> str:
    return "".join(_SYMBOLS[tile] for tile in board)


def board_of(name: str) -> Tiles:
    return tuple(map(_SYMBOLS.index, name))


@dataclass(frozen=True)
class Puzzle:
    tiles: Tiles
    goal: Tiles
    heuristic: TileHeuristic = "manhattan"

    @property
    def is_solvable(self) -> bool:
        return is_solvable(self.tiles, self.goal)


class PuzzleSearch(Search):
    """An unsolvable puzzle starts with an empty frontier, so its search is over at once."""

    def __init__(self, puzzle: Puzzle, algorithm: Algorithm, rules: Rules) -> None:
        start, goal = name_of(puzzle.tiles), name_of(puzzle.goal)
        estimates = _estimates(puzzle.goal, puzzle.heuristic)
        super().__init__(_Boards(start, (goal,), (), estimates), algorithm, rules)
        self._max_entries = MAX_BOARDS
        if not puzzle.is_solvable:
            self.passes.clear()
            self.resume(())

    @property
    def boards(self) -> list[Tiles]:
        """The solution, from the start to the goal. Empty if there is none."""
        return list(map(board_of, self.solution.path)) if self.solution else []


class _OnDemand(dict[str, Fact]):
    """A table of all boards, which works out a row when it is asked for it."""

    def __init__(self, work_out: Callable[[str], Fact]) -> None:
        self.work_out = work_out

    def __bool__(self) -> bool:
        return True

    def __missing__(self, name: str) -> Fact:
        return self.work_out(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self.work_out(name)


class _Boards(Problem):
    @cached_property
    def successors(self) -> dict[str, dict[str, Number]]:
        """The blank goes up, left, right, then down."""
        board, blank = board_of(self.start), _SYMBOLS[BLANK]
        beside = [
            [after.index(BLANK) for after in moves(_placed(board, BLANK, place)).values()]
            for place in range(len(board))
        ]

        def slides(name: str) -> dict[str, Number]:
            tiles = map(name.__getitem__, beside[name.index(blank)])
            marked = name.replace(blank, "_")
            return {marked.replace(t, blank).replace("_", t): 1 for t in tiles}

        return _OnDemand(slides)


@lru_cache(maxsize=16)
def _estimates(goal: Tiles, heuristic: TileHeuristic) -> dict[str, Number]:
    """What each tile adds on each square is tabled, which is ten times as fast as measuring it."""
    most = _MOST_FOR_A_TILE[heuristic]
    if not most:
        return _OnDemand(lambda _: 0)
    squares = [
        {
            _SYMBOLS[tile]: (tile != BLANK)
            * min(most, distance(_placed(goal, tile, n), goal, tile))
            for tile in goal
        }
        for n in range(len(goal))
    ]
    return _OnDemand(lambda name: sum(map(dict.__getitem__, squares, name)))


def _placed(board: Tiles, tile: int, place: int) -> Tiles:
    """The board with a tile swapped to a place."""
    return tuple({tile: board[place], board[place]: tile}.get(other, other) for other in board)
