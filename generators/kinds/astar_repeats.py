from collections.abc import Iterator
from dataclasses import replace
from random import Random

from generators.facts.algorithms import Setup, counterexample
from generators.facts.conditions import CLAIMS, CONDITIONS, OPTIMALITY, OTHERS, Claim
from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, traps
from generators.sampling import first_good, pick, shuffled
from generators.wording import GOAL_TEST, REPEATS, TIES, path_cost, route
from generators.workings import tracing
from generators.workings.estimates import arc_test
from grader.checks import NumberCheck, OrderCheck, TableCheck
from grader.checks.case import dashed
from grader.content import Block, Text
from grader.fields import Answer, Cell, NumberField, SequenceField, TableField
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to, violations
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile, Repeats, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=4, edges=7),
    "medium": Plan(inner=5, edges=9, columns=(3,)),
    "hard": Plan(inner=6, edges=11, columns=(3,)),
}
# With reopening. The closed set always saves at least one of them.
EXPANSIONS = {"easy": (5, 6), "medium": (6, 7), "hard": (7, 8)}
VERSIONS: dict[Repeats, str] = {"closed": "with a closed set", "reopen": "with reopening"}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = {v: profile.rules("astar", repeats=v, goal_test="expand") for v in VERSIONS}
    candidates = graphs(rng, PLANS[level], _uneven, dearest=7, dearest_to_goal=14, reuse=30)
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules))
    problem = graph.problem
    key: dict[str, Answer] = {}
    parts: list[Part] = []
    solution: list[Block] = []
    for version, how in VERSIONS.items():
        search = Search(problem, "astar", rules[version])
        replay, goal = tracing.replay(search), tracing.goal_of(search)
        key[f"{version}_order"] = ", ".join(search.expanded)
        key[f"{version}_cost"] = show(goal.g)
        result = f"A* {how} returns {dashed(goal.path)}: {path_cost(problem, goal.path)}."
        solution += [Text(f"A* {how}:"), replay, Text(result)]
        parts += [
            Part(
                f"{version}_order",
                f"In what order does A* {how} expand nodes? List a node each time it is expanded.",
                SequenceField("nodes", problem.nodes),
                OrderCheck("The worked solution shows the frontier at each step."),
                weight=3,
            ),
            Part(
                f"{version}_cost",
                f"What is the cost of the path that it returns {how}?",
                NumberField(),
                NumberCheck(result),
                weight=2,
            ),
        ]
    claims = _claims(rng)
    key["needs"] = needs = {cell: claim.needs for cell, claim in claims.items()}
    parts.append(
        Part(
            "needs",
            "Which is the weakest of these conditions that makes the claim true on every finite "
            "graph with a path to the goal?",
            TableField(tuple(Cell(cell, claim.text) for cell, claim in claims.items()), CONDITIONS),
            _needs_check(claims),
            weight=2,
        )
    )
    a, b = violations(problem, problem.h)[0]
    fault = arc_test(problem, problem.h, (a, b, problem.successors[a][b]))
    reasons = " ".join(c.why for c in dict.fromkeys((*OPTIMALITY.values(), *claims.values())))
    solution.append(Text(f"h is not consistent on {a} → {b}: {fault} {reasons}"))
    too_weak = {cell: need.replace("consistent", "admissible") for cell, need in needs.items()}
    wrong: list[Wrong] = [
        ("misses-cheaper-path", {f"reopen_{x}": key[f"closed_{x}"] for x in ("order", "cost")}),
        ("misses-cheaper-path", _by_first_paths(problem, rules["reopen"])),
        ("admissible-implies-consistent", {"needs": too_weak}),
    ]
    return Question(
        statement=(
            Text(f"Run A* {route(problem)} twice: with a closed set, then with reopening."),
            graph.figure,
        ),
        conventions=(
            "Take the entry with the least f = g + h.",
            f"Closed set. {REPEATS['closed']}",
            f"Reopening. {REPEATS['reopen']}",
            GOAL_TEST["expand"],
            TIES[rules["reopen"].ties],
            f"Begin each order with {problem.start}. The goal at its end is optional.",
        ),
        parts=tuple(parts),
        key=key,
        solution=tuple(solution),
        traps=traps(key, wrong),
        problem=problem,
        algorithm="astar",
        rules=rules["reopen"],
    )


def _claims(rng: Random) -> dict[str, Claim]:
    """One about a cheapest path, and another with a different answer, by their cells."""
    first = pick(rng, list(OPTIMALITY))
    second = pick(rng, [name for name in OTHERS if OTHERS[name].needs != CLAIMS[first].needs])
    return {str(n): CLAIMS[name] for n, name in enumerate(shuffled(rng, (first, second)), 1)}


def _needs_check(claims: dict[str, Claim]) -> TableCheck:
    """Each condition that is too weak meets a small graph on which the search overpays."""
    too_weak = {
        ("closed", "admissible"): Setup("astar", True, "closed", None, "admissible"),
        ("closed", "nothing"): Setup("astar", True, "closed", None, "overestimating"),
        ("reopen", "nothing"): Setup("astar", True, "reopen", None, "overestimating"),
    }
    examples = {
        f"{cell}:{condition}": example
        for cell, claim in claims.items()
        for (version, condition), setup in too_weak.items()
        if claim is OPTIMALITY[version] and (example := counterexample(setup))
    }
    return TableCheck(
        {cell: claim.why for cell, claim in claims.items()}
        | {tick: example.text for tick, example in examples.items()},
        counterexamples={tick: example.figure for tick, example in examples.items()},
    )


def _by_first_paths(problem: Problem, rules: Rules) -> dict[str, Answer]:
    """Both runs, by one who drops every later path to a node that has been reached."""
    search = Search(problem, "astar", replace(rules, repeats="reached"))
    cost, order = show(tracing.goal_of(search).g), ", ".join(search.expanded)
    return {f"{v}_{x}": text for v in VERSIONS for x, text in (("order", order), ("cost", cost))}


def _uneven(rng: Random, problem: Problem) -> Heuristic:
    """Admissible, but nearly exact at one node and low elsewhere, so that node waits too long."""
    true = costs_to(problem.goals, problem.edges)
    h: Heuristic = {n: min(cost, 1 + int(rng.random() * cost * 0.6)) for n, cost in true.items()}
    # Only a delay on a cheapest path can mislead the closed set.
    late = min((cost + true[b], b) for a, b, cost in problem.edges if a == problem.start)[1]
    h[late] = max(true[late] - pick(rng, range(3)), 1)
    return h


def _wishes(graph: Graph, level: Level, rules: dict[Repeats, Rules]) -> Iterator[bool]:
    # Far cheaper than a search: only a broken arc beyond the start can mislead the closed set.
    problem = graph.problem
    yield any(
        problem.h[a] > cost + problem.h[b] and a != problem.start for a, b, cost in problem.edges
    )
    closed = Search(problem, "astar", rules["closed"]).run()
    yield len(closed.expanded) >= min(EXPANSIONS[level]) - 1
    yield tracing.goal_of(closed).g > costs_to(problem.goals, problem.edges)[problem.start]
    reopen = Search(problem, "astar", rules["reopen"]).run()
    yield len(reopen.expanded) in EXPANSIONS[level] and len(reopen.expanded) > len(closed.expanded)
    yield all(not tracing.count_ties(Search(problem, "astar", r)) for r in rules.values())


KIND = Kind(
    "Closed set or reopening",
    "Best-first search",
    "runs A* with a closed set and with reopening, and says what two claims about them need of h",
    generate,
    targets=("misses-cheaper-path",),
)
