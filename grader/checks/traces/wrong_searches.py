"""Misconceptions about search as solvers: each is the right one with one thing changed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from grader.checks.traces.wrong_depths import CheapestChildFirst, DeepestFirst, ShallowestFirst
from grader.numbers import Number
from grader.solver.problem import Path, Problem
from grader.solver.rules import Algorithm, Rules
from grader.solver.search import Entry, Pass, Search, Step


def _last_edge(problem: Problem, path: Path) -> Number:
    return sum(problem.successors[a].get(b, 0) for a, b in pairwise(path[-2:]))


class _WritesH(Search):
    def value(self, path: Path, g: Number) -> Number:
        return self.problem.h[path[-1]]


class _TakesByH(Search):
    def rank(self, path: Path, g: Number, value: Number) -> Any:
        return self.problem.h[path[-1]]


class _WritesG(Search):
    def value(self, path: Path, g: Number) -> Number:
        return g


class _TakesByG(Search):
    def rank(self, path: Path, g: Number, value: Number) -> Any:
        return g


class _WritesF(Search):
    def value(self, path: Path, g: Number) -> Number:
        return g + self.problem.h[path[-1]]


class _LastEdgeAsG(Search):
    def value(self, path: Path, g: Number) -> Number:
        return super().value(path, _last_edge(self.problem, path))


class _AccumulatesH(Search):
    """Adds each edge and h to the parent's f."""

    def value(self, path: Path, g: Number) -> Number:
        return g + sum(self.problem.h[node] for node in path)


class _AccumulatesHAfterStart(Search):
    def value(self, path: Path, g: Number) -> Number:
        return g + sum(self.problem.h[node] for node in path[1:] or path)


class _WritesLastEdge(Search):
    def value(self, path: Path, g: Number) -> Number:
        return _last_edge(self.problem, path)


class _TakesByLastEdge(Search):
    def rank(self, path: Path, g: Number, value: Number) -> Any:
        return _last_edge(self.problem, path)


class _FirstComeBeam(Search):
    """Fills the beam in the order that entries arrive, and turns the rest away unseen."""

    def survivors(self, step: Step) -> list[Entry]:
        arrived = [entry for entry in self.frontier if entry not in step.added] + step.added
        depth = len(step.taken.path) if self.rules.beam == "level" else 0
        waiting = [entry for entry in arrived if len(entry.path) <= depth]
        return waiting + [entry for entry in arrived if entry not in waiting][: self.rules.width]


class _ChildrenOnlyBeam(Search):
    """Lets the older entries go before comparing them with the children."""

    def survivors(self, step: Step) -> list[Entry]:
        return sorted(step.added or self.frontier)[: self.rules.width]


class _MidLevelBeam(Search):
    """Cuts the beam after every expansion, without waiting for the level to end."""

    def mid_level(self, step: Step) -> bool:
        return False


class _RevivingBeam(Search):
    """Goes back to what was pruned when the beam runs empty."""

    pruned: tuple[Entry, ...] = ()

    def survivors(self, step: Step) -> list[Entry]:
        pool = self.frontier or sorted(self.pruned, key=lambda entry: entry.value)
        kept = super().survivors(step) or pool[: self.rules.width]
        self.pruned = tuple(entry for entry in {*self.pruned, *pool} if entry not in kept)
        self.pruned = tuple(sorted(self.pruned))
        return kept


class _NeverForgets(Search):
    def survivors(self, step: Step) -> list[Entry]:
        return self.frontier


class _BoundPlusOne(Search):
    def next_bound(self, last: Pass) -> Number:
        return last.bound + 1


class _LargestCutOff(Search):
    def next_bound(self, last: Pass) -> Number:
        return max(entry.value for entry in last.cut)


class _CutsOffOnEqual(Search):
    def exceeds_bound(self, child: Entry) -> bool:
        at_goal = child.node in self.problem.goals
        return super().exceeds_bound(child) or (
            child.value == self.passes[-1].bound and not at_goal
        )

    def next_bound(self, last: Pass) -> Number:
        above = [entry.value for entry in last.cut if entry.value > last.bound]
        return min(above, default=last.bound + 1)


class _GoalBeyondBound(Search):
    """Visits the children in order as ever, but never cuts off a goal."""

    def exceeds_bound(self, child: Entry) -> bool:
        return child.node not in self.problem.goals and super().exceeds_bound(child)


@dataclass(frozen=True)
class Method:
    """A way of running some algorithms: a changed solver, changed rules, or both."""

    code: str
    algorithms: tuple[Algorithm, ...]
    solver: type[Search] = Search
    changes: dict[str, Any] = field(default_factory=dict)
    elsewhere: str = ""  # ends "This would be right in a course that …"
    needs: dict[str, Any] = field(default_factory=dict)  # the rules under which it is a mistake
    evidence: int = 1  # the least number of mistakes that tell it from a slip
    aimed_at: bool = True  # whether instances are built to expose this form, or it is only known

    def applies(self, algorithm: Algorithm, rules: Rules) -> bool:
        if algorithm not in self.algorithms or not _has(rules, self.needs):
            return False
        return self.solver is not Search or not _has(rules, self.changes)

    def start(self, problem: Problem, algorithm: Algorithm, rules: Rules) -> Search:
        return self.solver(
            problem, algorithm, replace(rules, **self.changes) if self.changes else rules
        )


