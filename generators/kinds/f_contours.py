from collections.abc import Iterator
from random import Random

from generators.graphs.contours import with_rises
from generators.graphs.numbering import Graph
from generators.graphs.shapes import Plan, Shape, shapes
from generators.kind import Kind
from generators.parts import Wrong, node_table, number_part, shown, traps
from generators.sampling import first_good, repeatedly
from generators.wording import REPEATS, path_cost, route
from grader.checks import TableCheck
from grader.checks.case import dashed
from grader.checks.follow_estimates import Contours
from grader.content import Frame, Replay, Text
from grader.fields import Answer, Cell, Option, TableField
from grader.numbers import Number
from grader.question import Level, Part, Question
from grader.solver.problem import Arc, Path, Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=5, edges=9, columns=(2,)),
    "medium": Plan(inner=6, edges=11, columns=(2,)),
    "hard": Plan(inner=7, edges=13, columns=(3,)),
}
# How many nodes are below, on and above C*. On average each class has a third of them.
COUNTS = {
    "easy": ((2, 1, 2), (2, 2, 1), (1, 2, 2)),
    "medium": ((2, 2, 2), (3, 1, 2), (2, 3, 1), (1, 2, 3)),
    "hard": ((3, 2, 2), (2, 3, 2), (2, 2, 3)),
}
CLASSES = (Option("must", "Must"), Option("may", "May"), Option("never", "Never"))
VERDICTS = {
    "must": "is below C* = {}, so it must be expanded before the goal is taken",
    "may": "equals C* = {}, so it ties with the goal, and may or may not be expanded",
    "never": "is above C* = {}, so the goal is taken first, and it is never expanded",
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    counts, supply = rng.choice(COUNTS[level]), shapes(rng, PLANS[level], reuse=10)
    graph = first_good(repeatedly(lambda: _try(rng, next(supply), counts)), _wishes)
    problem, paths = graph.problem, _cheapest_paths(graph.problem)
    nodes, best = problem.nodes[1:-1], problem.cost(paths["G"])
    g = {node: problem.cost(paths[node]) for node in nodes}
    f = {node: g[node] + problem.h[node] for node in nodes}
    classes = _classes(f, best)
    key: dict[str, Answer] = {"f_values": shown(f), "optimal": str(best), "contours": classes}

    cheapest = {
        node: f"The cheapest path to {node} is {dashed(p)}, and costs {path_cost(problem, p)}."
        for node, p in paths.items()
    }
    sums = {n: f"{cheapest[n]} So f({n}) = {g[n]} + {problem.h[n]} = {f[n]}." for n in nodes}
    verdicts = {n: f"f({n}) = {f[n]} {VERDICTS[classes[n]].format(best)}." for n in nodes}
    optimal = f"{cheapest['G']} So C* = {best}."
    frames = [Frame(optimal, ("G", str(best), "goal"), paths["G"])]
    order = sorted(nodes, key=lambda node: (f[node], len(paths[node])))
    for place, node in enumerate(order, 1):
        done, may, never = (tuple(n for n in order[:place] if classes[n] == c) for c in VERDICTS)
        text, cells = f"{cheapest[node]} {verdicts[node]}", (node, str(f[node]), classes[node])
        frames.append(Frame(text, cells, paths[node], may, done, never))

    last_edge = {node: problem.cost(paths[node][-2:]) + problem.h[node] for node in nodes}
    wrong: list[Wrong] = [("ignores-h", {"f_values": shown(g)})]
    # One cell that is wrong in either way is anyone's slip.
    if sum(last_edge[node] != f[node] for node in nodes) > 1:
        wrong.append(("last-edge-as-g", {"f_values": shown(last_edge)}))
    for sure in ("must", "never") if counts[1] > 1 else ():
        decided = {node: sure if c == "may" else c for node, c in classes.items()}
        wrong.append(("equal-f-is-decided", {"contours": decided}))
    return Question(
        statement=(
            Text(
                f"A* searches {route(problem)}, and h is consistent. Find out which nodes it "
                "expands, without tracing it."
            ),
            graph.figure,
        ),
        conventions=(
            "Here f(n) = g(n) + h(n), where g(n) is the cost of the cheapest path from S to n.",
            "The search ends when the goal is taken from the frontier. Ties may be broken in any "
            "way, including ties with the goal.",
            REPEATS["reopen"],
        ),
        parts=(
            Part("f_values", "Give f of each node.", node_table(nodes, "f"), TableCheck(sums), 3),
            number_part(
                "optimal",
                "What is C*, the cost of the cheapest path from S to G?",
                optimal,
            ),
            Part(
                "contours",
                "Say of each node whether it must be expanded however ties are broken, may be "
                "expanded depending on the ties, or is never expanded.",
                TableField(tuple(Cell(node, node) for node in nodes), CLASSES),
                TableCheck(verdicts),
                weight=6,
                follow=Contours(("f_values", "optimal"), best),
            ),
        ),
        key=key,
        solution=(
            Text(
                "With a consistent h, f never falls along a path, so A* takes nodes in the order "
                "of their f until it takes the goal at f = C*."
            ),
            Replay(
                ("Node", "f", "Expanded"),
                tuple(frames),
                (
                    ("path", "cheapest path"),
                    ("done", "must"),
                    ("open", "may"),
                    ("flagged", "never"),
                ),
            ),
        ),
        traps=traps(key, wrong),
        problem=problem,
    )


def _try(rng: Random, shape: Shape, counts: tuple[int, int, int]) -> Graph | None:
    """Choose each node's f first, counted from f(S), and one cheapest path to it."""
    below, on, above = counts
    best = rng.randint(2, 5)
    values = [*rng.choices(range(best), k=below), *[best] * on]
    values += rng.choices(range(best + 1, best + 4), k=above)
    f, cheapest = {"S": 0}, set[Arc]()
    for value in sorted(values):
        a, b = rng.choice([(a, b) for a, b in shape.arcs if a in f and b not in f and b != "G"])
        f[b] = value
        cheapest.add((a, b))
    # A node on the only cheapest path to G is always expanded, even if its f is C*.
    last = [(a, b) for a, b in shape.arcs if b == "G" and f[a] < best]
    if not last:
        return None
    f["G"] = best
    cheapest.add(rng.choice(last))
    rises = {
        (a, b): f[b] - f[a] if (a, b) in cheapest else max(f[b] - f[a] + 1, 0) + rng.randrange(3)
        for a, b in shape.arcs
    }
    return with_rises(rng, shape, rises)


def _cheapest_paths(problem: Problem) -> dict[str, Path]:
    everywhere = Search(Problem("S", (), problem.edges), "ucs", Rules(repeats="reopen"))
    return {step.taken.node: step.taken.path for step in everywhere.steps()}


def _classes(f: dict[str, Number], best: Number) -> dict[str, str]:
    return {n: "must" if v < best else "may" if v == best else "never" for n, v in f.items()}


def _wishes(graph: Graph) -> Iterator[bool]:
    problem = graph.problem
    paths = _cheapest_paths(problem)
    f = [problem.cost(paths[node]) + problem.h[node] for node in problem.nodes[1:-1]]
    # No one number, written in every box, should be worth much.
    yield all(f.count(value) <= 3 for value in f)
    yield sum(len(paths[node]) > 2 for node in problem.nodes[1:-1]) > 1


KIND = Kind(
    "Contours of f",
    "Best-first search",
    "sorts nodes into those that A* must, may and never will expand",
    generate,
    targets=("ignores-h",),
    varied_targets=("last-edge-as-g", "equal-f-is-decided"),
)
