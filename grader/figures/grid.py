"""Sliding-tile boards, side by side."""

from dataclasses import dataclass
from typing import Literal

from grader.figures.drawing import Box, Drawing, Label, Shape

CELL, GAP, CAPTION, MARGIN = 56, 48, 34, 4


@dataclass(frozen=True)
class Board:
    title: str
    rows: tuple[tuple[str, ...], ...]  # "" is the blank


@dataclass(frozen=True)
class GridFigure:
    boards: tuple[Board, ...]
    type: Literal["grid"] = "grid"

    def draw(self) -> Drawing:
        """A tile's ref is its text, on every board."""
        shapes: list[Shape] = []
        left = MARGIN
        for board in self.boards:
            width = CELL * len(board.rows[0])
            shapes.append(Label((left + width / 2, CAPTION / 2), board.title, 18, "caption"))
            for y, row in enumerate(board.rows):
                for x, tile in enumerate(row):
                    at = left + CELL * (x + 0.5), CAPTION + CELL * (y + 0.5)
                    shapes.append(Box(at, CELL - 4, CELL - 4, 6, "tile" if tile else "blank", tile))
                    if tile:
                        shapes.append(Label(at, tile, 24, "tile", tile))
            left += width + GAP
        rows = range(len(self.boards[0].rows))
        table = [("Row", *(board.title for board in self.boards))] + [
            (str(y + 1), *(", ".join(t or "blank" for t in b.rows[y]) for b in self.boards))
            for y in rows
        ]
        return Drawing(
            left - GAP + MARGIN,
            CAPTION + CELL * len(rows) + MARGIN,
            tuple(shapes),
            f"Boards of sliding tiles: {', '.join(board.title for board in self.boards)}.",
            "The dashed square is the blank.",
            tuple(table),
        )
