"""The sentences that state rules, and small helpers for writing about graphs."""

from collections.abc import Iterable
from itertools import pairwise

from grader.numbers import Number, show
from grader.solver.problem import Path, Problem
from grader.solver.rules import Rules

ADMISSIBLE = (
    "h is admissible if 0 ≤ h(n) ≤ h*(n) at every node n, where h*(n) is the cost of the cheapest "
    "path from n to a goal."
)
CONSISTENT = (
    "h is consistent if it is 0 at every goal, never negative, and h(a) ≤ c(a, b) + h(b) on every "
    "arc a → b, where c(a, b) is the arc's cost."
)
REPEATS = {
    "none": "Do not check for repeats: every child goes on the frontier.",
    "path": (
        "Drop a child only if its node is already on its own path. Several paths to one node may "
        "wait on the frontier, and each may be expanded."
    ),
    "closed": (
        "Never expand a node twice: drop a child whose node has been expanded, and discard an "
        "entry whose node was expanded while it waited. Until then, several paths to one node may "
        "wait on the frontier."
    ),
    "reached": "Drop a child whose node has ever been on the frontier, even if it is cheaper.",
    "reopen": (
        "Keep only the cheapest path to each node: add a child only if its cost g is less than "
        "that of every earlier path to its node. It then replaces any entry for that node on the "
        "frontier, and is added even if the node has been expanded."
    ),
}
DEEPENING_REPEATS = {
    "path": "Drop a child whose node is already on its own path. Remember nothing else, so a node "
    "may be visited by several paths.",
    "none": "Do not check for repeats, so a node may be visited by several paths.",
}
GOAL_TEST = {
    "expand": "Test for the goal when an entry is taken from the frontier, not when it is added.",
    "generate": (
        "Test for the goal when a child is made: finish that expansion, then take the goal at once."
    ),
}
TIES = {
    "alphabetical": (
        "In a tie, take the path that is first alphabetically, comparing node by node from the "
        "start (S-A-Z before S-B)."
    ),
    "alphabetical-last": (
        "In a tie, take the path whose last node is first alphabetically; if that is the same "
        "node, compare the paths from the start."
    ),
    "fifo": "In a tie, take the oldest entry. Children are added in alphabetical order.",
    "lifo": "In a tie, take the newest entry. Children are added in alphabetical order.",
    "any": "In a tie, take any of the tied entries.",
}


def search_rules(rules: Rules) -> tuple[str, ...]:
    return REPEATS[rules.repeats], GOAL_TEST[rules.goal_test], TIES[rules.ties]


def listed(items: Iterable[object], word: str = "and") -> str:
    """A, B and C."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last


def arrowed(path: Path) -> str:
    return " → ".join(path)


def added(terms: Iterable[Number]) -> str:
    """2 + 3 = 5, or just 5 for one term."""
    numbers = list(terms)
    total = show(sum(numbers))
    return f"{' + '.join(map(show, numbers))} = {total}" if len(numbers) > 1 else total


def path_cost(problem: Problem, path: Path) -> str:
    return added(problem.successors[a][b] for a, b in pairwise(path))


def route(problem: Problem) -> str:
    """From S to G."""
    return f"from {problem.start} to {listed(problem.goals, 'or')}"
