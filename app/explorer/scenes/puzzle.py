"""An 8-puzzle, with both heuristics and the true distance along a shortest solution."""

import re
from dataclasses import replace

from app.explorer.boards import GOALS, scrambled, solved
from app.explorer.scene import Lane, Scene, Settings, counted
from grader.content import Frame, Replay
from grader.figures import GridFigure
from grader.figures.drawing import Drawing
from grader.figures.grid import Board
from grader.solver.jobs.values import InputError
from grader.solver.puzzles import board_of, name_of
from grader.solver.tiles import BLANK, Tiles, manhattan, misplaced

SCRAMBLE = 12
TEXTBOOK = 7, 2, 4, 5, 0, 6, 8, 3, 1


class BoardAndGoal(GridFigure):
    def draw(self) -> Drawing:
        """The goal's tiles have no refs, since they neither slide nor light up."""
        drawing = super().draw()
        half = len(drawing.shapes) // 2
        goal = (replace(shape, ref="") for shape in drawing.shapes[half:])
        return replace(drawing, shapes=(*drawing.shapes[:half], *goal))


def example(settings: Settings) -> str:
    goal = GOALS[settings["blank"]]
    boards = {"textbook": TEXTBOOK, "unsolvable": tuple({1: 2, 2: 1}.get(t, t) for t in goal)}
    return _written(boards.get(settings["example"]) or scrambled(goal, SCRAMBLE, settings["seed"]))


def scene(text: str, settings: Settings) -> Scene:
    digits = re.sub(r"[\s,;/|]", "", text).replace("_", "0")
    if sorted(digits) != list("012345678"):
        raise InputError("write each of the tiles 1 to 8 once, and 0 for the blank")
    start, goal = board_of(digits), GOALS[settings["blank"]]
    search = solved(start, goal)
    boards = search.boards
    frames = [_frame(board, goal, boards[n + 1 :]) for n, board in enumerate(boards)]
    outcome = (
        f"A shortest solution has {counted(len(boards) - 1, 'move')}. A* with Manhattan distance "
        f"finds it in {counted(len(search.expanded), 'expansion')}."
    )
    if not boards:
        outcome = "This board cannot reach the goal, so there is nothing to search."
        frames = [_frame(start, goal, [])]
    lane = Lane(
        "8-puzzle",
        outcome,
        BoardAndGoal((_board("Board", start), _board("Goal", goal))),
        Replay(
            ("Misplaced tiles", "Manhattan distance", "True distance"),
            tuple(frames),
            (("path", "slides next"), ("done", "misplaced")),
        ),
        ("Neither heuristic counts the blank.",),
    )
    return Scene((lane,), editing=[name_of(board) for board in boards or [start]])


def _frame(board: Tiles, goal: Tiles, ahead: list[Tiles]) -> Frame:
    tile: tuple[str, ...] = ()
    if ahead:
        tile = (str(ahead[0][board.index(BLANK)]),)
        text, distance = f"From {_written(board)}, slide tile {tile[0]}.", str(len(ahead))
    elif board == goal:
        text, distance = "This is the goal.", "0"
    else:
        text, distance = "No moves can swap just two tiles, so half of all boards are stuck.", "∞"
    astray = tuple(str(t) for t, home in zip(board, goal, strict=True) if t not in (home, BLANK))
    cells = str(misplaced(board, goal)), str(manhattan(board, goal)), distance
    return Frame(text, cells, tile, done=astray)


def _written(board: Tiles) -> str:
    return " ".join(re.findall("...", name_of(board)))


def _board(title: str, board: Tiles) -> Board:
    rows = _written(board).split()
    return Board(title, tuple(tuple(tile.strip("0") for tile in row) for row in rows))
