"""A maze: a grid with walls, as a Problem. Cells are named as in a spreadsheet: B3 is in the
second column and the third row from the top."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Literal

from grader.numbers import Number
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Algorithm, Repeats, Rules
from grader.solver.search import Search

Move = Literal["up", "right", "down", "left"]
MOVES: dict[Move, tuple[int, int]] = {
    "up": (0, -1),
    "right": (1, 0),
    "down": (0, 1),
    "left": (-1, 0),
}
# No cell is expanded twice, whatever the course's rules: a tree search would drown in a grid.
_REPEATS: dict[Algorithm, Repeats] = {
    "bfs": "reached",
    "dfs": "closed",
    "ucs": "reopen",
    "greedy": "reached",
    "astar": "reopen",
    "weighted-astar": "closed",
}


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + ascii_uppercase[x % 26]


def cell_name(x: int, y: int) -> str:
    return f"{column_name(x)}{y + 1}"


def maze_rules(algorithm: Algorithm, weight: Number = 2) -> Rules:
    """Only `fifo` and `lifo` make children in the order of the moves, and not by name."""
    return Rules(repeats=_REPEATS[algorithm], ties="fifo", weight=weight)


@dataclass(frozen=True)
class Maze:
    width: int
    height: int
    walls: tuple[str, ...]
    start: str
    goal: str
    order: tuple[Move, ...] = ("up", "right", "down", "left")  # in which children are made

    @cached_property
    def cells(self) -> dict[str, tuple[int, int]]:
        """Every cell, wall or not, row by row, with its column and row counted from 0."""
        return {cell_name(x, y): (x, y) for y in range(self.height) for x in range(self.width)}

    @cached_property
    def free(self) -> dict[str, tuple[int, int]]:
        walls = set(self.walls)
        return {cell: at for cell, at in self.cells.items() if cell not in walls}

    def neighbours(self, cell: str) -> Iterator[str]:
        """The free cells one move away, in the order of the moves."""
        x, y = self.cells[cell]
        for dx, dy in map(MOVES.__getitem__, self.order):
            if x + dx >= 0 and (other := cell_name(x + dx, y + dy)) in self.free:
                yield other

    def manhattan(self, cell: str) -> int:
        """The columns plus the rows between a cell and the goal, as if there were no walls."""
        (x, y), (goal_x, goal_y) = self.cells[cell], self.cells[self.goal]
        return abs(x - goal_x) + abs(y - goal_y)

    @cached_property
    def problem(self) -> Problem:
        """Each move costs 1. It is directed, so that every cell keeps the order of its moves."""
        for role, cell in (("start", self.start), ("goal", self.goal)):
            if cell not in self.free:
                raise ValueError(f"the {role}, {cell}, is not a free cell of the maze")
        edges = tuple((cell, other, 1) for cell in self.free for other in self.neighbours(cell))
        h: Heuristic = {cell: self.manhattan(cell) for cell in self.free}
        return Problem(self.start, (self.goal,), edges, h, positions=self.free)

    def search(self, algorithm: Algorithm, weight: Number = 2) -> Search:
        """A search that has not yet taken a step."""
        return Search(self.problem, algorithm, maze_rules(algorithm, weight))
