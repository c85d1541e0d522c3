"""Checks that mark by a property of the graph, so that every right answer is right."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case, dashed
from grader.marks import FULL, Note, PartMark
from grader.numbers import INFINITY, Extended, Number, show
from grader.reading import quoted, read_cells, read_number
from grader.solver.heuristics import violations
from grader.solver.problem import Arc, Heuristic, Problem


@dataclass(frozen=True)
class CheaperPathCheck:
    """Any path from the start to a goal that costs less than the one that a search returned."""

    than: Number
    returned: str  # the part where the student gave that path
    type: Literal["cheaper-path"] = "cheaper-path"

    def mark(self, case: Case) -> PartMark:
        path, problem = case.path(case.part), case.problem
        own, than = case.path(self.returned), self.than
        # A path that earned something follows from the trace, so it may be the one to beat.
        if case.scores[self.returned] and not problem.missing_arc(own):
            than = max(than, problem.cost(own))
        if gap := problem.missing_arc(path):
            fault = f"There is no edge from {gap[0]} to {gap[1]}."
        elif not path or path[-1] not in problem.goals:
            fault = "The path must end at a goal."
        elif (cost := problem.cost(path)) >= than:
            fault = f"{dashed(path)} costs {show(cost)}, which is not less than {show(than)}."
        else:
            return FULL
        return PartMark.zero(fault, case.text, case.key)


@dataclass(frozen=True)
class TrueCostsCheck:
    """h* for each node. A value that follows from the student's own wrong neighbour is right."""

    reasons: dict[str, str]
    type: Literal["true-costs"] = "true-costs"

    def mark(self, case: Case) -> PartMark:
        return PartMark.of(self._notes(case))

    def _notes(self, case: Case) -> Iterator[Note]:
        problem, typed = case.problem, read_cells(case.answer, case.field)
        given = case.numbers(case.part)
        true = {node: read_number(text) or 0 for node, text in case.key.items()}
        # The 0 at a goal is too easy to earn anything, but anything else there is a mistake.
        share = Fraction(1, len(typed) - len(problem.goals))
        for node, text in typed.items():
            if given.get(node) == true[node] or (node in problem.goals and not text):
                continue
            if self._follows(problem, node, true | given) and node in given:
                remark = f"h*({node}) follows from your other values, so it costs nothing more."
                yield Note(remark, place=node, yours=text, right=case.key[node])
            else:
                yield Note(self.reasons[node], share, node, text, case.key[node])

    @staticmethod
    def _follows(problem: Problem, node: str, own: dict[str, Extended]) -> bool:
        ways = [cost + own[to] for to, cost in problem.successors[node].items()]
        is_finite = -INFINITY < own[node] < INFINITY
        return node not in problem.goals and is_finite and own[node] == min(ways, default=INFINITY)


@dataclass(frozen=True)
class RepairCheck:
    """A consistent heuristic that meets the stated goal. The key is one that does."""

    goal: Literal["least-raise", "fewest-changes"]
    type: Literal["repair"] = "repair"

    def mark(self, case: Case) -> PartMark:
        problem = case.problem
        h, invalid = self._read(case)
        if h == problem.h:
            notes = [Note("The heuristic is unchanged, so it is still inconsistent.", Fraction(1))]
            return PartMark.of(notes + [Note(text, place=node) for node, text in invalid.items()])

        best = {node: read_number(text) or 0 for node, text in case.key.items()}
        closeness, shortfall = self._closeness(problem, h, best)
        before, after = set(violations(problem, problem.h)), violations(problem, h)
        faults = [Note(text, place=node) for node, text in invalid.items()]
        faults += [_broken_arc(problem, h, a, b, new=(a, b) not in before) for a, b in after]
        if not faults:
            if not shortfall:
                return FULL
            score = Fraction(1, 10) + closeness / 2
            return PartMark.of([Note(f"Your heuristic is consistent, but {shortfall}", 1 - score)])

        mended = len(before.difference(after))
        # One bad cell in an otherwise perfect repair is a slip, not a failed repair.
        slip = not after and not shortfall
        score = (
            1 - Fraction(len(faults), len(h))
            if slip
            else closeness / 2 * mended / (mended + len(faults))
        )
        each = (1 - score) / len(faults)
        hasty = before.isdisjoint(after) and self._is_hasty(problem, h, before, after)
        codes = ("repair-breaks-other-arc",) * hasty
        return PartMark.of((Note(f.text, each, f.place) for f in faults), codes)

    @staticmethod
    def _is_hasty(problem: Problem, h: Heuristic, before: set[Arc], after: list[Arc]) -> bool:
        """Whether the edits looked only at the arcs that were broken, and so broke others."""
        edited = {node for node in h if h[node] != problem.h[node]}
        if not after or not edited <= {node for arc in before for node in arc}:
            return False
        # To be off by one is anyone's slip, unless each edit is just what a broken arc asks for.
        old, cost = problem.h, problem.successors
        asked = {(b, old[a] - cost[a][b]) for a, b in before}
        asked |= {(a, old[b] + cost[a][b]) for a, b in before}
        by_more = any(h[a] > cost[a][b] + h[b] + 1 for a, b in after)
        return by_more or all((node, h[node]) in asked for node in edited)

    @staticmethod
    def _read(case: Case) -> tuple[Heuristic, dict[str, str]]:
        """The repaired h, and what is wrong with each cell that had to keep its old value."""
        h, invalid = dict(case.problem.h), {}
        for node, text in read_cells(case.answer, case.field).items():
            value = read_number(text) if text else h[node]
            if value is None or isinstance(value, float):
                invalid[node] = f"h({node}) must be a finite number, not {quoted(text)}."
            elif value < 0:
                invalid[node] = f"h({node}) = {show(value)}, but a heuristic is never negative."
            elif value and node in case.problem.goals:
                invalid[node] = f"h({node}) = {show(value)}, but h must stay 0 at a goal."
            else:
                h[node] = value
        return h, invalid

    def _closeness(
        self, problem: Problem, h: Heuristic, best: dict[str, Extended]
    ) -> tuple[Fraction, str]:
        """How near h is to the goal, from 0 to 1, and in words how it falls short."""
        old, free = problem.h, [node for node in problem.nodes if node not in problem.goals]
        if self.goal == "fewest-changes":
            changed, needed = (sum(new[n] != old[n] for n in free) for new in (h, best))
            if changed <= needed:
                return Fraction(1), ""
            shortfall = f"it changes {changed} nodes, and changing {needed} is enough."
            return Fraction(len(free) - changed, len(free) - needed), shortfall
        lowered = [node for node in free if h[node] < old[node]]
        too_high = [node for node in free if h[node] > best[node]]
        faults = [f"it lowers h({node}), and only raising is allowed" for node in lowered[:1]]
        faults += [f"h({node}) need only be {show(best[node])}" for node in too_high]
        closeness = Fraction(2 * sum(h[n] == best[n] for n in free) + len(too_high), 2 * len(free))
        return closeness, "; ".join(faults) + "." if faults else ""


def _broken_arc(problem: Problem, h: Heuristic, a: str, b: str, new: bool) -> Note:
    cost = problem.successors[a][b]
    opening = f"Your change breaks {a} → {b}" if new else f"{a} → {b} is still broken"
    return Note(f"{opening}: h({a}) = {show(h[a])} > {show(cost)} + {show(h[b])}.", place=b)
