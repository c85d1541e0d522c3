"""What a check is given to mark."""

from fractions import Fraction
from typing import Any, NamedTuple

from grader.fields import Answers
from grader.numbers import Extended
from grader.reading import read_cells, read_ends_of_paths, read_number, read_path, text_of
from grader.solver.problem import Path, Problem
from grader.solver.search import Entry


class Case(NamedTuple):
    """One part's answer, with the rest of the task for follow-through."""

    part: str
    key: Any
    answers: Answers
    fields: dict[str, Any]  # part id → field; a check knows which kind of field it goes with
    scores: dict[str, Fraction]  # of the parts before this one
    graph: Problem | None
    diagnose: bool
    goals_taken: dict[str, Entry | None]  # where each trace ends, filled in as it is marked

    @property
    def answer(self) -> Any:
        return self.answers.get(self.part)

    @property
    def field(self) -> Any:
        return self.fields[self.part]

    @property
    def text(self) -> str:
        return text_of(self.answer)

    @property
    def problem(self) -> Problem:
        if self.graph is None:
            raise ValueError(f"part {self.part} is marked on a graph, but the question has none")
        return self.graph

    def number(self, part: str) -> Extended | None:
        return read_number(text_of(self.answers.get(part)))

    def numbers(self, part: str) -> dict[str, Extended]:
        """The readable cells of a table."""
        cells = read_cells(self.answers.get(part), self.fields[part])
        read = {cell: read_number(text) for cell, text in cells.items()}
        return {cell: value for cell, value in read.items() if value is not None}

    def path(self, part: str) -> Path:
        """A sequence of nodes, empty if unreadable. It may leave out the start."""
        text, start, form = text_of(self.answers.get(part)), self.problem.start, self.fields[part]
        path = read_path(text, form.names) or ()
        if getattr(form, "of", None) == "nodes":
            path = read_ends_of_paths(text, form.names, start) or path
        return (start, *path) if path and path[0] != start else path


def dashed(path: Path) -> str:
    return "-".join(path)
