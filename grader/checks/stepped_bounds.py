"""The bounds of IDA* with a least step, each marked against the student's own previous one."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case
from grader.edits import edit_distance
from grader.marks import Note, PartMark
from grader.numbers import INFINITY, Extended, Number, show
from grader.reading import quoted, read_numbers

FEWEST_BOUNDS = 3  # a shorter list shows too little for a missing pass to be put down to a slip


@dataclass(frozen=True)
class SteppedBoundsCheck:
    delta: Number
    # The bounds of plain IDA*. Under any bound, the least f cut off is the next of these.
    plain: tuple[Number, ...]
    type: Literal["stepped-bounds"] = "stepped-bounds"

    def mark(self, case: Case) -> PartMark:
        return PartMark.of(self._notes(case))

    def _notes(self, case: Case) -> Iterator[Note]:
        true, (given, unreadable) = read_numbers(case.key)[0], read_numbers(case.text)
        each, mistakes = Fraction(1, len(true)), 0
        for piece in unreadable:
            yield Note(f"Could not read {quoted(piece)} as a bound.", each)
        previous: Extended = -INFINITY
        reached = 0  # how many of the true bounds lie behind
        own: list[Extended] = []  # the bounds, less those that only carry a slip on
        jumps = False  # to a true bound that does not follow from the one before
        for place, bound in enumerate(given, 1):
            due, why = self._after(previous)
            if bound in true[reached:]:
                reached = true.index(bound) + 1
                jumps |= bound != due
                own.append(bound)
            elif bound == due:
                text = f"{show(bound)} follows from your bound before it, so it costs nothing more."
                yield Note(text, place=str(place))
            else:
                mistakes += 1
                own.append(bound)
                yield Note(why, each, str(place), show(bound), "" if due is None else show(due))
            previous = bound

        short = len(true) - len(given) - len(unreadable)
        # An extra bound in one place does not make up for one that is missing in another.
        accounted_for = mistakes + len(unreadable) + len(given) - len(own)
        missing = max(short, edit_distance(own, true) - accounted_for)
        ends = previous >= self.plain[-1] and not jumps
        # One slip can save a pass. Fewer bounds than that are never free.
        saved = ends and mistakes == short == missing == 1 and len(given) >= FEWEST_BOUNDS
        if missing > 0 and not saved:
            text = f"The search makes {len(true)} passes, and your list leaves out {missing}."
            yield Note(text, each * missing, yours=case.text, right=case.key)

    def _after(self, bound: Extended) -> tuple[Extended | None, str]:
        """The bound that comes next, if any does, and why."""
        if bound == -INFINITY:
            return self.plain[0], f"The first bound is f of the start, {show(self.plain[0])}."
        least = next((f for f in self.plain if f > bound), None)
        if least is None:
            return None, f"The pass with bound {show(bound)} finds the goal, so it is the last."
        due = max(least, bound + self.delta)
        return due, (
            f"With bound {show(bound)} the least f cut off is {show(least)}, so the next bound is "
            f"max({show(least)}, {show(bound)} + {show(self.delta)}) = {show(due)}."
        )
