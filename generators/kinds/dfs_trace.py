from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from generators.graphs.numbering import Graph
from generators.graphs.scattering import scattered_graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.sampling import first_good, repeatedly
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
# A search that stops on seeing a goal needs more room to wander, more steps and only one goal.
# Otherwise hardly a graph tells the wrong orders apart.
LONG = Plan(inner=9, edges=15, columns=(4,), directed=False)
LONG_EXPANSIONS = {"easy": (6, 7), "medium": (7, 8), "hard": (7, 8)}
GOALS = {"easy": (1,), "medium": (1, 2), "hard": (2,)}
EXPANSIONS = {"easy": (5, 6), "medium": (6, 7), "hard": (7, 8)}
WRONG_ORDER = ("children-reversed", "queue-for-stack", "orders-by-cost")
TARGETS = (*WRONG_ORDER, "order-as-path")


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = by_depth(profile, "dfs")
    plan, expansions = replace(PLANS[level], goals=rng.choice(GOALS[level])), EXPANSIONS[level]
    if rules.goal_test == "generate":
        plan, expansions = LONG, LONG_EXPANSIONS[level]
    graphs = scattered_graphs(rng, under(rules, plan))
    # Only those of the right size use up a try, so that a rare good one is still found.
    sized = repeatedly(lambda: _try_size(next(graphs), rules, expansions))
    graph, _ = first_good(sized, lambda run: _wishes(run[1]))
    return depth_task("dfs", TARGETS, graph, profile)


def _try_size(
    graph: Graph, rules: Rules, expansions: tuple[int, ...]
) -> tuple[Graph, Search] | None:
    search = Search(graph.problem, "dfs", rules)
    return (graph, search) if all(is_short(search, expansions)) else None


def _wishes(search: Search) -> Iterator[bool]:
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
