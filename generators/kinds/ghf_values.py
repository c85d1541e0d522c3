from collections.abc import Iterator
from random import Random

from generators.graphs.numbering import Graph, admissible, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, shown, traps
from generators.sampling import first_good
from generators.wording import added, arrowed, path_cost
from grader.checks import NumberCheck
from grader.checks.follow import Total
from grader.content import Frame, Replay, Text
from grader.fields import Answer, NumberField
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to
from grader.solver.problem import Path, Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=4, edges=8, columns=(2,)),
    "medium": Plan(inner=6, edges=12),
    "hard": Plan(inner=7, edges=15, columns=(3,), directed=False),
}
EDGES_ON_PATH = {"easy": 2, "medium": 3, "hard": 4}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    walks = (
        (graph, _walk(rng, graph.problem, EDGES_ON_PATH[level]))
        for graph in graphs(rng, PLANS[level], admissible)
    )
    graph, path = first_good(walks, lambda walk: _wishes(*walk, level))
    problem, node = graph.problem, path[-1]
    g, h = problem.cost(path), problem.h[node]
    key: dict[str, Answer] = {**shown({"g": g, "h": h, "f": g + h})}
    why = {
        "g": f"g adds up every edge on this path: {path_cost(problem, path)}.",
        "h": f"h is the estimate at the path's last node: h({node}) = {show(h)}.",
        "f": f"f = g + h = {added((g, h))}.",
    }

    last_edge = problem.cost(path[-2:])
    wrong: list[Wrong] = [("last-edge-as-g", shown({"g": last_edge, "f": last_edge + h}))]
    for first in (0, 1):
        total = sum(problem.h[n] for n in path[first:])
        wrong.append(("accumulates-h", shown({"f": g + total})))
        wrong.append(("accumulates-h", shown({"h": total, "f": g + total})))
    frames = (Frame(why[part], (part, str(key[part])), path) for part in "ghf")
    return Question(
        statement=(
            Text(f"Take the path {arrowed(path)}. What g, h and f would A* give it?"),
            graph.figure,
        ),
        parts=tuple(
            Part(
                part,
                f"What is {part} for {arrowed(path)}?",
                NumberField(),
                NumberCheck(why[part]),
                follow=Total(("g", "h")) if part == "f" else None,
            )
            for part in "ghf"
        ),
        key=key,
        solution=(Replay(("Quantity", "Value"), tuple(frames), (("path", "the path"),)),),
        traps=traps(key, wrong),
        problem=problem,
    )


def _walk(rng: Random, problem: Problem, edges: int) -> Path:
    """A path that avoids loops and goals. It is shorter than asked if it gets stuck."""
    path = [problem.start]
    while len(path) <= edges:
        onward = [n for n in problem.successors[path[-1]] if n not in (*path, *problem.goals)]
        if not onward:
            break
        path.append(rng.choice(onward))
    return tuple(path)


def _wishes(graph: Graph, path: Path, level: Level) -> Iterator[bool]:
    problem = graph.problem
    yield len(path) == EDGES_ON_PATH[level] + 1
    yield problem.cost(path) != problem.h[path[-1]]
    # A wrong method that is off by only one would look like a slip.
    yield problem.cost(path[:-1]) > 1 and sum(problem.h[node] for node in path[1:-1]) > 1
    # g belongs to the path, and is not the cheapest cost of its last node.
    if level != "easy":
        yield problem.cost(path) > costs_to(path[-1:], problem.arcs)[problem.start]


KIND = Kind(
    "g, h and f of a path",
    "Best-first search",
    "computes g, h and f for a path in a drawn graph",
    generate,
    targets=("last-edge-as-g", "accumulates-h"),
)
