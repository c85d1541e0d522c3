"""Whether a search of someone's own graph makes a question with one right answer, and its ties."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from generators.wording import arrowed, listed
from generators.workings.tracing import value_name
from grader.checks.case import dashed
from grader.checks.traces.rows import written_frontier
from grader.numbers import INFINITY, show
from grader.solver.heuristics import true_costs
from grader.solver.jobs.values import InputError, cited
from grader.solver.problem import Path, Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Search

LONGEST_FRONTIER = 100  # characters, which a hand can fit into one row of a sheet
MOST_STATES = 2000  # that free ties may lead to
_NAME = re.compile("[A-Za-z]+[0-9]?")  # with two digits, A10 would come before A2
_WORDS = ("to", "then", "none", "empty", "nothing", "nil", "depth", "cost")


class Tie(NamedTuple):
    step: int
    value: str  # such as "f = 7"
    paths: tuple[str, ...]  # the one that goes first, then its rivals


def check_graph(problem: Problem) -> None:
    """Raise InputError for a graph that no search should be asked about."""
    for name in problem.nodes:
        if not _NAME.fullmatch(name):
            raise InputError(
                f"in a typed answer, the name {cited(name)} could not be told from a number or a "
                "separator; use the letters A to Z, with at most one digit after them"
            )
        if name.casefold() in _WORDS:
            raise InputError(f"{cited(name)} is a word that answers use; rename that node")
    for short, long in permutations(problem.nodes, 2):
        if long.casefold().startswith(short.casefold()):
            raise InputError(
                f"the name {cited(long)} begins with the name {cited(short)}, so a path that is "
                "typed without dashes could not tell them apart; rename one"
            )
    for a, b, cost in problem.edges:
        if not cost:
            raise InputError(f"the edge from {a} to {b} costs 0; every cost must be above 0")
    if problem.start in problem.goals:
        raise InputError(f"the start {problem.start} is a goal, so there is nothing to search")
    if true_costs(problem)[problem.start] == INFINITY:
        raise InputError(f"no path leads from {problem.start} to {listed(problem.goals, 'or')}")


def check_search(problem: Problem, algorithm: Algorithm, rules: Rules, rows: int) -> None:
    """Raise InputError unless every trace that the rules allow fits, and returns the same path."""
    search = Search(problem, algorithm, rules)
    if search.h_weight and not problem.h:
        raise InputError('this search needs an h for every node; add a line such as "h: S=5, A=4"')
    # First, since a search that never ends also overfills its rows, which is not the cause.
    if search.run(rows).gave_up:
        _check_row(search, rows)
    first, *others = dict.fromkeys(_results(problem, algorithm, rules, rows))
    if others:
        raise InputError(
            f"the rules leave ties free, so the search may return {dashed(first)} or "
            f"{dashed(others[0])}; change a number, or choose a rule for ties"
        )


def _results(problem: Problem, algorithm: Algorithm, rules: Rules, rows: int) -> Iterator[Path]:
    """The path that is returned, for each way of settling the free ties."""
    waiting: list[tuple[Path, ...]] = [()]
    seen = set()
    while waiting:
        takes, search = waiting.pop(), Search(problem, algorithm, rules)
        for path in takes:
            search.step(next(entry for entry in search.choices() if entry.path == path))
        if search.solution:
            yield search.solution.path
            continue
        state = frozenset(takes), frozenset(entry.path for entry in search.frontier)
        if state not in seen:
            seen.add(state)
            _check_row(search, rows)
            waiting += [(*takes, entry.path) for entry in reversed(search.choices())]
        if len(seen) > MOST_STATES:
            raise InputError("the rules leave too many ties free here; choose a rule for ties")


def _check_row(search: Search, rows: int) -> None:
    step, frontier = len(search.expanded), search.frontier
    if step >= rows:
        path = search.choices()[0].path
        if again := next((i for i, node in enumerate(path) if node in path[:i]), 0):
            raise InputError(
                f"the search goes round {arrowed(path[path.index(path[again]) : again + 1])}, "
                f"since the rules allow repeats, and has not ended after {rows} steps"
            )
        raise InputError(f"the search can take more than the {rows} steps that a sheet's table has")
    if (length := len(written_frontier(frontier))) > LONGEST_FRONTIER:
        raise InputError(
            f"after step {step} the frontier is {length} characters long, and a row of a sheet's "
            f"table holds {LONGEST_FRONTIER}; use shorter names or fewer edges"
        )


def ties(search: Search) -> Iterator[Tie]:
    """Run a search, and give each step at which the tie rule chooses."""
    before, is_forced = search.frontier, False
    for number, step in enumerate(search.steps(), 1):
        tied = tuple(dashed(entry.path) for entry in before if entry.rank == step.taken.rank)
        if tied[1:] and not is_forced:
            yield Tie(number, f"{value_name(search)} = {show(step.taken.value)}", tied)
        before, is_forced = search.frontier, search.generated_goal is not None
