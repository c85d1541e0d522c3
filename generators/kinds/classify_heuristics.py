from random import Random

from generators.graphs.numbering import Graph, consistent, graphs, with_violations
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import traps
from generators.sampling import repeatedly
from generators.wording import ADMISSIBLE, CONSISTENT
from generators.workings.estimates import (
    arc_test,
    arcs_replay,
    compare_with_true_cost,
    heuristics_table,
    true_cost_replay,
)
from grader.checks import TableCheck
from grader.content import Bullets, Text
from grader.fields import Answer, Cell, Option, TableField
from grader.question import Level, Part, Question
from grader.solver.heuristics import overestimates, true_costs, violations
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=3, edges=6, columns=(2,)),
    "medium": Plan(inner=4, edges=8, columns=(2,)),
    "hard": Plan(inner=5, edges=10, back_arcs=1),
}
CLASSES = (
    Option("consistent", "Consistent and admissible"),
    Option("admissible", "Admissible, not consistent"),
    Option("neither", "Not admissible, not consistent"),
)
NAMES = {"h1": "h₁", "h2": "h₂", "h3": "h₃"}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # Drawn one by one, so that two answers say nothing about the third.
    classes = {name: rng.choice(CLASSES).id for name in NAMES}
    candidates = graphs(rng, PLANS[level], reuse=10)
    graph, heuristics = next(repeatedly(lambda: _try(rng, next(candidates), classes)))
    problem = graph.problem
    labelled = {NAMES[name]: h for name, h in heuristics.items()}
    reasons = {name: _reason(problem, h, NAMES[name]) for name, h in heuristics.items()}
    key: dict[str, Answer] = {"classes": classes}
    trusting = {name: c.replace("admissible", "consistent") for name, c in classes.items()}
    # One cell that is wrong in this way is anyone's slip.
    telling = list(classes.values()).count("admissible") > 1
    return Question(
        statement=(
            Text("Here are three heuristics for reaching G."),
            graph.figure,
            heuristics_table(problem.nodes, labelled),
        ),
        conventions=(ADMISSIBLE, CONSISTENT),
        parts=(
            Part(
                "classes",
                "Classify each heuristic. They need not all be in different classes.",
                TableField(tuple(Cell(*name) for name in NAMES.items()), CLASSES),
                TableCheck(reasons),
            ),
        ),
        key=key,
        solution=(
            Text("Work out the true costs first, and compare each heuristic with them."),
            true_cost_replay(problem, labelled),
            Text("Then test every arc."),
            arcs_replay(problem, labelled),
            Bullets(tuple(reasons.values())),
        ),
        traps=traps(key, [("admissible-implies-consistent", {"classes": trusting})] * telling),
        problem=problem,
    )


def _try(
    rng: Random, graph: Graph, classes: dict[str, str]
) -> tuple[Graph, dict[str, Heuristic]] | None:
    found: dict[str, Heuristic] = {}
    for name, wanted in classes.items():
        drawn = (_draw(rng, graph.problem, wanted) for _ in range(10))
        fits = (h for h in drawn if _class(graph.problem, h) == wanted and h not in found.values())
        if (h := next(fits, None)) is None:
            return None
        found[name] = h
    return graph, found


def _draw(rng: Random, problem: Problem, wanted: str) -> Heuristic:
    if wanted == "admissible":
        return with_violations(rng, problem, 1, keep_admissible=True)
    h = consistent(rng, problem)
    if wanted == "neither":
        node = rng.choice(problem.nodes[:-1])
        h[node] = int(true_costs(problem)[node]) + rng.randint(1, 2)
    return h


def _class(problem: Problem, h: Heuristic) -> str:
    if overestimates(h, true_costs(problem)):
        return "neither"
    return "admissible" if violations(problem, h) else "consistent"


def _reason(problem: Problem, h: Heuristic, name: str) -> str:
    true = true_costs(problem)
    for node in overestimates(h, true):
        fault = compare_with_true_cost(name, node, h[node], true[node])
        return f"{name} overestimates, so it cannot be consistent either: {fault}"
    for a, b in violations(problem, h):
        fault = arc_test(problem, h, (a, b, problem.successors[a][b]), name)
        return f"{name} is nowhere above h*, but it breaks the arc {a} → {b}: {fault}"
    return f"{name} is 0 at the goal and breaks no arc, so it is consistent, and admissible too."


KIND = Kind(
    "Classify heuristics",
    "Heuristics",
    "sorts three heuristics into consistent, admissible only, and neither",
    generate,
    varied_targets=("admissible-implies-consistent",),
)
