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
    "medium": Plan(inner=7, edges=13, columns=(3,), back_arcs=1),
    "hard": Plan(inner=9, edges=14, columns=(3,), directed=False),
}
GOALS = {"easy": (1,), "medium": (1, 2), "hard": (2,)}
EXPANSIONS = {"easy": (5, 6), "medium": (6, 7), "hard": (7, 8)}
TARGETS = ("stack-for-queue", "orders-by-cost", "early-goal-test", "order-as-path")


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = by_depth(profile, "bfs")
    plan = under(rules, replace(PLANS[level], goals=rng.choice(GOALS[level])))
    graph = first_good(scattered_graphs(rng, plan), lambda g: _wishes(g, rules, EXPANSIONS[level]))
    return depth_task("bfs", TARGETS, graph, profile)


def _wishes(graph: Graph, rules: Rules, expansions: tuple[int, ...]) -> Iterator[bool]:
    search = Search(graph.problem, "bfs", rules)
    yield from is_short(search, expansions)
    # Testing early finds the same path, so it shows only in the rows that it leaves out.
    for _, early in tracing.wrong_searches(("early-goal-test",), search):
        yield len(early.run().expanded) <= len(search.expanded) - 2
    yield from end_elsewhere(("stack-for-queue", "orders-by-cost"), search)


KIND = Kind(
    "Trace breadth-first search",
    "Uninformed search",
    "writes the frontier of breadth-first search at every step, then the path and its cost",
    generate,
    targets=TARGETS,
    on_graph=partial(depth_task, "bfs", TARGETS),
)
