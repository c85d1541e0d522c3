"""What a trace is worth, and which method explains it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Literal

from grader.checks.case import Case
from grader.checks.trace_rows import Row, RowFollower, read_trace, written_frontier
from grader.checks.wrong_searches import METHODS, Method
from grader.marks import Note, PartMark
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Entry, Search


@dataclass(frozen=True)
class TraceCheck:
    """Each row of the right trace is worth an equal share, and a mistake costs half a row."""

    algorithm: Algorithm
    rules: Rules
    type: Literal["trace"] = "trace"

    def mark(self, case: Case) -> PartMark:
        rows, length = read_trace(case.answer, case.field), len(case.key)
        follower = self._follower(case)
        mistakes = list(follower.mistakes(rows))
        case.goals_taken[case.part] = follower.own.solution or follower.own.generated_goal
        notes = [replace(note, lost=note.lost / length) for note in mistakes]
        if unwritten := self._unwritten(follower, length, len(mistakes)):
            notes.append(replace(unwritten, lost=unwritten.lost / length))

        method = self._explain(case, rows, len(mistakes)) if mistakes and case.diagnose else None
        if method and method.elsewhere:
            notes.append(Note(f"This would be right in a course that {method.elsewhere}."))
        return PartMark.of(notes, (method.code,) if method and method.code else ())

    def _follower(self, case: Case, start: Callable[..., Search] = Search) -> RowFollower:
        search = partial(start, case.problem, self.algorithm, self.rules)
        return RowFollower(search, case.field.value_name)

    @staticmethod
    def _unwritten(follower: RowFollower, length: int, mistakes: int) -> Note | None:
        """The cost, in rows, of a trace that is unfinished or shorter than the right one."""
        missing = max(length - follower.rows_done, 0)
        if not follower.is_over:
            text = "The trace stops before the search does: there are entries left to take."
            return Note(text, Fraction(max(missing, 1)), hint="The search is not over yet.")
        # A slip can end a search early. That is forgiven once, and by half the second time.
        if follower.ended_soundly and (not mistakes or 2 * follower.rows_done >= length):
            rate = min(Fraction(max(mistakes - 1, 0), 2), Fraction(1))
        else:
            rate = Fraction(1)
        if not missing or not rate:
            return None
        text = f"Your trace ends early: it has {follower.rows_done} of the {length} rows."
        return Note(text, missing * rate)

    def _explain(self, case: Case, rows: list[Row], mistakes: int) -> Method | None:
        """The method under which the trace is right, or has one slip in place of many."""
        allowed = 1 if mistakes >= 4 else 0
        fits = []
        for method in METHODS:
            if method.applies(self.algorithm, self.rules):
                follower = self._follower(case, method.start)
                slips = len(list(islice(follower.mistakes(rows), allowed + 1)))
                if slips == 0:
                    return method
                if slips <= allowed:
                    fits.append(replace(method, elsewhere=""))
        return fits[0] if len({method.code for method in fits}) == 1 else None


def trace_of(search: Search, limit: int | None = None) -> list[dict[str, str]]:
    """Run a search and write its trace as a student would."""
    return [
        {"take": "-".join(step.taken.path), "frontier": _after(search, search.frontier)}
        for step in search.steps(limit)
    ]


def _after(search: Search, frontier: Iterable[Entry]) -> str:
    return "" if search.solution else written_frontier(frontier)
