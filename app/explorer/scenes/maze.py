"""What four searches expand in the same maze."""

from fractions import Fraction
from random import Random

from app.explorer.limits import at_most
from app.explorer.scene import Lane, Scene, Settings, counted
from generators.algorithm_facts import NAMES
from generators.tracing import value_name
from generators.wording import REPEATS, listed
from grader.content import Frame, Replay
from grader.figures import MazeFigure
from grader.numbers import Number, exact, show
from grader.solver.grids import Maze, cell_name
from grader.solver.heuristics import true_costs
from grader.solver.jobs.values import InputError, cited
from grader.solver.rules import Algorithm

ALGORITHMS: tuple[Algorithm, ...] = ("bfs", "greedy", "astar", "weighted-astar")
MAX_COLUMNS, MAX_ROWS = 26, 16
WIDTH, HEIGHT, WALLS = 15, 9, 0.27
OPEN = ["." * WIDTH] * 4 + [".S" + "." * (WIDTH - 4) + "G."] + ["." * WIDTH] * 4
TRAP = """\
...............
....#########..
............#..
..#########.#..
.S..........#G.
..###########..
...............
...............
..............."""


def example(settings: Settings) -> str:
    rng, text = Random(settings["seed"]), "\n".join(OPEN)
    if settings["example"] != "random":
        return TRAP if settings["example"] == "trap" else text
    while True:
        walled = "".join("#" if c == "." and rng.random() < WALLS else c for c in text)
        maze = _read(walled)
        if maze.manhattan(maze.start) + 4 < true_costs(maze.problem)[maze.start] < len(text):
            return walled


def scene(text: str, settings: Settings) -> Scene:
    maze, weight = _read(text), exact(round(Fraction(settings["weight"]), 2))
    lanes = (_lane(maze, a, weight) for a in ALGORITHMS if settings["shown"] in ("all", a))
    return Scene(tuple(lanes), editing={"cells": list(maze.cells), "rows": _rows(text)})


def _rows(text: str) -> list[str]:
    return "".join(c for c in text.upper() if c not in " \t").split()


def _read(text: str) -> Maze:
    rows = _rows(text)
    at_most(MAX_ROWS, len(rows), "rows")
    at_most(MAX_COLUMNS, len(rows[0]), "columns")
    found: dict[str, list[str]] = {sign: [] for sign in "#.SG"}
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(f"row {y + 1} has {len(row)} cells, and row 1 has {len(rows[0])}")
        for x, sign in enumerate(row):
            if sign not in found:
                raise InputError(f"row {y + 1}: write #, a dot, S or G, not {cited(sign)}")
            found[sign].append(cell_name(x, y))
    if len(found["S"]) != 1 or len(found["G"]) != 1:
        raise InputError("a maze needs one S and one G")
    return Maze(len(rows[0]), len(rows), tuple(found["#"]), found["S"][0], found["G"][0])


def _lane(maze: Maze, algorithm: Algorithm, weight: Number) -> Lane:
    search = maze.search(algorithm, weight)
    name, frames = "depth" if algorithm == "bfs" else value_name(search), []
    for step in search.steps():
        cell, added = step.taken.node, [entry.node for entry in step.added]
        result = f"add {listed(added)}" if added else "nothing new is beside it"
        frames.append(
            Frame(
                f"Take {cell} at {name} = {show(step.taken.value)}: "
                f"{'the goal' if search.solution else result}.",
                path=step.taken.path if search.solution else (cell,),
                open=tuple(entry.node for entry in search.frontier),
                done=() if search.solution else (cell,),
            )
        )
    found = f"A path of {counted(int(goal.g), 'move')}" if (goal := search.solution) else "No path"
    return Lane(
        NAMES[algorithm] + (f", weight {show(weight)}" if algorithm == "weighted-astar" else ""),
        f"{found}, after {counted(len(search.expanded), 'expansion')}.",
        MazeFigure(maze),
        Replay((), tuple(frames), (("path", "taken"), ("open", "frontier"), ("done", "expanded"))),
        (
            f"Each move costs 1, and h is the Manhattan distance. Moves are tried in the order "
            f"{listed(maze.order)}, and a tie goes to the oldest entry.",
            REPEATS[search.rules.repeats],
        ),
        adds_up=True,
    )
