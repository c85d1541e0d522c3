"""What a trace is worth, and which method explains it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Literal, NamedTuple

from grader.checks.case import Case
from grader.checks.traces import notes as say
from grader.checks.traces.bare_names import Readings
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
# Bare names are tried in other readings until this many entries have been read again.
MOST_REREAD = 2000


class _Marked(NamedTuple):
    follower: RowFollower
    mistakes: int
    notes: list[Note]  # with their costs in rows

    @property
    def lost(self) -> Fraction:
        return sum((note.lost for note in self.notes), Fraction(0))

    @property
    def goal(self) -> Entry | None:
        return self.follower.own.solution or self.follower.own.generated_goal


@dataclass(frozen=True)
class TraceCheck:
    """Each row of the right trace is worth an equal share, and a mistake costs half a row."""

    algorithm: Algorithm
    rules: Rules
    type: Literal["trace"] = "trace"

    def mark(self, case: Case) -> PartMark:
        rows, length = read_trace(case.answer, case.field), len(case.key)
        marked = self._towards_the_result(case, rows, self._kindest(case, rows))
        follower, mistakes, notes = marked
        case.goals_taken[case.part] = marked.goal
        notes = [replace(note, lost=note.lost / length) for note in notes]
        if not notes or not case.diagnose:
            return PartMark.of(notes)

        method = self._explain(case, rows, follower, mistakes)
        if method and method.elsewhere:
            notes.append(say.right_elsewhere(method.elsewhere))
        code = method.code if method else ""
        if not code and follower.revived:
            code = "revives-pruned"
        return PartMark.of(notes, (code,) if code else ())

    def loses(
        self, rows: Fraction, answer: object, field: TraceField, problem: Problem, length: int = 0
    ) -> bool:
        """Whether a trace surely loses this many rows. It is followed no further than it must be.

        Only mistakes count, unless the `length` of the right trace is given.
        """
        follower = RowFollower(self._search(problem), field.value_name, shows=False)
        # Another reading of a bare name might lose less.
        return self._loses(follower, each_row(answer, field), rows, length) and (
            not follower.names.doubts
        )

    def _search(self, problem: Problem) -> Search:
        return Search(problem, self.algorithm, self.rules)

    def _loses(
        self, follower: RowFollower, rows: Iterable[Row], limit: Fraction, length: int
    ) -> bool:
        mistakes = 0
        for note in follower.mistakes(rows):
            mistakes += 1
            if note.lost and (limit := limit - note.lost) <= 0:
                return True
        unwritten = self._unwritten(follower, length, mistakes) if length else None
        return unwritten is not None and unwritten.lost >= limit

    def _kindest(self, case: Case, rows: list[Row]) -> _Marked:
        """Where a bare name could stand for several paths, the reading that loses least."""
        best, tried = self._marked(case, rows, {}), list[Readings]()
        most_tries = _most_tries(rows)
        while best.lost and len(tried) < most_tries:
            names = best.follower.names
            if not (doubt := next((doubt for doubt in names.doubts if doubt not in tried), None)):
                break
            tried.append(doubt)
            search, readings = self._search(case.problem), names.readings | doubt
            trial = RowFollower(search, case.field.value_name, shows=False, readings=readings)
            if not self._loses(trial, rows, best.lost, len(case.key)):
                best = self._marked(case, rows, readings)
        return best

    def _towards_the_result(self, case: Case, rows: list[Row], best: _Marked) -> _Marked:
        """Of readings that lose as little, the one that ends with the student's own path."""
        if not best.follower.names.doubts or "path" not in case.fields:
            return best
        result, tried, most_tries = case.path("path"), list[Readings](), _most_tries(rows)
        beginnings = {result[:length] for length in range(len(result) + 1)}
        while best.goal and best.goal.path != result and len(tried) < most_tries:
            names = best.follower.names
            leads = (doubt for doubt in names.doubts if beginnings.issuperset(doubt.values()))
            if not (lead := next((lead for lead in leads if lead not in tried), None)):
                break
            tried.append(lead)
            other = self._marked(case, rows, names.readings | lead)
            if other.lost <= best.lost:
                best = other
        return best

    def _marked(self, case: Case, rows: list[Row], readings: Readings) -> _Marked:
        follower = RowFollower(self._search(case.problem), case.field.value_name, readings=readings)
        notes = list(follower.mistakes(rows))
        mistakes = len(notes)
        if unwritten := self._unwritten(follower, len(case.key), mistakes):
            if mistakes == 1 and follower.is_over:
                unwritten = say.cuts_short(notes.pop(), unwritten.lost)
            notes.append(unwritten)
        return _Marked(follower, mistakes, notes)

    @staticmethod
    def _unwritten(follower: RowFollower, length: int, mistakes: int) -> Note | None:
        """The cost, in rows, of a trace that is unfinished or shorter than the right one."""
        missing = max(length - follower.rows_done, 0)
        if not follower.is_over:
            return say.unfinished(Fraction(max(missing, 1)))
        # Slips can end a search early. That is forgiven for one slip in every two rows, but to
        # take entries out of turn again and again is to skip the work.
        far_enough = follower.rows_done >= max(FEWEST_ROWS, length / 2)
        if not follower.ended_soundly or (mistakes and not far_enough):
            rate = Fraction(1)
        elif 2 * mistakes <= follower.rows_done and follower.wrong_takes <= 1:
            rate = Fraction(0)
        else:
            rate = min(Fraction(mistakes - 1, 2), Fraction(1))
        if not missing or not rate:
            return None
        return say.ends_early(follower.rows_done, length, missing * rate)

    def _explain(
        self, case: Case, rows: list[Row], marked: RowFollower, mistakes: int
    ) -> Method | None:
        """The method under which the trace is right, or has one slip in place of many."""
        allowed = 1 if mistakes >= 4 else 0
        evidence = mistakes + (not marked.ended_soundly)
        is_miscounted = not allowed and marked.has_a_wrong_value
        fits = []
        for method in METHODS:
            if not method.applies(self.algorithm, self.rules):
                continue
            if method.code == "misses-cheaper-path" and 0 < mistakes == marked.repeats_left_out:
                continue  # only dearer paths were missed
            if evidence < method.evidence and marked.is_over:
                continue  # it would not be named even if it fitted
            if is_miscounted and method.solver.value is Search.value:
                continue  # its values are the true ones, so a wrong value is a slip under it too
            search = method.start(case.problem, self.algorithm, self.rules)
            follower = RowFollower(search, case.field.value_name, shows=False)
            slips = len(list(islice(follower.mistakes(rows), allowed + 1)))
            # A trace that only seems unfinished is explained by a method that ends just there.
            ends_there = not slips and follower.is_over and not marked.is_over
            if slips == 0 and (evidence >= method.evidence or ends_there):
                return method
            if 0 < slips <= allowed:
                fits.append(replace(method, elsewhere=""))
        return fits[0] if len({method.code for method in fits}) == 1 else None


def _most_tries(rows: list[Row]) -> int:
    return MOST_REREAD // (1 + sum(1 + len(row.frontier.entries) for row in rows))


def trace_of(search: Search, limit: int | None = None) -> list[dict[str, str]]:
    """Run a search and write its trace as a student would."""
    return [
        {"take": "-".join(step.taken.path), "frontier": _after(search, search.frontier)}
        for step in search.steps(limit, brief=True)
    ]


def _after(search: Search, frontier: Iterable[Entry]) -> str:
    return "" if search.solution else written_frontier(frontier)
