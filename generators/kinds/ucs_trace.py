from collections.abc import Iterator
from dataclasses import replace
from random import Random

from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.sampling import first_good
from generators.workings import tracing
from generators.workings.trace_tasks import is_short, trace_task, under
from grader.question import Level, Question
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=5, edges=10, columns=(2,)),
    "medium": Plan(inner=6, edges=13, columns=(2,)),
    "hard": Plan(inner=7, edges=15, columns=(3,), back_arcs=1),
}
# Where a node may be expanded again, fewer edges make the same work.
TREE_EDGES = {"easy": 9, "medium": 11, "hard": 12}
GOALS = {"easy": (1,), "medium": (1, 2), "hard": (2,)}
EXPANSIONS = {"easy": (4, 5), "medium": (5, 6), "hard": (7, 8)}
TIES = {"easy": (0,), "medium": (0,), "hard": (0, 1)}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = profile.rules("ucs")
    plan = under(rules, replace(PLANS[level], goals=rng.choice(GOALS[level])))
    if rules.repeats in ("path", "none"):
        plan = replace(plan, edges=TREE_EDGES[level])
    candidates = graphs(rng, plan, dearest=8, dearest_to_goal=10, reuse=50)
    graph = first_good(candidates, lambda g: wishes(g, rules, EXPANSIONS[level], TIES[level]))
    return on_graph(graph, profile)


def on_graph(graph: Graph, profile: Profile) -> Question:
    takes = "Take the entry with the least g, the cost of its whole path."
    return trace_task(graph.without_h(), "ucs", profile.rules("ucs"), takes, KIND.targets)


def wishes(
    graph: Graph, rules: Rules, expansions: tuple[int, ...], ties: tuple[int, ...]
) -> Iterator[bool]:
    search = Search(graph.problem, "ucs", rules)
    yield from is_short(search, expansions)
    for _, other in tracing.wrong_searches(("misses-cheaper-path", "early-goal-test"), search):
        goal = other.run(tracing.LONGEST).solution
        if rules.repeats == "reached":  # the first path to a goal stays, so only the rows differ
            yield len(other.expanded) <= len(search.expanded) - 2
        else:
            yield goal is not None and goal.g > tracing.goal_of(search).g
    yield tracing.count_ties(Search(graph.problem, "ucs", rules)) in ties
    yield from tracing.go_astray(("last-edge-as-g",), search)


KIND = Kind(
    "Trace uniform-cost search",
    "Uninformed search",
    "writes the frontier of uniform-cost search at every step, then the path and its cost",
    generate,
    targets=("last-edge-as-g", "early-goal-test", "misses-cheaper-path"),
    on_graph=on_graph,
)
