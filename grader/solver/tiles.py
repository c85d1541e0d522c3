"""Sliding-tile puzzles. A board is square and listed row by row, with 0 for the blank."""

from itertools import combinations
from math import isqrt

Tiles = tuple[int, ...]
BLANK = 0


def square(board: Tiles, tile: int) -> tuple[int, int]:
    """A tile's row and column, counted from 0."""
    return divmod(board.index(tile), isqrt(len(board)))


def distance(board: Tiles, goal: Tiles, tile: int) -> int:
    """The rows plus the columns between a tile and its square in the goal."""
    (row, column), (goal_row, goal_column) = square(board, tile), square(goal, tile)
    return abs(row - goal_row) + abs(column - goal_column)


def misplaced(board: Tiles, goal: Tiles) -> int:
    return sum(tile not in (BLANK, wanted) for tile, wanted in zip(board, goal, strict=True))


def manhattan(board: Tiles, goal: Tiles) -> int:
    return sum(distance(board, goal, tile) for tile in board if tile != BLANK)


def moves(board: Tiles) -> dict[int, Tiles]:
    """Each tile that can slide into the blank, with the board that results."""
    row, column = square(board, BLANK)
    beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
    return {
        tile: tuple({tile: BLANK, BLANK: tile}.get(other, other) for other in board)
        for tile in board
        if square(board, tile) in beside
    }


def is_solvable(board: Tiles, goal: Tiles) -> bool:
    """A move is one swap and one step of the blank, so the two parities change together."""
    inversions = sum(a > b for a, b in combinations(map(goal.index, board), 2))
    return inversions % 2 == distance(board, goal, BLANK) % 2
