from collections.abc import Iterator
from random import Random
from typing import Literal

from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import edge_selection, shown, traps
from generators.sampling import first_good
from generators.wording import CONSISTENT, listed
from generators.workings.estimates import arc_test, arc_tests, broken_edges, miscounted_arcs
from grader.checks import RepairCheck, SelectionCheck
from grader.content import Frame, Replay, Text
from grader.fields import Answer, Cell, TableField
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to, fewest_changes, least_raise, violations
from grader.solver.problem import Heuristic, Path, Problem
from grader.solver.rules import Profile

Goal = Literal["least-raise", "fewest-changes"]

PLANS = {
    "easy": Plan(inner=4, edges=8),
    "medium": Plan(inner=6, edges=11),
    "hard": Plan(inner=7, edges=14, columns=(3,), back_arcs=1),
}
BROKEN = {"easy": (1, 2), "medium": (2, 3), "hard": (3, 4)}
# The arcs that are broken and the nodes that have to change, together.
STEPS = {"easy": (3, 4), "medium": (5, 6), "hard": (6, 7)}
GOALS: dict[Goal, str] = {
    "least-raise": "by raising values only, each as little as possible",
    "fewest-changes": "by changing as few nodes as possible, up or down; any such repair is right",
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    goal = rng.choice(list(GOALS))
    # In a small graph the fault would mostly be on an arc out of the start, and those come first.
    at_start = level != "easy" or rng.random() < 0.4
    candidates = graphs(rng, PLANS[level], dearest=7, dearest_to_goal=12, reuse=10)
    candidates = (g.with_h(h) for g in candidates for h in _dented(rng, g.problem, level, at_start))
    graph = first_good(candidates, lambda graph: _wishes(graph, level, goal))
    problem, h = graph.problem, graph.problem.h
    repaired = _repair(problem, goal)
    key: dict[str, Answer] = {"violations": broken_edges(problem, h), "h": shown(repaired)}

    repair = _raises(problem) if goal == "least-raise" else _changes(problem, repaired)
    changed = [f"h({n}) = {show(repaired[n])}" for n in problem.nodes if repaired[n] != h[n]]
    verdict = f"With {listed(changed)}, every arc holds."
    if goal == "least-raise":
        verdict += " Each raise was forced, so no smaller repair exists."
    elif len(changed) > 1:
        verdict += " Fewer changes cannot mend every arc without breaking another."
    hasty = [("repair-breaks-other-arc", {"h": shown(h)}) for h in _hasty_repairs(problem, goal)]
    cells = tuple(Cell(node, f"h({node})", show(h[node])) for node in problem.nodes)
    return Question(
        statement=(
            Text("This heuristic is admissible but not consistent. Find the faults and mend them."),
            graph.figure,
        ),
        conventions=(CONSISTENT,),
        parts=(
            Part(
                "violations",
                "Mark every arc on which the given h breaks consistency.",
                edge_selection(problem),
                SelectionCheck(arc_tests(problem)),
                weight=3,
            ),
            Part(
                "h",
                f"Make h consistent {GOALS[goal]}. A box left empty keeps its value.",
                TableField(cells),
                RepairCheck(goal),
                weight=5,
            ),
        ),
        key=key,
        solution=(
            Replay(
                ("Fault or change",),
                (*_faults(problem), *repair),
                (("path", "in focus"), ("flagged", "still broken")),
            ),
            Text(verdict),
        ),
        traps=traps(key, [*hasty, *miscounted_arcs(problem)]),
        problem=problem,
    )


def _dented(rng: Random, problem: Problem, level: Level, at_start: bool) -> Iterator[Heuristic]:
    """Heuristics just under h*, but lower at some pairs of nodes in a row on a cheapest path.

    The arcs around such a pair have no slack, so that mending one of them breaks the next. Each
    breaks as many arcs as the level asks for, and one out of the start only if `at_start`.
    """
    true, ends = costs_to(problem.goals, problem.edges), (problem.start, *problem.goals)
    pairs = [
        (a, b)
        for a, b, cost in problem.edges
        if true[a] == cost + true[b] and a not in ends and b not in ends and true[b] > 3
    ]
    for first in pairs:
        short = dict.fromkeys(true, rng.randint(0, 1))
        for pair in (first, rng.choice(pairs))[: min(BROKEN[level])]:
            short |= dict.fromkeys(pair, rng.randint(2, 5))
        if level != "easy":
            short[rng.choice(problem.nodes[1:-1])] += rng.randint(0, 3)
        h = {node: max(cost - short[node], min(cost, 1)) for node, cost in true.items()}
        tails = [a for a, b, cost in problem.edges if h[a] > cost + h[b]]
        if len(tails) in BROKEN[level] and (at_start or problem.start not in tails):
            yield h


def _repair(problem: Problem, goal: Goal) -> Heuristic:
    return (least_raise if goal == "least-raise" else fewest_changes)(problem, problem.h)


def _hasty_repairs(problem: Problem, goal: Goal) -> list[Heuristic]:
    """Raise the head of each broken arc, or lower its tail if allowed, and look no further."""
    raised, lowered = dict(problem.h), dict(problem.h)
    for a, b in violations(problem, problem.h):
        cost = problem.successors[a][b]
        raised[b] = max(raised[b], problem.h[a] - cost)
        lowered[a] = min(lowered[a], problem.h[b] + cost)
    return [raised] if goal == "least-raise" else [raised, lowered]


def _wishes(graph: Graph, level: Level, goal: Goal) -> Iterator[bool]:
    problem = graph.problem
    broken = violations(problem, problem.h)
    for hasty in _hasty_repairs(problem, goal):
        knock_on = violations(problem, hasty)
        yield len(knock_on) in (1, 2) and set(knock_on).isdisjoint(broken)
    changes = sum(value != problem.h[node] for node, value in _repair(problem, goal).items())
    yield len(broken) + changes in STEPS[level]


def _faults(problem: Problem) -> Iterator[Frame]:
    refs = tuple(broken_edges(problem, problem.h))
    for a, b in violations(problem, problem.h):
        test = arc_test(problem, problem.h, (a, b, problem.successors[a][b]))
        yield Frame(test, (f"{a} → {b} is broken",), (a, b), flagged=refs)


def _raises(problem: Problem) -> Iterator[Frame]:
    h = dict(problem.h)
    while broken := violations(problem, h):
        # The highest demand first, so that no node is raised twice.
        a, b = max(broken, key=lambda arc: h[arc[0]] - problem.successors[arc[0]][arc[1]])
        cost = problem.successors[a][b]
        h[b] = h[a] - cost
        text = f"{a} → {b} needs h({b}) ≥ {show(h[a])} − {show(cost)} = {show(h[b])}."
        if new := [f"{x} → {y}" for x, y in violations(problem, h) if (x, y) not in broken]:
            text += f" That breaks {listed(new)}."
        yield _change(problem, h, f"Raise h({b}) to {show(h[b])}", text, (a, b))


def _changes(problem: Problem, repaired: Heuristic) -> Iterator[Frame]:
    h = dict(problem.h)
    for node in (node for node in problem.nodes if repaired[node] != h[node]):
        verb = "Raise" if repaired[node] > h[node] else "Lower"
        h[node] = repaired[node]
        least = max([0, *(repaired[a] - cost for a, b, cost in problem.arcs if b == node)])
        most = min(cost + repaired[b] for b, cost in problem.successors[node].items())
        window = f"{show(least)} ≤ h({node}) ≤" if least < most else f"h({node}) ="
        text = (
            f"With its neighbours at their final values, the arcs at {node} hold only when "
            f"{window} {show(most)}."
        )
        yield _change(problem, h, f"{verb} h({node}) to {show(h[node])}", text, (node,))


def _change(problem: Problem, h: Heuristic, change: str, why: str, focus: Path) -> Frame:
    """A step of the repair, which shows `h` as it then stands."""
    tags = tuple((node, show(h[node])) for node in problem.nodes if h[node] != problem.h[node])
    return Frame(why, (change,), focus, flagged=tuple(broken_edges(problem, h)), tags=tags)


KIND = Kind(
    "Repair a heuristic",
    "Heuristics",
    "names the broken arcs and edits h until it is consistent",
    generate,
    targets=("repair-breaks-other-arc",),
    varied_targets=("reversed-inequality",),
)