def _has(rules: Rules, values: dict[str, Any]) -> bool:
    return all(getattr(rules, name) == value for name, value in values.items())


_ASTAR: tuple[Algorithm, ...] = ("astar", "weighted-astar", "bounded-astar")
_BY_COST: tuple[Algorithm, ...] = (*_ASTAR, "ucs")
_BY_H: tuple[Algorithm, ...] = ("greedy", "beam")
_BY_DEPTH: tuple[Algorithm, ...] = ("bfs", "dfs")
_TRACED = (*_BY_COST, *_BY_H, *_BY_DEPTH)
_EARLY = {"goal_test": "generate"}
_TESTS_EARLY = "tests for the goal as soon as a child is made"

_LATE = {"goal_test": "expand"}
# For each tie rule, one under which a depth-first search tries the children the other way round.
_REVERSED = {"alphabetical": "lifo", "alphabetical-last": "lifo", "fifo": "lifo", "lifo": "fifo"}

# Where two explain a trace, the first is named. Taking by h also takes a goal at once, so the
# early goal test, which assumes less, comes before it.
METHODS = (
    Method("early-goal-test", _TRACED, changes=_EARLY, elsewhere=_TESTS_EARLY, evidence=2),
    Method("ignores-g", _ASTAR, _WritesH),
    Method("ignores-h", _ASTAR, _WritesG),
    Method("last-edge-as-g", _BY_COST, _LastEdgeAsG),
    Method("accumulates-h", _ASTAR, _AccumulatesH),
    Method("accumulates-h", _ASTAR, _AccumulatesHAfterStart),
    Method("greedy-by-edge-cost", _BY_H, _WritesLastEdge),
    Method("greedy-by-edge-cost", ("greedy",), _TakesByLastEdge, evidence=2),
    Method("greedy-adds-g", _BY_H, _WritesF),
    Method("ignores-g", _ASTAR, _TakesByH, evidence=2, aimed_at=False),
    Method("ignores-h", (*_ASTAR, "greedy"), _TakesByG, evidence=2, aimed_at=False),
    Method(
        "misses-cheaper-path",
        _BY_COST,
        changes={"repeats": "reached"},
        elsewhere="keeps only the first path to each node",
    ),
    Method("stack-for-queue", ("bfs",), DeepestFirst, evidence=2),
    Method("stack-for-queue", ("bfs",), DeepestFirst, {"ties": "lifo"}, evidence=2, aimed_at=False),
    Method("queue-for-stack", ("dfs",), ShallowestFirst, evidence=2),
    *(
        Method("children-reversed", ("dfs",), changes={"ties": b}, needs={"ties": a}, evidence=2)
        for a, b in _REVERSED.items()
    ),
    Method("orders-by-cost", ("bfs",), _TakesByG, evidence=2),
    Method("orders-by-cost", ("dfs",), CheapestChildFirst, evidence=2),
    Method("orders-by-cost", ("bfs",), _WritesG, aimed_at=False),
    Method("wrong-tie-break", _TRACED, changes={"ties": "any"}, elsewhere="leaves ties free"),
    Method("prunes-too-early", ("beam",), _FirstComeBeam),
    Method("prunes-too-early", ("beam",), _MidLevelBeam, needs={"beam": "level"}, aimed_at=False),
    Method("prunes-too-early", ("beam",), _ChildrenOnlyBeam, evidence=2, aimed_at=False),
    Method("revives-pruned", ("beam",), _RevivingBeam),
    Method("keeps-every-entry", ("bounded-astar",), _NeverForgets, evidence=2),
    Method("bound-plus-one", ("idastar",), _BoundPlusOne),
    Method("largest-cut-off", ("idastar",), _LargestCutOff),
    Method("cuts-off-on-equal", ("idastar",), _CutsOffOnEqual),
    Method("goal-beyond-bound", ("idastar",), changes=_EARLY, elsewhere=_TESTS_EARLY),
    Method("goal-beyond-bound", ("idastar",), _GoalBeyondBound, needs=_LATE),
    # Other courses' rules, which are no misconception.
    Method(
        "",
        _TRACED,
        changes={"goal_test": "expand"},
        elsewhere="tests for the goal when it is taken",
    ),
    Method(
        "",
        _TRACED,
        changes={"repeats": "reopen"},
        elsewhere="keeps only the cheapest path to each node",
    ),
    Method("", _TRACED, changes={"repeats": "closed"}, elsewhere="never expands a node twice"),
    Method("", _TRACED, changes={"repeats": "path"}, elsewhere="drops only paths that loop"),
    Method(
        "",
        (*_BY_H, *_BY_DEPTH),
        changes={"repeats": "reached"},
        elsewhere="keeps only the first path to each node",
    ),
    Method("", ("beam",), changes={"beam": "level"}, elsewhere="runs beam search level by level"),
    Method(
        "", ("beam",), changes={"beam": "queue"}, elsewhere="cuts the beam after every expansion"
    ),
)


def forms_of(code: str, right: Search, aimed_at: bool = True) -> Iterator[Search]:
    """The same search under each form of a misconception that its rules make a mistake."""
    for method in METHODS:
        wanted = method.code == code and method.aimed_at == aimed_at
        if wanted and method.applies(right.algorithm, right.rules):
            yield method.start(right.problem, right.algorithm, right.rules)
