"""Follow-through: the answers that would be right, given the student's own earlier ones.

Each rule asks for real work in the parts that it reads, so that junk cannot be carried forward.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import ClassVar, Literal

from grader.checks.case import Case, dashed
from grader.fields import Answer, TableField
from grader.numbers import Extended, Number, show
from grader.reading import read_numbers, read_option, read_selection, text_of
from grader.solver.heuristics import true_costs

HALF = Fraction(1, 2)


@dataclass(frozen=True)
class FollowRule:
    sources: tuple[str, ...]  # the parts that it reads
    # The results of a search keep half of their credit for being the true ones.
    credit: ClassVar[Fraction] = Fraction(1)

    def earned(self, case: Case) -> Fraction:
        return sum((case.scores[part] for part in self.sources), Fraction(0)) / len(self.sources)

    def applies(self, case: Case) -> bool:
        return self.earned(case) >= HALF


@dataclass(frozen=True)
class TraceResult(FollowRule):
    """What the student's own trace ends with."""

    gives: Literal["path", "cost", "found"]
    type: Literal["trace-result"] = "trace-result"
    credit = HALF

    def answers(self, case: Case) -> Iterator[Answer]:
        goal = case.goals_taken[self.sources[0]]
        if self.gives == "found":
            yield "yes" if goal else "no"
        elif goal and self.gives == "path":
            yield dashed(goal.path)
        elif goal:
            yield show(goal.g)
            if not case.problem.missing_arc(goal.path):
                yield show(case.problem.cost(goal.path))


@dataclass(frozen=True)
class ByLastNode(FollowRule):
    """What is true of the node where the student's sequence ends."""

    facts: dict[str, str]
    type: Literal["by-last-node"] = "by-last-node"

    def answers(self, case: Case) -> Iterator[Answer]:
        path = case.path(self.sources[0])
        if path and path[-1] in self.facts:
            yield self.facts[path[-1]]


@dataclass(frozen=True)
class ByOption(FollowRule):
    """A number that belongs to the option that the student chose."""

    values: dict[str, str]
    type: Literal["by-option"] = "by-option"

    def applies(self, case: Case) -> bool:
        # Working out the number is the same work for every option.
        return True

    def answers(self, case: Case) -> Iterator[Answer]:
        source = self.sources[0]
        if chosen := read_option(text_of(case.answers.get(source)), case.fields[source].options):
            yield self.values[chosen]


@dataclass(frozen=True)
class Total(FollowRule):
    """`factor` times the sum of the student's numbers, or of all the cells of a table."""

    factor: Number = 1
    type: Literal["total"] = "total"

    def applies(self, case: Case) -> bool:
        # Scaling one number is the whole of the work that is asked for.
        return self.factor != 1 or super().applies(case)

    def answers(self, case: Case) -> Iterator[Answer]:
        terms: list[Extended | None] = []
        for part in self.sources:
            is_table = isinstance(case.fields[part], TableField)
            terms += [*case.numbers(part).values()] if is_table else [case.number(part)]
        finite = [term for term in terms if isinstance(term, int | Fraction)]
        if len(finite) == len(terms) and any(finite):
            yield show(self.factor * sum(finite))


@dataclass(frozen=True)
class Product(FollowRule):
    """`base` times the factor of each option that the student ticked."""

    base: int
    factors: dict[str, int]
    type: Literal["product"] = "product"

    def answers(self, case: Case) -> Iterator[Answer]:
        ticked, _ = read_selection(case.answers.get(self.sources[0]), case.fields[self.sources[0]])
        yield show(self.base * prod(self.factors.get(option, 1) for option in ticked))


@dataclass(frozen=True)
class Reciprocal(FollowRule):
    """1/p, where p is the share of a selection's options that the student ticked."""

    type: Literal["reciprocal"] = "reciprocal"

    def answers(self, case: Case) -> Iterator[Answer]:
        selection = case.fields[self.sources[0]]
        ticked, _ = read_selection(case.answers.get(self.sources[0]), selection)
        if count := sum(option.id in ticked for option in selection.options):
            yield show(Fraction(len(selection.options), count))


@dataclass(frozen=True)
class Accepted(FollowRule):
    """For each move, "accept" where its draw is below the student's probability."""

    draws: dict[str, Number]
    type: Literal["accepted"] = "accepted"

    def answers(self, case: Case) -> Iterator[Answer]:
        # What cannot be the probability of a move settles its decision without any work.
        own = {m: p for m, p in case.numbers(self.sources[0]).items() if 0 < p <= 1}
        yield case.key | {m: "accept" if self.draws[m] < p else "reject" for m, p in own.items()}


@dataclass(frozen=True)
class Overestimates(FollowRule):
    """The nodes whose h is above the student's own h*."""

    type: Literal["overestimates"] = "overestimates"

    def answers(self, case: Case) -> Iterator[Answer]:
        own = true_costs(case.problem) | case.numbers(self.sources[0])
        yield [node for node, h in case.problem.h.items() if h > own[node]]


@dataclass(frozen=True)
class Inadmissible(FollowRule):
    """The student's tables, each an option too, that are somewhere above h*."""

    type: Literal["inadmissible"] = "inadmissible"

    def answers(self, case: Case) -> Iterator[Answer]:
        true = true_costs(case.problem)
        tables = {part: case.numbers(part) for part in self.sources}
        above = [part for part, h in tables.items() if any(h[node] > true[node] for node in h)]
        yield above + [option for option in case.key if not tables.get(option)]


@dataclass(frozen=True)
class CutOffs(FollowRule):
    """The f-values cut off under the bound that the student gave for one pass."""

    number: int  # the pass, counted from 1
    passes: tuple[tuple[Number, str], ...]  # each failing pass: its bound, and what it cuts off
    type: Literal["cut-offs"] = "cut-offs"

    def answers(self, case: Case) -> Iterator[Answer]:
        own = read_numbers(text_of(case.answers.get(self.sources[0])))[0]
        for bound in own[self.number - 1 : self.number]:
            yield from [cut for least, cut in self.passes if least <= bound][-1:]


Follow = (
    TraceResult
    | ByLastNode
    | ByOption
    | Total
    | Product
    | Reciprocal
    | Accepted
    | Overestimates
    | Inadmissible
    | CutOffs
)
