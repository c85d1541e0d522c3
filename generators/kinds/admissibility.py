from collections.abc import Iterator
from dataclasses import replace
from random import Random

from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, node_selection, node_table, shown, traps
from generators.sampling import first_good
from generators.wording import ADMISSIBLE, listed
from generators.workings.estimates import (
    compare_with_true_cost,
    true_cost_replay,
    true_cost_working,
)
from grader.checks import SelectionCheck, TrueCostsCheck
from grader.checks.follow import Overestimates
from grader.content import Text
from grader.fields import Answer
from grader.numbers import INFINITY, Extended
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to, overestimates, true_costs
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=5, edges=10, columns=(2,), detours=2),
    "medium": Plan(inner=5, edges=12, columns=(2,), detours=2),
    "hard": Plan(inner=5, edges=12, columns=(2,), goals=2, dead_ends=1, back_arcs=1, detours=2),
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    graph = first_good(graphs(rng, PLANS[level], dearest=4, dearest_to_goal=15, reuse=40), _wishes)
    true = true_costs(graph.problem)
    graph = graph.with_h(_estimates(rng, true))
    problem, h = graph.problem, graph.problem.h
    too_high = overestimates(h, true)
    key: dict[str, Answer] = {"true_costs": shown(true), "overestimates": too_high}

    others = [node for node in problem.nodes if node not in problem.goals]
    comparisons = {node: compare_with_true_cost("h", node, h[node], true[node]) for node in others}
    verdict = "No node overestimates, so h is admissible."
    if too_high:
        verdict = " ".join([*map(comparisons.__getitem__, too_high), "So h is not admissible."])
    goals = listed(problem.goals, "or")
    wrong: list[Wrong] = [
        ("direct-edge-as-true-cost", {"true_costs": shown(t), "overestimates": overestimates(h, t)})
        for t in _direct_edge_costs(problem)
    ]
    wrong.append(
        ("equality-as-violation", {"overestimates": sorted(n for n in others if h[n] >= true[n])})
    )
    return Question(
        statement=(
            Text(f"Is the heuristic h admissible for reaching {goals}?"),
            graph.figure,
        ),
        conventions=(ADMISSIBLE, "Where no goal can be reached, h* is infinite: write inf or ∞."),
        parts=(
            Part(
                "true_costs",
                "Give the true cost h* of every node.",
                node_table(problem.nodes, "h*"),
                TrueCostsCheck({n: true_cost_working(problem, n, true) for n in problem.nodes}),
                weight=2,
            ),
            Part(
                "overestimates",
                "At which nodes does h overestimate?",
                node_selection(others),
                SelectionCheck(comparisons),
                follow=Overestimates(("true_costs",)),
            ),
        ),
        key=key,
        solution=(true_cost_replay(problem, {"h": h}), Text(verdict)),
        traps=traps(key, wrong),
        problem=problem,
    )


def _wishes(graph: Graph) -> Iterator[bool]:
    problem = graph.problem
    true = costs_to(problem.goals, problem.edges)
    yield sum(cost > true[node] for node, cost in _direct_edges(problem).items()) >= 2
    # One of the two must not merely follow from the other, or it would cost nothing.
    carried, _ = _direct_edge_costs(problem)
    ways = {a for a, b, cost in problem.arcs if cost + carried[b] < carried[a]}
    yield len(ways) >= 2


def _direct_edges(problem: Problem) -> Heuristic:
    """The cheapest edge straight to a goal, from each node that has one."""
    dearest_first = sorted(problem.edges, key=lambda edge: -edge[2])
    return {a: cost for a, b, cost in dearest_first if b in problem.goals}


def _direct_edge_costs(problem: Problem) -> list[dict[str, Extended]]:
    """h* for one who trusts direct edges: carried back to other nodes, or at those nodes alone."""
    direct = _direct_edges(problem)
    no_detours = tuple(e for e in problem.edges if e[0] not in direct or e[1] in problem.goals)
    carried = true_costs(replace(problem, edges=no_detours))
    return [
        {node: carried.get(node, INFINITY) for node in problem.nodes},
        true_costs(problem) | direct,
    ]


def _estimates(rng: Random, true: dict[str, Extended]) -> Heuristic:
    """Values just above, at and just below h*, so that none can be judged at a glance."""
    finite = [node for node, cost in true.items() if 0 < cost < INFINITY]
    rng.shuffle(finite)
    above, equal = rng.choice((0, 1, 1, 1, 2, 2, 2)), rng.choice((0, 2))
    # A dead end looks far too dear, but nothing overestimates infinity.
    h: Heuristic = {n: rng.randint(12, 20) if cost else 0 for n, cost in true.items()}
    for place, node in enumerate(finite):
        gap = 1 if place < above else 0 if place < above + equal else -1
        h[node] = max(int(true[node]) + gap * rng.randint(1, 3), 0)
    return h


KIND = Kind(
    "Admissibility",
    "Heuristics",
    "computes h* for every node and marks those where h overestimates",
    generate,
    targets=("direct-edge-as-true-cost",),
    varied_targets=("equality-as-violation",),
)
