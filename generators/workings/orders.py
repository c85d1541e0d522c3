"""Parts that ask for the order in which a search takes its nodes, and for what it returns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from generators.workings import tracing
from grader.checks import ExpansionsCheck
from grader.checks.case import Case
from grader.checks.follow import TraceResult
from grader.fields import SequenceField
from grader.question import Part
from grader.solver.search import Search

# No order that is asked for is nearly this long, and a wrong method may never end.
LONGEST = 40
GOAL_OPTIONAL = "You may leave out the goal."


def order_of(search: Search) -> str:
    goal = search.run(LONGEST).solution
    return ", ".join([*search.expanded, *(goal.path[-1:] if goal else ())])


def order_part(
    name: str, prompt: str, search: Search, why: str, weight: int, limit: int | None = None
) -> Part:
    check = ExpansionsCheck(search.algorithm, search.rules, why, limit)
    return Part(name, prompt, SequenceField("nodes", search.problem.nodes), check, weight)


def results_of(order: Part, search: Search, path_weight: int) -> tuple[Part, Part]:
    """The path and its cost, following through from the student's own order."""
    path, cost = tracing.result_parts(search, path_weight, 1)
    return (
        replace(path, follow=TraceResult((order.id,), "path")),
        replace(cost, follow=TraceResult((order.id,), "cost")),
    )


def credit(part: Part, search: Search, key: str, answer: str) -> Fraction:
    case = Case(
        part.id, key, {part.id: answer}, {part.id: part.field}, {}, search.problem, False, {}
    )
    return part.check.mark(case).score


def are_told_apart(
    part: Part, right: Search, others: Iterable[Search], most: Fraction
) -> Iterator[bool]:
    """Whether each wrong search has an order of its own, which earns at most so much."""
    seen = [order_of(right)]
    for order in map(order_of, others):
        yield order not in seen and credit(part, right, seen[0], order) <= most
        seen.append(order)
