"""Tic-tac-toe as a game and as a figure. A board is nine signs, row by row, and X is MAX."""

from dataclasses import dataclass
from functools import cache
from string import digits

from grader.figures.drawing import Box, Drawing, Label, Shape

EMPTY, CELL = ".", 84
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def player(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


@cache
def winners(board: str) -> set[str]:
    return {board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != EMPTY}


@cache
def moves(board: str) -> dict[str, str]:
    """Each square that can be played, numbered from 1, with the board that results."""
    free = [] if winners(board) else [n for n, sign in enumerate(board) if sign == EMPTY]
    return {digits[n + 1]: board[:n] + player(board) + board[n + 1 :] for n in free}


@cache
def tree_size(board: str) -> int:
    """How many positions minimax would visit."""
    return 1 + sum(map(tree_size, moves(board).values()))


class TicTacToe:
    def children(self, state: str) -> list[str]:
        return list(moves(state).values())

    def value(self, state: str) -> int:
        return ("X" in winners(state)) - ("O" in winners(state))


@dataclass(frozen=True)
class BoardFigure:
    board: str
    results: dict[str, str]  # of playing each free square
    type: str = "tic-tac-toe"

    def draw(self) -> Drawing:
        shapes: list[Shape] = []
        rows = [("Square", "Holds", "Playing it")]
        for place, (square, sign) in enumerate(zip(digits[1:], self.board, strict=True)):
            x, y = CELL * (place % 3 + 0.5), CELL * (place // 3 + 0.5)
            result = self.results.get(square, "")
            shapes += (
                Box((x, y), CELL - 6, CELL - 6, 6, "node", square),
                Label((x - 30, y - 28), square, 11, "cost", square),
                Label((x, y), result, 16, "tag", square)
                if sign == EMPTY
                else Label((x, y), sign, 52, "node", square),
            )
            rows.append((square, "nothing" if sign == EMPTY else sign, result))
        legend = f"In a free square: how {player(self.board)} fares there, if both then play best."
        return Drawing(
            3 * CELL,
            3 * CELL,
            tuple(shapes),
            "A tic-tac-toe board, with its squares numbered row by row.",
            legend if self.results else "",
            tuple(rows),
        )
