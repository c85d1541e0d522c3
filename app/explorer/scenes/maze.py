"""What four searches expand in the same maze."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count
from random import Random

from app.explorer.scene import Lane, Scene, Settings, counted
from app.layout.limits import at_most
from generators.facts.algorithms import NAMES
from generators.sampling import first_good
from generators.wording import REPEATS, listed
from generators.workings.tracing import value_name
from grader.content import Frame, Replay
from grader.figures import MazeFigure
from grader.numbers import Number, exact, show
from grader.solver.grids import Maze, cell_name
from grader.solver.jobs.values import InputError, cited
from grader.solver.rules import Algorithm

ALGORITHMS: tuple[Algorithm, ...] = ("bfs", "greedy", "astar", "weighted-astar")
MAX_COLUMNS, MAX_ROWS = 26, 16
WALLS = 0.25  # the share of a generated maze
TRAP = """\
...............
..###########..
..#...#...###..
..#.#.#.#.###..
.S..#...#....G.
..###########..
...............
...............
..............."""
OPEN = TRAP.replace("#", ".")


def example(settings: Settings) -> str:
    return {"trap": TRAP, "open": OPEN}.get(settings["example"]) or _generated(settings["seed"])


@lru_cache(maxsize=64)
def _generated(seed: int) -> str:
    """A maze in which greedy search misses the shortest path."""
    rng = Random(seed)

    def wishes(walled: str) -> Iterator[bool]:
        maze = _read(walled)
        best = maze.search("astar").run().solution
        yield best is not None
        greedy = maze.search("greedy").run().solution
        yield bool(best and greedy and greedy.g > best.g)

    drawn = (
        "".join("#" if c == "." and rng.random() < WALLS else c for c in OPEN) for _ in count()
    )
    return first_good(drawn, wishes)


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
    found = counted(int(goal.g), "move") if (goal := search.solution) else "No path"
    return Lane(
        NAMES[algorithm] + (f", weight {show(weight)}" if algorithm == "weighted-astar" else ""),
        f"{found}, {counted(len(search.expanded), 'expansion')}.",
        MazeFigure(maze),
        Replay((), tuple(frames), (("path", "taken"), ("open", "frontier"), ("done", "expanded"))),
        (
            f"Each move costs 1, and h is the Manhattan distance. Moves are tried in the order "
            f"{listed(maze.order)}, and a tie goes to the oldest entry.",
            REPEATS[search.rules.repeats],
        ),
        adds_up=True,
    )
