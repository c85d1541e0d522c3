from collections.abc import Iterator
from itertools import accumulate
from random import Random

from generators.graphs.contours import contoured_graphs
from generators.graphs.numbering import Graph
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.sampling import first_good
from generators.workings import tracing
from generators.workings.trace_tasks import trace_task
from grader.question import Level, Question
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

WRONG_ORDER = ("ignores-g", "ignores-h", "last-edge-as-g", "accumulates-h")
WRONG_RESULT = ("early-goal-test", "misses-cheaper-path")

PLANS = {
    "easy": Plan(inner=5, edges=10),
    "medium": Plan(inner=6, edges=13),
    "hard": Plan(inner=8, edges=17, columns=(3,), back_arcs=1),
}
EXPANSIONS = {"easy": (4, 5), "medium": (5, 6), "hard": (7, 8)}
# How often a cheaper path to a known node turns up. The last of these is always to the goal.
UPDATES = {"easy": (1, 2), "medium": (2, 3), "hard": (2, 3)}
TIES = {"easy": (0,), "medium": (0,), "hard": (0, 1)}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = profile.rules("astar")
    candidates = contoured_graphs(
        rng, PLANS[level], lambda: _f_values(rng, level), any_f=True, goal_test=rules.goal_test
    )
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules))
    return on_graph(graph, profile)


def on_graph(graph: Graph, profile: Profile) -> Question:
    takes = "Take the entry with the least f = g + h."
    return trace_task(graph, "astar", profile.rules("astar"), takes, KIND.targets)


def _f_values(rng: Random, level: Level) -> list[int]:
    rises = rng.choices((0, 1, 2), (1, 5, 2), k=rng.choice(EXPANSIONS[level]))
    return [0, *accumulate(rises)]


def _wishes(graph: Graph, level: Level, rules: Rules) -> Iterator[bool]:
    problem = graph.problem
    search = Search(problem, "astar", rules)
    children = [c for step in search.steps(max(EXPANSIONS[level])) for c in step.added]
    goal = search.solution
    yield goal is not None
    yield len(search.expanded) in EXPANSIONS[level]
    # Under other rules the first path to the goal is the one returned.
    waits = rules.goal_test == "expand" and rules.repeats != "reached"
    if waits:
        yield next(child for child in children if child.node in problem.goals) != goal
        updates = sum(
            any(old.node == new.node and old.g > new.g for old in children[:place])
            for place, new in enumerate(children)
        )
        yield updates in UPDATES[level]
    yield tracing.count_ties(Search(problem, "astar", rules)) in TIES[level]
    yield from tracing.go_astray(WRONG_ORDER, search)
    if not waits:
        for _, other in tracing.wrong_searches(("misses-cheaper-path",), search):
            yield tracing.goal_of(other).g > tracing.goal_of(search).g


KIND = Kind(
    "Trace A*",
    "Best-first search",
    "writes the frontier of A* at every step, then the path and its cost",
    generate,
    targets=WRONG_ORDER + WRONG_RESULT,
    on_graph=on_graph,
)
