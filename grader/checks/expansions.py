"""An order of nodes, followed with the step function so that one slip costs once."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.checks.case import Case
from grader.checks.keyed import OrderCheck
from grader.marks import Note, PartMark
from grader.reading import read_path
from grader.solver.problem import Path
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Entry, Search


@dataclass(frozen=True)
class ExpansionsCheck:
    """The nodes that a search takes, in order. The key ends with the goal, which may be left out.

    The answer is compared with the key, and is also followed node by node. The better mark counts.
    """

    algorithm: Algorithm
    rules: Rules
    why: str
    limit: int | None = None  # the depth, where only one pass of a deepening search is asked for
    type: Literal["expansions"] = "expansions"

    def mark(self, case: Case) -> PartMark:
        given, wanted = case.path(case.part), read_path(case.key, case.field.names) or ()
        goals = case.problem.goals
        ends_alike = wanted[-1] in goals and set(given[-1:]) & set(goals) <= {wanted[-1]}
        compared = OrderCheck(self.why, ends_alike).mark(case)

        search = Search(case.problem, self.algorithm, self.rules)
        if self.limit is not None:
            search.passes[0].bound = self.limit
        length = sum(node not in goals for node in wanted)
        faults = list(_faults(search, given, length))
        case.goals_taken[case.part] = search.solution
        followed = PartMark.of(
            Note(text, Fraction(count, max(length - 1, 1)), yours=case.text, right=case.key)
            for text, count in faults
        )
        # A trap is recognised by its own key, which the true search knows nothing of.
        return followed if faults and followed.score > compared.score else compared


def _faults(search: Search, given: Path, length: int) -> Iterator[tuple[str, int]]:
    """Each mistake, with how many nodes' credit it costs. `length` nodes should be expanded."""
    passed: set[Path] = set()  # passed over and paid for, so free to wait
    for place, node in enumerate(given):
        waiting, due = _waiting(search, passed)
        taken = next((entry for entry in due[:1] + waiting if entry.node == node), None)
        if taken is None:
            yield f"{node} is not waiting to be taken after {given[place - 1]}.", 1
            continue
        if ahead := [entry for entry in due if entry < taken]:
            passed.update(entry.path for entry in ahead)
            text = f"{ahead[0].node} comes after {given[place - 1]}, not {node}."
            yield f"{text} The rest is marked as if {node} were right.", len(ahead)
        search.step(taken)

    _, due = _waiting(search, passed)
    missing = length - len(search.expanded)
    if due and due[0].node in search.problem.goals:
        search.step(due[0])
    elif due:
        yield f"Your list stops before the search does: {due[0].node} is next.", max(missing, 1)
        return
    # An entry that was passed over for good has been paid for.
    missing -= len(passed.intersection(entry.path for entry in search.frontier))
    if missing > 0:
        yield f"That leaves your list {missing} short of the right one.", missing


def _waiting(search: Search, passed: set[Path]) -> tuple[list[Entry], list[Entry]]:
    """What can still be taken, in order, and the part of it that has not been passed over."""
    waiting = [] if search.solution or len(search.passes) > 1 else search.contenders()
    return waiting, [entry for entry in waiting if entry.path not in passed]
