"""Heuristics and weights compared on the same seeded 8-puzzles.

A call works for a moment and shows what it has. The next goes on from the cached results.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean
from time import process_time
from typing import NamedTuple

from app.explorer.bars import LogBars
from app.explorer.boards import GOALS, scrambled
from app.explorer.scene import Scene, Settings
from app.layout.limits import at_most
from grader.content import Table, Text
from grader.numbers import Number, show
from grader.solver.jobs.values import read_amount
from grader.solver.puzzles import Puzzle, PuzzleSearch, TileHeuristic
from grader.solver.rules import Algorithm, Rules, Ties
from grader.solver.tiles import Tiles

GOAL = GOALS["first"]
MAX_EXPANSIONS, MAX_WEIGHTS = 60_000, 4


class Method(NamedTuple):
    name: str
    heuristic: TileHeuristic = "manhattan"
    algorithm: Algorithm = "astar"
    weight: Number = 1


class Run(NamedTuple):
    expanded: int
    moves: int | None  # None if it was stopped


def scene(settings: Settings, seconds: float) -> Scene:
    depth, count = settings["depth"], settings["count"]
    results, done = _results(list(_methods(settings["weights"])), settings, seconds)
    progress = f"{count} puzzles" if done == count else f"{done} of {count} puzzles so far"
    rows, bars = [], []
    for method, runs in results.items():
        mean = fmean(run.expanded for run in runs) if runs else 0
        if runs and runs[-1].moves is None:
            mean, cells = MAX_EXPANSIONS, [f"stopped at {MAX_EXPANSIONS:,}", "–", "–"]
        elif runs:
            ratio = fmean(run.moves or 0 for run in runs) / depth
            cells = [f"{mean:,.0f}", f"{branching_factor(mean, depth):.2f}", f"{ratio:.2f}"]
        else:
            cells = ["…"] * 3
        rows.append((method.name, *cells))
        bars.append((method.name, mean, cells[0]))
    notes = (
        Text(f"Means over {progress}, each {depth} moves from the goal."),
        LogBars(tuple(bars), "Nodes expanded"),
        Table(("Search", "Nodes expanded", "Branching factor b*", "Cost ratio"), tuple(rows)),
        Text(
            f"b* solves N = b* + b*² + … + b*ᵈ for the mean N of nodes expanded and d = {depth}. "
            "The cost ratio is the length of the solution found over the shortest. Weighted A* "
            "and greedy search use Manhattan distance, and expand no board twice."
        ),
    )
    return Scene(notes=notes, is_unfinished=done < count)


def branching_factor(nodes: float, depth: int) -> float:
    low, high = 1.0, 4.0  # no board has more moves
    while high - low > 1e-4:
        middle = (low + high) / 2
        is_low = sum(middle**level for level in range(1, depth + 1)) < nodes
        low, high = (middle, high) if is_low else (low, middle)
    return low


def _methods(weights: str) -> Iterator[Method]:
    words = re.findall(r"[^\s,;]+", weights)
    at_most(MAX_WEIGHTS, len(words), "weights")
    at_most(5, max(map(len, words), default=0), "characters in a weight")
    yield Method("A*, h = 0", "zero")
    yield Method("A*, misplaced tiles", "misplaced")
    yield Method("A*, Manhattan")
    for weight in sorted({read_amount(word, "a weight") for word in words}):
        yield Method(f"Weighted A*, {show(weight)}", "manhattan", "weighted-astar", weight)
    yield Method("Greedy", algorithm="greedy")


def _results(
    methods: list[Method], settings: Settings, seconds: float
) -> tuple[dict[Method, list[Run]], int]:
    """The runs so far, and the number of puzzles that every method has tried."""
    results: dict[Method, list[Run]] = {method: [] for method in methods}
    deadline = process_time() + seconds
    for number in range(settings["count"]):
        for method, runs in results.items():
            if process_time() >= deadline:
                return {method: runs[:number] for method, runs in results.items()}, number
            # A mean without its hardest puzzles would mislead, so a stopped method is out.
            if not runs or runs[-1].moves is not None:
                board = scrambled(GOAL, settings["depth"], settings["seed"], number)
                runs.append(_run(board, method, settings["ties"]))
    return results, settings["count"]


@lru_cache(maxsize=16_384)
def _run(board: Tiles, method: Method, ties: Ties) -> Run:
    rules = Rules(
        "reopen" if method.algorithm == "astar" else "closed", ties=ties, weight=method.weight
    )
    search = PuzzleSearch(Puzzle(board, GOAL, method.heuristic), method.algorithm, rules)
    found = search.run(MAX_EXPANSIONS).solution
    return Run(len(search.expanded), len(found.path) - 1 if found else None)
