from collections.abc import Iterator
from random import Random

from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, node_table, number_part, shown, traps
from generators.sampling import first_good, repeatedly
from generators.wording import listed, route, search_rules
from generators.workings import tracing
from generators.workings.estimates import cheapest_path
from grader.checks import TableCheck
from grader.checks.case import dashed
from grader.checks.follow_estimates import Ranked
from grader.content import Bullets, Text
from grader.fields import Answer
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=5, edges=10, columns=(2,)),
    "medium": Plan(inner=7, edges=13, columns=(3,)),
    "hard": Plan(inner=8, edges=15, columns=(3,), tallest=4),
}
LIMITS = {"easy": 2, "medium": 2, "hard": 3}
ROWS = {"easy": (5, 6), "medium": (6, 7), "hard": (7, 8)}
TRACED = ("ignores-g", "ignores-h", "keeps-every-entry")
SIBLINGS = {"easy": "PQR", "medium": "PQR", "hard": "PQRT"}

# A node's own f, and the f of each of its children.
Subtrees = dict[str, tuple[int, list[int]]]


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # To remember the nodes that were reached would take the memory that this search lacks.
    rules = profile.rules("bounded-astar", width=LIMITS[level], repeats="path", goal_test="expand")
    # Three entries are nearly always enough to keep the cheapest path of so small a graph.
    loses = rules.width < 3 and rng.random() < 0.6
    candidates = graphs(rng, PLANS[level], _misleading, dearest=6, dearest_to_goal=12, reuse=25)
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules, loses))
    problem, subtrees = graph.problem, next(repeatedly(lambda: _subtrees(rng, SIBLINGS[level])))
    search = Search(problem, "bounded-astar", rules)
    least = {node: min(children) for node, (_, children) in subtrees.items()}
    key = _traced(search) | _backed_up(least)
    wrong: list[Wrong] = [
        *((code, _traced(other)) for code, other in tracing.wrong_searches(TRACED, search)),
        ("backs-up-largest", _backed_up({n: max(below) for n, (_, below) in subtrees.items()})),
        ("keeps-stale-f", _backed_up({node: own for node, (own, _) in subtrees.items()})),
    ]
    minima = {
        node: f"{node} takes the least f of its children: min({_listed(children)}) = {least[node]}."
        for node, (_, children) in subtrees.items()
    }
    best, second, *_ = sorted(least, key=least.__getitem__)
    limit = (
        f"RBFS goes into {best}, which has the least value, {least[best]}. Its limit is the best "
        f"alternative, {least[second]} at {second}."
    )
    expanded = "\n".join(
        f"{node} has f = {own}, and its children have f = {listed(children)}."
        for node, (own, children) in subtrees.items()
    )
    return Question(
        statement=(
            Text(
                f"Run A* {route(problem)} with room for only {rules.width} entries on its "
                "frontier, like a beam that is ranked by f."
            ),
            graph.figure,
        ),
        conventions=(
            "Take the entry with the least f = g + h. After each expansion keep only the "
            f"{rules.width} entries with the least f, old and new together, and forget the "
            "rest for good.",
            *search_rules(rules),
        ),
        parts=(
            tracing.trace_part(search, 6),
            tracing.result_parts(search, 1, 0)[0],
            Part(
                "backed_up",
                f"In another search, the root's children are {listed(subtrees)}.\n{expanded}\n"
                "Recursive best-first search (RBFS) and SMA* back up f-values when they forget. "
                "What f does each of these nodes have once all its children are forgotten?",
                node_table(subtrees, "f"),
                TableCheck(minima),
                weight=2,
            ),
            number_part(
                "limit",
                "With those values, RBFS goes from the root into one of these nodes again. What "
                "is its f-limit there, above which it gives up that subtree?",
                limit,
                follow=Ranked(("backed_up",), 1, "number"),
            ),
        ),
        key=key,
        solution=(
            tracing.replay(Search(problem, "bounded-astar", rules)),
            Text(_outcome(search)),
            Bullets((*minima.values(), limit)),
        ),
        traps=traps(key, wrong),
        problem=problem,
        algorithm="bounded-astar",
        rules=rules,
    )


def _misleading(rng: Random, problem: Problem) -> Heuristic:
    """Admissible, and highest along the cheapest path, so that this is soon forgotten."""
    true = costs_to(problem.goals, problem.arcs)
    best = cheapest_path(problem, problem.start, true)
    return {
        node: cost - int(cost * rng.random() * (0.2 if node in best else 0.8))
        for node, cost in true.items()
    }


def _listed(values: list[int]) -> str:
    return ", ".join(map(str, values))


def _traced(search: Search) -> dict[str, Answer]:
    return {
        part: answer for part, answer in tracing.trace_answers(search).items() if part != "cost"
    }


def _backed_up(values: dict[str, int]) -> dict[str, Answer]:
    return {"backed_up": shown(values), "limit": str(sorted(values.values())[1])}


def _subtrees(rng: Random, nodes: str) -> Subtrees | None:
    """Values with which RBFS really does expand each node and forget its children at once."""
    base = rng.randint(8, 30)
    subtrees = {
        node: (own, rng.sample(range(base + 5, base + 15), rng.randint(2, 3)))
        for node, own in zip(nodes, rng.sample(range(base, base + 5), len(nodes)), strict=True)
    }
    least, most = (sorted(pick(below) for _, below in subtrees.values()) for pick in (min, max))
    # If the node that is expanded last had the best child, RBFS would stay there.
    leaves_the_last = min(max(subtrees.values())[1]) > least[0]
    is_clear = len(set(least)) == len(nodes) and least[1] != most[1]
    return subtrees if leaves_the_last and is_clear else None


def _unbounded(search: Search) -> Search:
    return Search(search.problem, "astar", search.rules)


def _outcome(search: Search) -> str:
    found, best = tracing.goal_of(search), tracing.goal_of(_unbounded(search))
    if found.g == best.g:
        return f"{dashed(found.path)} costs {found.g}, and happens to be a cheapest path."
    return (
        f"{dashed(found.path)} costs {found.g}. The cheapest path, {dashed(best.path)}, costs "
        f"{best.g}, but the way to it was forgotten."
    )


def _wishes(graph: Graph, level: Level, rules: Rules, loses: bool) -> Iterator[bool]:
    search = Search(graph.problem, "bounded-astar", rules)
    steps = list(search.steps())
    yield len(steps) in ROWS[level]
    yield sum(bool(step.cut) for step in steps) >= 2
    yield (tracing.goal_of(search).g > tracing.goal_of(_unbounded(search)).g) == loses
    yield not tracing.count_ties(Search(graph.problem, "bounded-astar", rules))


KIND = Kind(
    "Search with little memory",
    "IDA*",
    "traces A* with a limited frontier, and backs up f-values as RBFS and SMA* do",
    generate,
    targets=(*TRACED, "backs-up-largest", "keeps-stale-f"),
)
