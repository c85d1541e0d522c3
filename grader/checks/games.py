"""Marking values that are passed up or down a game tree, and the moves that follow from them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case
from grader.checks.follow import FollowRule
from grader.checks.keyed import TableCheck
from grader.fields import Answer
from grader.marks import PartMark
from grader.numbers import INFINITY, Number


def excusing(direct: PartMark, cells: set[str]) -> PartMark:
    """The mark of a table in which these cells only pass on a wrong value."""
    remark = "This follows from your other values, so it costs nothing more."
    return PartMark.of(
        replace(note, text=remark, lost=Fraction(0)) if note.place in cells else note
        for note in direct.notes
    )


@dataclass(frozen=True)
class Source:
    """A cell holds the largest, or the least, of some other cells and some given numbers."""

    cells: tuple[str, ...]
    given: tuple[Number, ...] = ()
    largest: bool = True


@dataclass(frozen=True)
class PassedOnCheck:
    """A table in which a wrong value costs once, however far it is then passed on."""

    reasons: dict[str, str]  # for every cell
    sources: dict[str, Source] = field(default_factory=dict)
    type: Literal["passed-on"] = "passed-on"

    def mark(self, case: Case) -> PartMark:
        direct = TableCheck(self.reasons).mark(case)
        wrong, first = {note.place for note in direct.notes}, self.reasons.keys() - self.sources
        # Passing junk on takes no work, so half of the cells that start a chain must be right.
        if 2 * len(first & wrong) > len(first):
            return direct
        return excusing(direct, {cell for cell in wrong if self._follows(cell, case)})

    def _follows(self, cell: str, case: Case) -> bool:
        own, source = case.numbers(case.part), self.sources.get(cell)
        if source is None or not own.keys() >= {cell, *source.cells}:
            return False
        pick = max if source.largest else min
        wanted = pick([*source.given, *(own[other] for other in source.cells)])
        return own[cell] == wanted and abs(wanted) != INFINITY


@dataclass(frozen=True)
class BestCell(FollowRule):
    """The option whose cell is the largest, or the least, in the student's own table."""

    largest: bool = True
    type: Literal["best-cell"] = "best-cell"

    def answers(self, case: Case) -> Iterator[Answer]:
        own, options = case.numbers(self.sources[0]), [option.id for option in case.field.options]
        if own.keys() >= set(options):
            best = (max if self.largest else min)(own[option] for option in options)
            yield from (option for option in options if own[option] == best)
