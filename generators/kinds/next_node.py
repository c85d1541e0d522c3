from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random

from generators.graphs.numbering import Graph, admissible, numbered
from generators.graphs.shapes import Plan, Shape, shapes
from generators.kind import Kind
from generators.parts import Wrong, named, traps
from generators.sampling import between, first_good, pick
from generators.wording import added, arrowed, path_cost
from grader.checks import ChoiceCheck, NumberCheck
from grader.checks.follow import ByOption
from grader.content import Frame, Replay, Table, Text
from grader.fields import Answer, ChoiceField, NumberField
from grader.numbers import Number, show
from grader.question import Level, Part, Question
from grader.solver.problem import Path, Problem
from grader.solver.rules import Profile
from grader.solver.search import Entry

PLANS = {
    "easy": Plan(inner=6, edges=11, columns=(2,)),
    "medium": Plan(inner=7, edges=14, columns=(3,)),
    "hard": Plan(inner=8, edges=17, columns=(3,)),
}
ENTRIES = {"easy": 4, "medium": 4, "hard": 5}

Measure = Callable[[Entry], Number]
# An entry's value is its f here.
ALGORITHMS: dict[str, tuple[str, str, Measure]] = {
    "ucs": ("uniform-cost search", "g", lambda entry: entry.g),
    "greedy": ("greedy best-first search", "h", lambda entry: entry.value - entry.g),
    "astar": ("A*", "f", lambda entry: entry.value),
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # Left to chance, the cheapest entry would nearly always be one with the fewest edges.
    deep = rng.random() < 0.5
    graph, frontier = first_good(_candidates(rng, level, deep), lambda pair: _wishes(*pair, deep))
    problem = graph.problem
    options = named(entry.node for entry in frontier)
    parts, frames = [], []
    key: dict[str, Answer] = {}
    for part, (name, symbol, measure) in ALGORITHMS.items():
        best = min(frontier, key=measure)
        key[part] = best.node
        why = f"For {name} the least {symbol} decides: {best.node} has {show(measure(best))}."
        reasons = {e.node: f"{e.node} has {symbol} = {show(measure(e))}." for e in frontier}
        prompt = f"Which node does {name} expand next?"
        parts.append(Part(part, prompt, ChoiceField(options, "nodes"), ChoiceCheck(why, reasons)))
        frames.append(Frame(why, (name, best.node), best.path, tuple(e.node for e in frontier)))

    # A wrong choice alone may be a slip. The value beside it shows how it was made.
    entries = {entry.node: entry for entry in frontier}
    best = entries[str(key["astar"])]
    key["value"] = show(best.value)
    parts.append(
        Part(
            "value",
            "What is the f of the node that you chose for A*?",
            NumberField(),
            NumberCheck(f"{best.node} has f = g + h = {added((best.g, problem.h[best.node]))}."),
            follow=ByOption(("astar",), {node: show(e.value) for node, e in entries.items()}),
        )
    )

    by_h, by_g = str(key["greedy"]), str(key["ucs"])
    wrong: list[Wrong] = [
        ("ignores-g", {"astar": by_h, "value": show(problem.h[by_h])}),
        ("ignores-h", {"astar": by_g, "value": show(entries[by_g].g)}),
    ]
    by_edge = _by_last_edge(problem, frontier)
    if all(node not in (None, key[part]) for part, node in by_edge.items()):
        picks = {part: str(node) for part, node in by_edge.items()}
        value = problem.cost(entries[picks["astar"]].path[-2:]) + problem.h[picks["astar"]]
        wrong.append(("last-edge-as-g", picks | {"value": show(value)}))
    # The easy level has its g worked out already.
    width = 3 if level == "easy" else 2
    listing = Table(
        ("Node", "Reached by", "g")[:width],
        tuple((e.node, arrowed(e.path), show(e.g))[:width] for e in frontier),
    )
    working = Table(
        ("Path", "g", "h", "f = g + h"),
        tuple(
            (arrowed(e.path), path_cost(problem, e.path), show(h), added((e.g, h)))
            for e in frontier
            for h in [problem.h[e.node]]
        ),
    )
    return Question(
        statement=(
            Text("A search has reached this frontier. Each algorithm goes on from here."),
            listing,
            graph.figure,
        ),
        conventions=("Each node is on the frontier only by the path that the table gives.",),
        parts=tuple(parts),
        key=key,
        solution=(
            working,
            Replay(
                ("Algorithm", "Expands"),
                tuple(frames),
                (("path", "taken"), ("open", "on the frontier")),
            ),
        ),
        traps=traps(key, wrong),
        problem=problem,
    )


def _candidates(rng: Random, level: Level, deep: bool) -> Iterator[tuple[Graph, list[Entry]]]:
    """A frontier depends on the shape alone, so each one is tried with several sets of numbers."""
    for shape in shapes(rng, PLANS[level], reuse=12):
        paths = _some_frontier(rng, shape, ENTRIES[level])
        for _ in range(16 if len(paths) == ENTRIES[level] else 0):
            graph = _deep_bargain(rng, shape, paths) if deep else numbered(rng, shape, admissible)
            costs = ((path, graph.problem.cost(path)) for path in paths)
            yield graph, [Entry(0, 0, path, g, g + graph.problem.h[path[-1]]) for path, g in costs]


def _deep_bargain(rng: Random, shape: Shape, paths: list[Path]) -> Graph:
    """Numbers under which one of the longer paths is cheap, but has a long way still to go."""
    fewest = min(map(len, paths))
    bargain = rng.choice([path for path in paths if len(path) > fewest] or paths)
    ranges = {path[-2:]: (5, 9) if len(path) == 2 else (2, 9) for path in paths}
    ranges |= dict.fromkeys(pairwise(bargain), (1, 3))
    ranges |= {arc: (5, 9) for arc in shape.arcs if arc[0] == bargain[-1]}
    edges = tuple((a, b, between(rng, *ranges.get((a, b), (1, 9)))) for a, b in shape.arcs)
    problem = Problem(shape.start, shape.goals, edges, {}, shape.directed, shape.positions)
    return Graph(shape, problem).with_h(admissible(rng, problem))


def _some_frontier(rng: Random, shape: Shape, size: int) -> list[Path]:
    """Expand at random, away from the goal, until the frontier has grown to about this size."""
    beside_goal = {a for a, b in shape.arcs if b in shape.goals}
    reached: dict[str, Path] = {shape.start: (shape.start,)}
    frontier = [shape.start]
    while len(frontier) < size and (inland := [n for n in frontier if n not in beside_goal]):
        node = pick(rng, inland)
        children = [b for a, b in shape.arcs if a == node and b not in reached]
        reached |= {child: (*reached[node], child) for child in children}
        frontier = [other for other in frontier if other != node] + children
    return [reached[node] for node in sorted(frontier)]


def _clear_least(frontier: list[Entry], measure: Measure) -> str | None:
    first, second = sorted(frontier, key=measure)[:2]
    return first.node if measure(first) < measure(second) else None


def _by_last_edge(problem: Problem, frontier: list[Entry]) -> dict[str, str | None]:
    return {
        "ucs": _clear_least(frontier, lambda e: problem.cost(e.path[-2:])),
        "astar": _clear_least(frontier, lambda e: problem.cost(e.path[-2:]) + problem.h[e.node]),
    }


def _wishes(graph: Graph, frontier: list[Entry], deep: bool) -> Iterator[bool]:
    picks = {_clear_least(frontier, measure) for _, _, measure in ALGORITHMS.values()}
    yield len(picks - {None}) == 3
    # A real search would have kept any cheaper path from a node that it has expanded.
    problem = graph.problem
    expanded = {entry.path[:end] for entry in frontier for end in range(1, len(entry.path))}
    yield all(
        problem.cost((*path, entry.node)) >= entry.g
        for path in expanded
        for entry in frontier
        if entry.node in problem.successors[path[-1]]
    )
    cheapest = min(frontier, key=lambda entry: entry.g)
    yield deep == any(len(entry.path) < len(cheapest.path) for entry in frontier)


KIND = Kind(
    "Which node is next?",
    "Best-first search",
    "picks from one frontier what uniform-cost search, greedy search and A* each expand next",
    generate,
    targets=("ignores-g", "ignores-h"),
    varied_targets=("last-edge-as-g",),
)
