"""What a trace is worth, and which method explains it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Literal

from grader.checks.case import Case
from grader.checks.traces import notes as say
from grader.checks.traces.follower import RowFollower
from grader.checks.traces.rows import Row, each_row, read_trace, written_frontier
from grader.checks.traces.wrong_searches import METHODS, Method
from grader.fields import TraceField
from grader.marks import Note, PartMark
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Entry, Search

# A shorter trace shows too little for its missing rows to be put down to a slip.
FEWEST_ROWS = 3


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
        notes = list(mistakes)
        if unwritten := self._unwritten(follower, length, len(mistakes)):
            if len(mistakes) == 1 and follower.is_over:
                unwritten = say.cuts_short(notes.pop(), unwritten.lost)
            notes.append(unwritten)
        notes = [replace(note, lost=note.lost / length) for note in notes]
        if not notes or not case.diagnose:
            return PartMark.of(notes)

        method = self._explain(case, rows, follower, len(mistakes))
        if method and method.elsewhere:
            notes.append(say.right_elsewhere(method.elsewhere))
        code = method.code if method else ""
        if not code and follower.revived:
            code = "revives-pruned"
        return PartMark.of(notes, (code,) if code else ())

    def loses(
        self, rows: Fraction, answer: object, field: TraceField, problem: Problem, length: int = 0
    ) -> bool:
        """Whether a trace loses this many rows. It is followed no further than it must be.

        Only mistakes count, unless the `length` of the right trace is given.
        """
        search = Search(problem, self.algorithm, self.rules)
        follower, mistakes = RowFollower(search, field.value_name, shows=False), 0
        for note in follower.mistakes(each_row(answer, field)):
            mistakes += 1
            if note.lost and (rows := rows - note.lost) <= 0:
                return True
        unwritten = self._unwritten(follower, length, mistakes) if length else None
        return unwritten is not None and unwritten.lost >= rows

    def _follower(self, case: Case, start: Callable[..., Search] = Search) -> RowFollower:
        search = start(case.problem, self.algorithm, self.rules)
        return RowFollower(search, case.field.value_name, shows=start is Search)

    @staticmethod
    def _unwritten(follower: RowFollower, length: int, mistakes: int) -> Note | None:
        """The cost, in rows, of a trace that is unfinished or shorter than the right one."""
        missing = max(length - follower.rows_done, 0)
        if not follower.is_over:
            return say.unfinished(Fraction(max(missing, 1)))
        # A slip can end a search early. That is forgiven once, and by half the second time.
        far_enough = follower.rows_done >= max(FEWEST_ROWS, length / 2)
        if follower.ended_soundly and (not mistakes or far_enough):
            rate = min(Fraction(max(mistakes - 1, 0), 2), Fraction(1))
        else:
            rate = Fraction(1)
        if not missing or not rate:
            return None
        return say.ends_early(follower.rows_done, length, missing * rate)

    def _explain(
        self, case: Case, rows: list[Row], marked: RowFollower, mistakes: int
    ) -> Method | None:
        """The method under which the trace is right, or has one slip in place of many."""
        allowed = 1 if mistakes >= 4 else 0
        evidence = mistakes + (not marked.ended_soundly)
        fits = []
        for method in METHODS:
            if not method.applies(self.algorithm, self.rules):
                continue
            if method.code == "misses-cheaper-path" and 0 < mistakes == marked.repeats_left_out:
                continue  # only dearer paths were missed
            follower = self._follower(case, method.start)
            slips = len(list(islice(follower.mistakes(rows), allowed + 1)))
            # A trace that only seems unfinished is explained by a method that ends just there.
            ends_there = not slips and follower.is_over and not marked.is_over
            if slips == 0 and (evidence >= method.evidence or ends_there):
                return method
            if 0 < slips <= allowed:
                fits.append(replace(method, elsewhere=""))
        return fits[0] if len({method.code for method in fits}) == 1 else None


def trace_of(search: Search, limit: int | None = None) -> list[dict[str, str]]:
    """Run a search and write its trace as a student would."""
    return [
        {"take": "-".join(step.taken.path), "frontier": _after(search, search.frontier)}
        for step in search.steps(limit, brief=True)
    ]


def _after(search: Search, frontier: Iterable[Entry]) -> str:
    return "" if search.solution else written_frontier(frontier)
