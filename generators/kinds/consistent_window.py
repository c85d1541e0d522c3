from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from generators.graphs.numbering import Graph, graphs, relaxed
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, number_part, shown, traps
from generators.sampling import first_good
from generators.wording import ADMISSIBLE, CONSISTENT, listed, path_cost
from generators.workings.estimates import cheapest_path
from grader.checks.case import dashed
from grader.content import Bullets, Frame, Replay, Text
from grader.fields import Answer
from grader.numbers import Number
from grader.question import Level, Question
from grader.solver.heuristics import costs_to
from grader.solver.problem import Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=4, edges=8, columns=(2,)),
    "medium": Plan(inner=6, edges=12),
    "hard": Plan(inner=6, edges=11, directed=False),
}
ARCS = {"easy": (1, 2), "medium": (2, 2), "hard": (3, 3)}  # into the node, and out of it


class Window(NamedTuple):
    graph: Graph
    node: str
    floors: dict[str, Number]  # the lower limit that the arc from each neighbour sets
    ceilings: dict[str, Number]  # the upper limit that the arc to each neighbour sets


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    candidates = graphs(rng, PLANS[level], relaxed, reuse=30)
    window = first_good((w for g in candidates for w in _windows(g, ARCS[level])), _wishes)
    graph, node, floors, ceilings = window
    problem, true = graph.problem, costs_to(("G",), graph.problem.arcs)
    lowest, highest, way = *_ends(window), cheapest_path(problem, node, true)
    key: dict[str, Answer] = {
        **shown({"lowest": lowest, "highest": highest, "admissible_limit": true[node]})
    }
    into, out = (
        [_floor(problem, m, node) for m in floors],
        [_ceiling(problem, node, m) for m in ceilings],
    )
    admissible = (
        f"The cheapest path from {node} is {dashed(way)}, and costs {path_cost(problem, way)}. "
        f"So h is admissible for 0 ≤ h({node}) ≤ {true[node]}."
    )
    frames = [
        Frame(text, (f"{m} → {node}", f"h({node}) ≥ {floor}".replace("-", "−")), (m, node))
        for text, (m, floor) in zip(into, floors.items(), strict=True)
    ] + [
        Frame(text, (f"{node} → {m}", f"h({node}) ≤ {ceiling}"), (node, m))
        for text, (m, ceiling) in zip(out, ceilings.items(), strict=True)
    ]
    verdict = (
        f"Every limit has to hold, so h is consistent for {lowest} ≤ h({node}) ≤ {highest}. "
        "Equality breaks no arc, so both ends are allowed."
    )
    ends = {
        "one-sided-window": (0, highest),
        "admissible-implies-consistent": (0, true[node]),
        "takes-loosest-limit": (max(min(floors.values()), 0), max(ceilings.values())),
        "equality-as-violation": (lowest + 1, highest - 1),
    }
    wrong: list[Wrong] = [
        (code, shown({"lowest": low, "highest": high})) for code, (low, high) in ends.items()
    ]
    both_ways = "An edge counts as two arcs, one in each direction."
    return Question(
        statement=(
            Text(
                f"The value h({node}) is still to be chosen, and the others stay as they are. "
                f"Every arc that does not touch {node} is consistent."
            ),
            graph.figure.hiding({node}),
        ),
        conventions=(CONSISTENT, *[both_ways] * (not problem.directed), ADMISSIBLE),
        parts=(
            number_part(
                "lowest",
                f"What is the least h({node}) that keeps h consistent?",
                f"{' '.join(into)} So h({node}) must be at least {lowest}.",
                weight=2,
            ),
            number_part(
                "highest",
                f"What is the greatest h({node}) that keeps h consistent?",
                f"{' '.join(out)} So h({node}) may be at most {highest}.",
                weight=2,
            ),
            number_part(
                "admissible_limit",
                f"If h need only be admissible, what is the greatest h({node})?",
                admissible,
            ),
        ),
        key=key,
        solution=(
            Text(
                f"Arcs into {node} limit h({node}) from below, and arcs out of it from above. Its "
                f"neighbours are {listed(sorted(floors | ceilings))}."
            ),
            Replay(("Arc", "Limit"), tuple(frames), (("path", "this arc"),)),
            Bullets((verdict, admissible)),
        ),
        traps=traps(key, wrong),
        problem=problem,
    )


def _windows(graph: Graph, arcs: tuple[int, int]) -> Iterator[Window]:
    problem, h = graph.problem, graph.problem.h
    # The nodes come column by column, and their names are random.
    for node in list(problem.positions)[1:-1]:
        floors = {a: h[a] - cost for a, b, cost in problem.arcs if b == node}
        ceilings = {b: cost + h[b] for b, cost in problem.alphabetical(node)}
        if (len(floors), len(ceilings)) == arcs:
            yield Window(graph, node, dict(sorted(floors.items())), ceilings)


def _ends(window: Window) -> tuple[Number, Number]:
    return max(0, *window.floors.values()), min(window.ceilings.values())


def _wishes(window: Window) -> Iterator[bool]:
    """Each wrong method misses by 2 or more, or at both ends, which no slip does."""
    (lowest, highest), loosest = _ends(window), max(window.ceilings.values())
    yield 2 <= lowest <= highest - 2
    yield loosest >= highest + 2
    true = costs_to(("G",), window.graph.problem.arcs)[window.node]
    yield true not in (highest, loosest)
    yield len(set(window.floors.values())) == len(window.floors)


def _floor(problem: Problem, before: str, node: str) -> str:
    h, cost = problem.h[before], problem.successors[before][node]
    limit = f"{h} − {cost} = {h - cost}".replace("-", "−")
    return f"{before} → {node} needs {h} ≤ {cost} + h({node}), so h({node}) ≥ {limit}."


def _ceiling(problem: Problem, node: str, after: str) -> str:
    h, cost = problem.h[after], problem.successors[node][after]
    return f"{node} → {after} needs h({node}) ≤ {cost} + {h} = {cost + h}."


KIND = Kind(
    "The consistent range of one value",
    "Heuristics",
    "gives the range in which one h(n) keeps h consistent, and the limit for admissibility",
    generate,
    targets=(
        "one-sided-window",
        "takes-loosest-limit",
        "admissible-implies-consistent",
        "equality-as-violation",
    ),
)
