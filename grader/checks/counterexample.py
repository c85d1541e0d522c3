"""Counterexamples, marked by whether they refute their claim, and never against the key."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case, dashed
from grader.marks import FULL, Note, PartMark
from grader.numbers import Number, show
from grader.reading import describe, quoted, read_cells, read_number, read_option
from grader.solver.heuristics import overestimates, true_costs, violations
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Search

# A node's name stands for its h, and an arc's ref, such as "A-B", for its cost.
Filling = dict[str, Number]


def filled(problem: Problem, filling: Filling) -> Problem:
    edges = tuple((a, b, filling.get(f"{a}-{b}", cost)) for a, b, cost in problem.edges)
    return replace(problem, edges=edges, h={n: filling.get(n, h) for n, h in problem.h.items()})


@dataclass(frozen=True)
class Claim:
    """What is said to follow if h is admissible. `sum` adds the admissible `other` to h."""

    says: Literal["optimal", "consistent", "sum"]
    algorithm: Algorithm = "astar"  # the search that is said to be optimal, and its rules
    rules: Rules = field(default_factory=Rules)
    other: Heuristic = field(default_factory=dict)

    def broken_premise(self, problem: Problem) -> str:
        """Where a heuristic is not admissible, in words. Empty if all are."""
        true = true_costs(problem)
        names = ("h₁", "h₂") if self.other else ("h", "")
        for name, h in zip(names, (problem.h, self.other), strict=True):
            for node in overestimates(h, true):
                return (
                    f"{name}({node}) = {show(h[node])} is above h*({node}) = {show(true[node])}, "
                    f"so {name} is not admissible."
                )
        return ""

    def outcome(self, problem: Problem) -> tuple[bool, list[str], str]:
        """Whether the conclusion fails, the nodes, arcs or path that show it, and the working."""
        h, true = problem.h, true_costs(problem)
        if self.says == "consistent":
            arcs = violations(problem, h)
            tests = [
                f"h({a}) = {show(h[a])} > c({a}, {b}) + h({b}) = "
                f"{show(problem.successors[a][b])} + {show(h[b])}."
                for a, b in arcs
            ]
            return bool(arcs), [*map(dashed, arcs)], " ".join(tests) or "Every arc is consistent."
        if self.says == "sum":
            nodes = overestimates({node: h[node] + self.other[node] for node in h}, true)
            tests = [
                f"h₁({n}) + h₂({n}) = {show(h[n])} + {show(self.other[n])} "
                f"> h*({n}) = {show(true[n])}."
                for n in nodes
            ]
            return bool(nodes), nodes, " ".join(tests) or "h₁ + h₂ is nowhere above h*."
        search = Search(problem, self.algorithm, self.rules).run()
        goal, best = search.solution, true[problem.start]
        assert goal  # the graph is finite, has no cycle, and leads to a goal
        verdict = f"although a path of cost {show(best)} exists" if goal.g > best else "the least"
        text = (
            f"The search expands {', '.join(search.expanded)}, and returns {dashed(goal.path)} at "
            f"cost {show(goal.g)}, {verdict}."
        )
        return goal.g > best, [dashed(goal.path)], text

    def is_refuted_by(self, problem: Problem) -> bool:
        return not self.broken_premise(problem) and self.outcome(problem)[0]


def _is_allowed(cell: str, value: Number) -> bool:
    return value > 0 if "-" in cell else value >= 0


def _read(case: Case, part: str) -> tuple[Filling, dict[str, str]]:
    """The numbers of the student's table, and what is wrong with each other cell."""
    filling, faults, table = {}, {}, case.fields[part]
    for cell, text in zip(
        table.cells, read_cells(case.answers.get(part), table).values(), strict=True
    ):
        value = read_number(text)
        if value is None or isinstance(value, float):
            faults[cell.id] = (
                f"{cell.label} needs a finite number{f', not {quoted(text)}' * bool(text)}."
            )
        elif not _is_allowed(cell.id, value):
            faults[cell.id] = (
                f"{cell.label} = {show(value)}, but a cost is above 0, and h is never negative."
            )
        else:
            filling[cell.id] = value
    return filling, faults


@dataclass(frozen=True)
class CounterexampleCheck:
    """Any numbers that meet the claim's condition and make its conclusion fail."""

    claim: Claim
    type: Literal["counterexample"] = "counterexample"

    def mark(self, case: Case) -> PartMark:
        filling, faults = _read(case, case.part)
        if faults:
            return self._incomplete(case, filling, faults)
        problem = filled(case.problem, filling)
        premise, (fails, _, working) = (
            self.claim.broken_premise(problem),
            self.claim.outcome(problem),
        )
        if fails and not premise:
            return FULL
        text = (
            f"{premise} The claim is only about admissible heuristics."
            if premise
            else f"The claim holds for your numbers. {working}"
        )
        # One number written all over shows no work, however near it lands.
        near = self._nudges(case, filling) if len(set(filling.values())) > 1 else ()
        for label, value in near:
            text += f" With {label} = {show(value)} your numbers would refute it, which earns half."
            return PartMark.of([Note(text, Fraction(1, 2))])
        codes = ("breaks-the-premise",) * (fails and self._is_far_above(problem))
        return PartMark.of([Note(text, Fraction(1))], codes)

    def _nudges(self, case: Case, filling: Filling) -> Iterator[tuple[str, Number]]:
        """Each change of one box by 1 that makes a counterexample."""
        for cell in case.field.cells:
            for value in (filling[cell.id] + 1, filling[cell.id] - 1):
                nudged = filled(case.problem, filling | {cell.id: value})
                if _is_allowed(cell.id, value) and self.claim.is_refuted_by(nudged):
                    yield cell.label, value

    def _incomplete(self, case: Case, filling: Filling, faults: dict[str, str]) -> PartMark:
        """One bad cell is a slip, if the key's value there completes a counterexample."""
        # The question's own graph holds the key's values.
        slip = len(faults) == 1 and self.claim.is_refuted_by(filled(case.problem, filling))
        each = Fraction(1, 2 if slip else len(faults))
        return PartMark.of(Note(text, each, cell) for cell, text in faults.items())

    @staticmethod
    def _is_far_above(problem: Problem) -> bool:
        """To be above h* by one is anyone's slip."""
        return any(problem.h[node] > true + 1 for node, true in true_costs(problem).items())


@dataclass(frozen=True)
class WitnessCheck:
    """The path returned, or a place where the claim fails, under the student's own numbers."""

    claim: Claim
    numbers_part: str
    type: Literal["witness"] = "witness"

    def mark(self, case: Case) -> PartMark:
        filling, faults = _read(case, self.numbers_part)
        if faults and not case.scores[self.numbers_part]:
            return PartMark.zero("This is judged by your own numbers, and they are not complete.")
        _, witnesses, working = self.claim.outcome(filled(case.problem, filling))
        if self.claim.says == "optimal":
            given = dashed(case.path(case.part))
        else:
            given = read_option(case.text, case.field.options) or ""
        if given in witnesses:
            return FULL
        text = f"This is judged by your own numbers. {working}"
        return PartMark.zero(text, describe(case.field, case.answer))
