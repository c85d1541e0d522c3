from collections.abc import Iterator
from random import Random

from generators.graphs.numbering import Graph, graphs, with_violations
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import edge_selection, traps
from generators.sampling import first_good
from generators.wording import CONSISTENT, listed
from generators.workings.estimates import arc_replay, arc_tests, broken_edges, miscounted_arcs
from grader.checks import SelectionCheck
from grader.content import Text
from grader.fields import Answer
from grader.question import Level, Part, Question
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=4, edges=8, columns=(2,)),
    "medium": Plan(inner=6, edges=11, back_arcs=1),
    "hard": Plan(inner=6, edges=12, directed=False),
}
# "None" is right about as often as ticking at random pays.
BROKEN = {
    "easy": (0, 1, 1, 1, 2, 2, 2),
    "medium": (0, 1, 1, 2, 2, 3, 3),
    "hard": (0, 1, 2, 2, 3, 3, 3),
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    count, with_equality = rng.choice(BROKEN[level]), rng.random() < 0.7
    with_rise = PLANS[level].directed and rng.random() < 0.5
    candidates = graphs(
        rng, PLANS[level], lambda rng, p: with_violations(rng, p, count, False), reuse=80
    )
    graph = first_good(candidates, lambda graph: _wishes(graph, count, with_equality, with_rise))
    problem = graph.problem
    broken = broken_edges(problem, problem.h)
    key: dict[str, Answer] = {"violations": broken}
    field = edge_selection(problem)
    word = "arc" if problem.directed else "edge"
    verdict = f"Every {word} passes the test, so h is consistent."
    if broken:
        labels = listed(option.label for option in field.options if option.id in broken)
        verdict = f"h is not consistent: it falls too steeply on {labels}."
    both_ways = ("An undirected edge is two arcs, one each way.",) * (not problem.directed)
    one_way = (Text("Test each edge from its end with the larger h. The other way always holds."),)
    return Question(
        statement=(Text("Is the heuristic h consistent on this graph?"), graph.figure),
        conventions=(CONSISTENT, *both_ways),
        parts=(
            Part(
                "violations",
                f"Mark every {word} that breaks consistency.",
                field,
                SelectionCheck(arc_tests(problem)),
            ),
        ),
        key=key,
        solution=(*one_way * (not problem.directed), arc_replay(problem), Text(verdict)),
        traps=traps(key, miscounted_arcs(problem)),
        problem=problem,
    )


def _wishes(graph: Graph, count: int, with_equality: bool, with_rise: bool) -> Iterator[bool]:
    problem, h = graph.problem, graph.problem.h
    yield len(broken_edges(problem, h)) == count
    level = sum(h[a] == cost + h[b] for a, b, cost in problem.arcs)
    yield level in (2, 3) if with_equality else level <= 1
    # A steep rise breaks nothing, but one who tests the wrong way round marks it.
    yield not with_rise or any(h[b] > cost + h[a] for a, b, cost in problem.arcs)


KIND = Kind(
    "Consistency",
    "Heuristics",
    "marks every arc that breaks consistency",
    generate,
    varied_targets=("reversed-inequality", "equality-as-violation", "one-direction-only"),
)
