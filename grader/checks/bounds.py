"""The bounds of IDA*, each marked against the student's own previous one."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case
from grader.marks import Note, PartMark
from grader.numbers import INFINITY, Extended, show
from grader.reading import quoted, read_numbers, text_of


@dataclass(frozen=True)
class BoundsCheck:
    """Any bound between two true ones cuts off the same nodes, so the key gives its successor."""

    cut_offs_part: str  # where the student lists the f-values cut off in one pass
    cut_offs_pass: int  # that pass, counted from 1
    cut_offs: str  # the true list
    type: Literal["bounds"] = "bounds"

    def mark(self, case: Case) -> PartMark:
        return PartMark.of(self._notes(case))

    def _notes(self, case: Case) -> Iterator[Note]:
        true = read_numbers(case.key)[0]
        given, unreadable = read_numbers(case.text)
        each = Fraction(1, len(true))
        for piece in unreadable:
            yield Note(f"Could not read {quoted(piece)} as a bound.", each)
        excuses = len(unreadable)  # true bounds that may be absent, being paid for already

        # After a slip, the student may go on from the wrong bound or from the one that was due.
        previous: Extended = -INFINITY
        due = 0  # the index of the true bound that comes next
        for place, bound in enumerate(given, 1):
            skipped = sum(b < bound for b in true[due:])
            if bound in true and bound > previous and skipped <= excuses:
                excuses -= skipped
                previous, due = bound, true.index(bound) + 1
                continue
            if previous >= true[-1]:
                text = f"The pass with bound {show(previous)} finds the goal, so it is the last."
                yield Note(text, each, str(place), show(bound))
                continue
            if bound > previous and bound == self._own_least_cut_off(case, place):
                text = f"{show(bound)} follows from your cut-offs, so it costs nothing more."
                yield Note(text, place=str(place))
            else:
                # A bound that the next does not exceed was only miswritten, and skipped nothing.
                miswritten = place < len(given) and given[place] <= bound
                right = next(b for b in true if b > previous)
                lost = each * (1 if miswritten else max(1, skipped))
                yield Note(_reason(previous, right), lost, str(place), show(bound), show(right))
                if miswritten:
                    due += 1
                    continue
            due = max(due + 1, sum(b <= bound for b in true))
            previous = max(previous, bound)

        if missing := true[due:][excuses:]:
            text = "The search needs more passes than you list before it reaches the goal."
            yield Note(text, each * len(missing), yours=case.text, right=case.key)

    def _own_least_cut_off(self, case: Case, place: int) -> Extended | None:
        """The bound that the student's cut-offs call for here, if those are mostly right."""
        own = set(read_numbers(text_of(case.answers.get(self.cut_offs_part)))[0])
        true = set(read_numbers(self.cut_offs)[0])
        mostly_right = 2 * len(own & true) >= max(len(own), len(true))
        return min(own) if place == self.cut_offs_pass + 1 and mostly_right else None


def _reason(previous: Extended, right: Extended) -> str:
    if previous == -INFINITY:
        return f"The first bound is f of the start, {show(right)}."
    return f"After a pass with bound {show(previous)}, the least f cut off is {show(right)}."
