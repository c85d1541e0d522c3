from collections.abc import Iterator
from random import Random

from generators.graphs.numbering import Graph, graphs, rough
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import traps
from generators.sampling import first_good
from generators.wording import path_cost, route, search_rules
from generators.workings import tracing
from generators.workings.estimates import cheapest_path
from grader.checks import CheaperPathCheck
from grader.checks.case import dashed
from grader.content import Text
from grader.fields import SequenceField
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to, true_costs
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=5, edges=9, dead_ends=1),
    "medium": Plan(inner=7, edges=13, columns=(3,), dead_ends=1),
    "hard": Plan(inner=8, edges=15, columns=(3,), dead_ends=2, stranded=1, back_arcs=2),
}
EXPANSIONS = {"easy": (4,), "medium": (5, 6), "hard": (6, 7)}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = profile.rules("greedy")
    candidates = graphs(rng, PLANS[level], rough)
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules))
    problem = graph.problem
    search = Search(problem, "greedy", rules)
    cheapest = cheapest_path(problem, problem.start, true_costs(problem))
    key = tracing.trace_answers(search) | {"cheaper": dashed(cheapest)}
    goal = tracing.goal_of(search)
    cheaper = Part(
        "cheaper",
        f"Give any path {route(problem)} that is cheaper than that one.",
        SequenceField("path", problem.nodes),
        CheaperPathCheck(goal.g, "path"),
        weight=2,
    )
    return Question(
        statement=(Text(f"Run greedy best-first search {route(problem)}."), graph.figure),
        conventions=("Take the entry whose last node has the least h.", *search_rules(rules)),
        parts=(tracing.trace_part(search, 7), *tracing.result_parts(search, 2, 1), cheaper),
        key=key,
        solution=(
            tracing.replay(Search(problem, "greedy", rules)),
            Text(
                f"The search returns {key['path']}, which costs {path_cost(problem, goal.path)}. "
                f"Its choices ignore what a path has cost, so it misses {dashed(cheapest)}, which "
                f"costs {path_cost(problem, cheapest)}."
            ),
        ),
        traps=traps(key, tracing.wrong_answers(KIND.targets, search)),
        problem=problem,
        algorithm="greedy",
        rules=rules,
    )


def _wishes(graph: Graph, level: Level, rules: Rules) -> Iterator[bool]:
    problem = graph.problem
    search = Search(problem, "greedy", rules).run(max(EXPANSIONS[level]))
    goal = search.solution
    yield goal is not None and goal.g > costs_to(problem.goals, problem.edges)[problem.start]
    yield len(search.expanded) in EXPANSIONS[level]
    yield not tracing.count_ties(Search(problem, "greedy", rules))
    # It has to come back for an older entry, or it would only be hill climbing.
    yield goal is not None and len(search.expanded) >= len(goal.path)
    # One who writes h, but takes the cheapest edge, shows only in the takes and in the result.
    _, by_edge = (other for _, other in tracing.wrong_searches(("greedy-by-edge-cost",), search))
    yield _takes_against_h(by_edge) >= 2
    yield goal is not None and by_edge.solution is not None and by_edge.solution.g != goal.g
    yield from tracing.go_astray(KIND.targets, search)


def _takes_against_h(search: Search) -> int:
    count, least = 0, search.root.value
    for step in search.steps(tracing.LONGEST):
        count += step.taken.value > least
        least = min((entry.value for entry in search.frontier), default=0)
    return count


KIND = Kind(
    "Trace greedy search",
    "Best-first search",
    "traces greedy search, gives its path and cost, then a cheaper path",
    generate,
    targets=("greedy-by-edge-cost", "greedy-adds-g"),
)
