"""Boards of the 8-puzzle: its usual goals, its patterned ones, and their drawing."""

from grader.figures.grid import Board
from grader.solver.tiles import BLANK, Tiles

GOALS = {
    "easy": ("123456780", "012345678"),
    "medium": ("123804765", "147258360", "036147258", "123654780", "876543210", "123405678"),
}


def drawn(title: str, board: Tiles) -> Board:
    texts = tuple("" if tile == BLANK else str(tile) for tile in board)
    return Board(title, (texts[:3], texts[3:6], texts[6:]))
