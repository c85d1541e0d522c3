"""The rows of a trace: reading them as typed, and writing a frontier."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.checks.case import dashed
from grader.fields import TraceField
from grader.numbers import show
from grader.reading import Frontier, Written, read_frontier, read_rows, read_take
from grader.solver.search import Entry


class Row(NamedTuple):
    number: int
    take_text: str
    frontier_text: str
    take: Written | None
    frontier: Frontier
    is_last: bool


def read_trace(answer: object, trace: TraceField) -> list[Row]:
    return list(each_row(answer, trace))


def each_row(answer: object, trace: TraceField) -> Iterator[Row]:
    rows = read_rows(answer)
    for place, (number, take, frontier) in enumerate(rows):
        read = read_take(take, trace), read_frontier(frontier, trace)
        row = Row(number, take, frontier, *read, is_last=place == len(rows) - 1)
        # Many people begin with a row that only shows the start on the frontier.
        if place or row.take or [e.path for e in row.frontier.entries] != [(trace.start,)]:
            yield row


def written_frontier(entries: Iterable[Entry]) -> str:
    return ", ".join([f"{dashed(entry.path)} {show(entry.value)}" for entry in entries]) or "empty"
