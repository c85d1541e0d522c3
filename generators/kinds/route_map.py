from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, dist, floor
from random import Random

from generators.graphs.numbering import Graph
from generators.graphs.scattering import scattered_shapes
from generators.graphs.shapes import Plan, Shape
from generators.kind import Kind
from generators.parts import Wrong, traps
from generators.sampling import first_good
from generators.wording import path_cost, search_rules
from generators.workings import orders, tracing
from generators.workings.trace_tasks import NAMES
from grader.checks.case import dashed
from grader.content import Text
from grader.fields import Answer
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=6, edges=11, columns=(3,), directed=False),
    "medium": Plan(inner=8, edges=15, columns=(3, 4), directed=False),
    "hard": Plan(inner=9, edges=17, columns=(4,), directed=False),
}
EXPANSIONS: dict[Algorithm, dict[Level, tuple[int, ...]]] = {
    "greedy": {"easy": (3, 4), "medium": (3, 4), "hard": (4, 5)},
    "astar": {"easy": (4, 5), "medium": (5, 6), "hard": (6, 7)},
}
WRONG: dict[Algorithm, tuple[str, ...]] = {
    "greedy": ("greedy-adds-g",),
    "astar": ("ignores-g", "ignores-h"),
}
WHY: dict[Algorithm, str] = {
    "greedy": "Greedy search takes the entry whose town has the least h.",
    "astar": "A* takes the entry with the least f = g + h, where g is the length of its route.",
}
PIXELS_A_KM, ROAD_SETS = 12, 4
WINDING = (1, 1, 1.1, 1.2, 1.4, 1.7, 2)  # how much longer than the straight line a road may be


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # One set of rules serves both searches. Greedy search could circle for ever without any.
    rules = profile.rules("astar", goal_test="expand")
    rules = replace(rules, repeats="path") if rules.repeats in ("none", "reached") else rules
    graph = first_good(_maps(rng, rules, level), lambda graph: _wishes(graph.problem, rules, level))
    problem = graph.problem
    searches = [Search(problem, algorithm, rules) for algorithm in WHY]
    replays = [tracing.replay(search) for search in searches]
    hasty, best = (tracing.goal_of(search).path for search in searches)
    key = {part: answer for s in searches for part, answer in _answers(s, s.algorithm).items()}
    wrong: list[Wrong] = [
        (code, _answers(other, search.algorithm))
        for search in searches
        for code, other in _wrong(search)
    ]
    return Question(
        statement=(
            Text(
                "This map shows towns and two-way roads, with each road's length in km. A town's h "
                "is its straight-line distance to G, rounded down. Find a route from S to G by "
                "greedy best-first search, and then by A*."
            ),
            graph.figure,
        ),
        conventions=(
            " ".join(WHY.values()),
            *search_rules(rules)[:2],
            "List a town each time that it is expanded.",
        ),
        parts=tuple(part for search in searches for part in _parts(search)),
        key=key,
        solution=(
            Text(f"Greedy search returns {dashed(hasty)}, of {path_cost(problem, hasty)} km."),
            replays[0],
            Text(
                f"A* returns {dashed(best)}, of {path_cost(problem, best)} km. No road is shorter "
                "than the straight line, so h never overestimates and this route is the shortest."
            ),
            replays[1],
        ),
        traps=traps(key, wrong),
        problem=problem,
        algorithm="astar",
        rules=rules,
    )


def _maps(rng: Random, rules: Rules, level: Level) -> Iterator[Graph]:
    """Greedy search hardly looks at the roads, so a layout that suits it gets several sets."""
    for shape in scattered_shapes(rng, PLANS[level]):
        suits = next(_wishes(_map(rng, shape).problem, rules, level))
        yield from (_map(rng, shape) for _ in range(ROAD_SETS * suits))


def _map(rng: Random, shape: Shape) -> Graph:
    """Drawn to scale. Roads are rounded up and h down, which keeps h consistent."""

    def km(a: str, b: str) -> float:
        return dist(shape.positions[a], shape.positions[b]) / PIXELS_A_KM

    roads = tuple((a, b, ceil(km(a, b) * rng.choice(WINDING))) for a, b in shape.arcs)
    h = {town: floor(km(town, shape.goals[0])) for town in shape.positions}
    return Graph(shape, Problem(shape.start, shape.goals, roads, dict(h), False, shape.positions))


def _order_part(search: Search) -> Part:
    algorithm = search.algorithm
    prompt = f"List the towns in the order in which {NAMES[algorithm]} takes them."
    prompt += f" {orders.GOAL_OPTIONAL}"
    return orders.order_part(f"{algorithm}_order", prompt, search, WHY[algorithm], 3)


def _parts(search: Search) -> tuple[Part, ...]:
    order = _order_part(search)
    path, cost = orders.results_of(order, search, 1)
    prompt = f"Which route does {NAMES[search.algorithm]} return?"
    return (
        order,
        replace(path, id=f"{search.algorithm}_path", prompt=prompt),
        replace(cost, id=f"{search.algorithm}_cost", prompt="How long is that route, in km?"),
    )


def _answers(search: Search, name: str) -> dict[str, Answer]:
    order, goal = orders.order_of(search), search.solution
    result = {f"{name}_path": dashed(goal.path), f"{name}_cost": show(goal.g)} if goal else {}
    return {f"{name}_order": order, **result}


def _wrong(right: Search) -> Iterator[tuple[str, Search]]:
    """Without h and without a memory of other paths, nobody would get to the end."""
    endless = ("ignores-h",) if right.rules.repeats == "path" else ()
    return tracing.wrong_searches((c for c in WRONG[right.algorithm] if c not in endless), right)


def _wishes(problem: Problem, rules: Rules, level: Level) -> Iterator[bool]:
    searches = [Search(problem, algorithm, rules) for algorithm in WHY]
    for search in searches:
        expansions = EXPANSIONS[search.algorithm][level]
        goal = search.run(max(expansions)).solution
        yield goal is not None and len(search.expanded) in expansions
    hasty, best = map(tracing.goal_of, searches)
    yield best.g < hasty.g
    yield not any(tracing.count_ties(Search(problem, algorithm, rules)) for algorithm in WHY)
    # One who ignores h still finds the shortest route, so the order alone has to show it.
    astar = searches[1]
    blind = (other for code, other in _wrong(astar) if code == "ignores-h")
    yield from orders.are_told_apart(_order_part(astar), astar, blind, Fraction(1, 3))


KIND = Kind(
    "Route on a map",
    "Best-first search",
    "runs greedy search and A* on a road map with straight-line distances",
    generate,
    targets=(*WRONG["greedy"], *WRONG["astar"]),
)
