"""A maze, with letters over its columns and numbers beside its rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.figures.drawing import Box, Circle, Drawing, Label, Point, Shape, Style
from grader.solver.grids import Maze, column_name

CELL, GAP, HEADING = 48, 4, 28


@dataclass(frozen=True)
class MazeFigure:
    """Every cell's ref is its name, a wall's too, so a replay can shade it and a page edit it."""

    maze: Maze
    shaded: tuple[str, ...] = ()  # cells that are shaded without a replay, as on paper
    notes: tuple[tuple[str, str], ...] = ()  # a cell, and up to three characters to write in it
    legend: str = ""  # what the shading and the notes mean
    type: Literal["maze"] = "maze"

    def draw(self) -> Drawing:
        maze, shaded, notes = self.maze, set(self.shaded), dict(self.notes)
        columns, rows = [column_name(x) for x in range(maze.width)], range(1, maze.height + 1)
        edge = HEADING / 2
        shapes = (
            *(Label((_middle(x), edge), name, 17, "caption") for x, name in enumerate(columns)),
            *(Label((edge, _middle(row - 1)), str(row), 17, "caption") for row in rows),
            *(s for cell in maze.cells for s in self._cell(cell, cell in shaded, notes.get(cell))),
        )
        words = {cell: self._in_words(cell, cell in shaded, notes.get(cell)) for cell in maze.cells}
        return Drawing(
            HEADING + CELL * maze.width,
            HEADING + CELL * maze.height,
            shapes,
            f"A maze of {maze.width} columns and {maze.height} rows, "
            f"with the start at {maze.start} and the goal at {maze.goal}.",
            f"Inner square: start. Double ring: goal. Solid cell: wall. {self.legend}".strip(),
            (("Row", *columns), *((str(y), *(words[f"{x}{y}"] for x in columns)) for y in rows)),
        )

    def _cell(self, cell: str, shaded: bool, note: str | None) -> Iterator[Shape]:
        x, y = self.maze.cells[cell]
        at: Point = _middle(x), _middle(y)
        style: Style = "wall" if cell not in self.maze.free else "tile" if shaded else "node"
        yield Box(at, CELL - GAP, CELL - GAP, 3, style, cell)
        if cell == self.maze.start:
            yield Box(at, 34, 34, 5, "start", cell)
            yield Label(at, note or "S", 17, "start", cell)
        elif cell == self.maze.goal:
            yield from (Circle(at, radius, "goal", cell) for radius in (19.5, 16.5))
            yield Label(at, note or "G", 17, "goal", cell)
        elif note:
            yield Label(at, note, 17, "cost", cell)

    def _in_words(self, cell: str, shaded: bool, note: str | None) -> str:
        maze = self.maze
        what = {maze.goal: "goal", maze.start: "start"}.get(cell, "free")
        facts = (what if cell in maze.free else "wall", "shaded" * shaded, note)
        return ", ".join(filter(None, facts))


def _middle(place: int) -> float:
    return HEADING + CELL * (place + 0.5)
