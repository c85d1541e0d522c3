from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from generators.graphs.numbering import Graph
from generators.graphs.scattering import scattered_graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.sampling import first_good
from generators.workings import tracing
from generators.workings.trace_tasks import by_depth, depth_task, end_elsewhere, is_short, under
from grader.question import Level, Question
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=6, edges=12),
    "medium": Plan(inner=7, edges=14, columns=(3,), back_arcs=1),
    "hard": Plan(inner=8, edges=13, columns=(3,), directed=False),
}
# A search that stops on seeing a goal needs more room to wander.
LONG = Plan(inner=9, edges=15, columns=(4,), directed=False)
GOALS = {"easy": (1,), "medium": (1, 2), "hard": (2,)}
EXPANSIONS = {"easy": (5, 6), "medium": (6, 7), "hard": (7, 8)}
WRONG_ORDER = ("children-reversed", "queue-for-stack", "orders-by-cost")
TARGETS = (*WRONG_ORDER, "order-as-path")


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = by_depth(profile, "dfs")
    plan = replace(PLANS[level], goals=rng.choice(GOALS[level]))
    candidates = scattered_graphs(
        rng, under(rules, LONG if rules.goal_test == "generate" else plan)
    )
    graph = first_good(candidates, lambda graph: _wishes(graph, rules, EXPANSIONS[level]))
    return depth_task("dfs", TARGETS, graph, profile)


def _wishes(graph: Graph, rules: Rules, expansions: tuple[int, ...]) -> Iterator[bool]:
    search = Search(graph.problem, "dfs", rules)
    yield from is_short(search, expansions)
    # It has to back up at least once.
    yield len(search.expanded) >= len(tracing.goal_of(search).path)
    yield from end_elsewhere(WRONG_ORDER, search)


KIND = Kind(
    "Trace depth-first search",
    "Uninformed search",
    "writes the frontier of depth-first search at every step, then the path and its cost",
    generate,
    targets=TARGETS,
    on_graph=partial(depth_task, "dfs", TARGETS),
)
