"""Breadth-first and depth-first search, each with the wrong entry first."""

from typing import Any

from grader.numbers import Number
from grader.solver.problem import Path
from grader.solver.search import Search


class DeepestFirst(Search):
    def rank(self, path: Path, g: Number, value: Number) -> Any:
        return -len(path)


class ShallowestFirst(Search):
    def rank(self, path: Path, g: Number, value: Number) -> Any:
        return len(path)


class CheapestChildFirst(Search):
    def rank(self, path: Path, g: Number, value: Number) -> Any:
        return -len(path), g
