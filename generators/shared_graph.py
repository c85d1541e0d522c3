"""One graph with two goals for several traces, as on an exercise sheet.

The names decide the searches by depth, the costs decide uniform-cost search, and h decides A*. So
they are chosen in that order, and the tries add up where they would otherwise multiply.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random

from generators.graphs.numbering import Graph, consistent, numbered
from generators.graphs.scattering import scattered_graphs
from generators.graphs.shapes import Plan
from generators.kinds import astar_trace, ucs_trace
from generators.sampling import first_good
from generators.workings import tracing
from generators.workings.trace_tasks import by_depth, is_short, under
from grader.question import Level
from grader.solver.rules import Algorithm, Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=6, edges=12, goals=2),
    "medium": Plan(inner=7, edges=13, columns=(3,), goals=2, back_arcs=1),
    "hard": Plan(inner=8, edges=15, columns=(3,), goals=2, back_arcs=2),
}
# The least number of expansions of each search. It may make one more.
EXPANSIONS: dict[Algorithm, dict[Level, int]] = {
    "bfs": {"easy": 4, "medium": 5, "hard": 6},
    "dfs": {"easy": 4, "medium": 4, "hard": 5},
    "ucs": {"easy": 5, "medium": 6, "hard": 7},
    "astar": {"easy": 3, "medium": 4, "hard": 5},
}
ROUNDS, COSTS, HEURISTICS = 8, 60, 20  # how many tries of the whole, and of each later choice


def shared_graph(seed: str, level: Level, profile: Profile) -> Graph:
    by_cost = profile.rules("ucs"), profile.rules("astar")
    return _sample(seed, level, (by_depth(profile, "bfs"), by_depth(profile, "dfs"), *by_cost))


@lru_cache(maxsize=8)  # each of the tasks asks
def _sample(seed: str, level: Level, rules: tuple[Rules, ...]) -> Graph:
    rng, wishes = Random(f"{level}/{seed}"), _Wishes(level, rules)
    named = scattered_graphs(rng, under(rules[0], PLANS[level]))

    def attempt() -> Graph:
        shape = first_good(named, wishes.of_names).shape
        priced = (numbered(rng, shape, None, 7, (1, 12)) for _ in range(COSTS))
        graph = first_good(priced, wishes.of_costs)
        informed = (graph.with_h(consistent(rng, graph.problem)) for _ in range(HEURISTICS))
        return first_good(informed, wishes.of_h) if all(wishes.of_costs(graph)) else next(informed)

    return first_good(islice(iter(attempt, None), ROUNDS), wishes.of_all)


class _Wishes:
    def __init__(self, level: Level, rules: tuple[Rules, ...]) -> None:
        self.rules = dict(zip(EXPANSIONS, rules, strict=True))
        self.steps = {name: (least[level], least[level] + 1) for name, least in EXPANSIONS.items()}

    def search(self, graph: Graph, algorithm: Algorithm) -> Search:
        return Search(graph.problem, algorithm, self.rules[algorithm])

    def of_names(self, graph: Graph) -> Iterator[bool]:
        deep = self.search(graph, "dfs")
        yield from is_short(deep, self.steps["dfs"])
        yield len(deep.expanded) >= len(tracing.goal_of(deep).path)
        wide = self.search(graph, "bfs")
        yield from is_short(wide, self.steps["bfs"])
        yield tracing.goal_of(deep).path != tracing.goal_of(wide).path

    def of_costs(self, graph: Graph) -> Iterator[bool]:
        yield from ucs_trace.wishes(graph, self.rules["ucs"], self.steps["ucs"], (0, 1))

    def of_h(self, graph: Graph) -> Iterator[bool]:
        search = self.search(graph, "astar")
        yield from is_short(search, self.steps["astar"])
        yield from tracing.go_astray(astar_trace.WRONG_ORDER, search)

    def of_all(self, graph: Graph) -> Iterator[bool]:
        # Equal work matters most, should no round meet every wish.
        for algorithm, steps in self.steps.items():
            yield from is_short(self.search(graph, algorithm), steps)
        yield from self.of_costs(graph)
        yield from self.of_h(graph)
