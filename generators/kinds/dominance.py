from collections.abc import Iterator
from itertools import combinations
from random import Random

from generators.facts.claims import one_true_of_four
from generators.facts.counterexamples import small_graph
from generators.graphs.numbering import Graph, graphs, relaxed
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, node_selection, traps
from generators.sampling import repeatedly
from generators.workings.estimates import heuristics_table
from grader.checks import ChoiceCheck, SelectionCheck, TableCheck
from grader.content import Bullets, Frame, Replay, Text
from grader.fields import Answer, Cell, ChoiceField, Option, TableField
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=4, edges=7, columns=(2,)),
    "medium": Plan(inner=5, edges=9),
    "hard": Plan(inner=7, edges=12, columns=(3,)),
}
NAMES = ("h₁", "h₂", "h₃")
PAIRS = {f"h{a + 1}-h{b + 1}": (NAMES[a], NAMES[b]) for a, b in combinations(range(3), 2)}
VERDICTS = (
    Option("first", "The first dominates"),
    Option("second", "The second dominates"),
    Option("neither", "Neither dominates"),
)
HOW_MANY = "neither.", "exactly one.", "both."
# Which of three heuristics dominates which. Over all these, one pair in three has no winner.
_CHAIN, _ONE = ((0, 1), (1, 2), (0, 2)), ((0, 1),)
ORDERS = (_CHAIN, _CHAIN, ((0, 1), (0, 2)), ((0, 2), (1, 2)), _ONE, _ONE)

COUNTEREXAMPLE = small_graph(
    (("S", "A", 1), ("S", "B", 1), ("A", "G", 3), ("B", "G", 2)), {"S": 2, "A": 2, "B": 2, "G": 0}
)
_TIES = (
    "Take S → A and S → B costing 1, A → G costing 3, B → G costing 2, and h = 2 at S, A and B. "
    "Let h′ be the same but for h′(B) = 1, and let ties go to the goal, or else alphabetically. "
    "With h, A* expands S, A and B; with h′, only S and B."
)
_SUBSET = "g + h′ ≤ g + h, so a node with g + h < C* has g + h′ < C* too, and must be expanded."
_OPTIMAL = "Both are consistent, so both find a cheapest path, and there may be several."
_NEARER = "h′ ≤ h ≤ h* at every node."
_MAX = "h is the larger at every node, so the maximum is h and the minimum is h′."
_SOMEWHERE = "h must be higher somewhere, but the two are equal at a goal, and may be elsewhere."
_SUM = "Where h is exact and h′ is above 0, the sum overestimates; if h′ = 0, it is just h."
TRUE_CLAIMS = {
    "With h it may expand more nodes than with h′.": _TIES,
    "With h it may expand a node that it does not expand with h′.": _TIES,
    "It may expand the same nodes with both.": "It does if they differ only at nodes not reached.",
    "A node with g + h < C* is always expanded with h′ too.": _SUBSET,
    "The two paths returned always cost the same.": _OPTIMAL,
    "The two paths returned may differ.": _OPTIMAL,
    "h is never further from h* than h′ is.": _NEARER,
    "max(h, h′) is always h.": _MAX,
    "h + h′ may overestimate.": _SUM,
    "h may equal h′ at all nodes but one.": _SOMEWHERE,
}
FEWER_NODES = (
    "With h it always expands fewer nodes than with h′.",
    "With h it never expands more nodes than with h′.",
    "A node expanded with h is always expanded with h′ too.",
)
FALSE_CLAIMS = dict.fromkeys(FEWER_NODES, _TIES) | {
    "With h it may return a cheaper path than with h′.": _OPTIMAL,
    "With h it may return a dearer path.": _OPTIMAL,
    "It always returns the same path with both.": _OPTIMAL,
    "A node with g + h < C* may stay unexpanded when h′ is used.": _SUBSET,
    "h′ may be nearer to h* than h is.": _NEARER,
    "min(h, h′) is always h.": _MAX,
    "h + h′ is always admissible.": _SUM,
    "max(h, h′) may dominate h.": _MAX,
    "h is above h′ at every node but the goals.": _SOMEWHERE,
}

Heuristics = dict[str, Heuristic]


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    # The answers are drawn first, so that none is likelier than another.
    names, count = rng.sample(NAMES, 3), rng.choice((0, 1, 1, 1, 2, 2, 2))
    order = {(names[a], names[b]) for a, b in rng.choice(ORDERS)}
    # To ask which nodes one heuristic spares would say that the other does not dominate it.
    one, other = rng.choice(list(PAIRS.values()))
    candidates = graphs(rng, PLANS[level], reuse=30)
    graph, heuristics, g = next(
        repeatedly(lambda: _try(rng, next(candidates), order, (one, other), count))
    )
    problem, nodes = graph.problem, graph.problem.nodes[:-1]
    compared = {cell: _compare(heuristics, *pair) for cell, pair in PAIRS.items()}
    verdicts = {cell: verdict for cell, (verdict, _) in compared.items()}
    sums = {
        node: f"At {node}, "
        + " and ".join(
            f"g + {name} = {g[node]} + {(h := heuristics[name][node])} = {g[node] + h}"
            for name in (one, other)
        )
        + f". Below C* = {g['G']}: "
        + HOW_MANY[sum(_is_sure(g, heuristics[name], node) for name in (one, other))]
        for node in nodes
    }
    spared = _spared(g, heuristics[one], heuristics[other])
    claim, options = next(repeatedly(lambda: _claims(rng)))
    claim_why = f"The true statement is “{claim}” {TRUE_CLAIMS[claim]}"
    key: dict[str, Answer] = {
        "pairs": verdicts,
        "spared": spared,
        "claim": next(option.id for option in options if option.label == claim),
    }
    nobody = f"At each node, g + {one} and g + {other} are both below C* = {g['G']}, or neither is."
    return Question(
        statement=(
            Text(
                "These three heuristics are consistent. The row g holds the cost of the cheapest "
                f"path from S to each node, so C* = {g['G']}."
            ),
            graph.figure,
            heuristics_table(problem.nodes, heuristics | {"g": g}),
        ),
        conventions=(
            "One admissible heuristic dominates another if it is nowhere lower, and somewhere "
            "higher.",
            "C* is the cost of a cheapest path from S to G, and h* that from a node to G. A* tests "
            "for the goal when it takes an entry, and keeps the cheapest path to each node.",
        ),
        parts=(
            Part(
                "pairs",
                "Compare each pair of heuristics.",
                TableField(tuple(Cell(c, " against ".join(p)) for c, p in PAIRS.items()), VERDICTS),
                TableCheck({cell: reason for cell, (_, reason) in compared.items()}),
                weight=3,
            ),
            Part(
                "spared",
                "A* is sure to expand each node with g + h < C*. Which nodes pass that test with "
                f"exactly one of {one} and {other}?",
                node_selection(nodes),
                SelectionCheck(sums),
            ),
            Part(
                "claim",
                "Suppose that h dominates h′, both are consistent, and A* is run once with each "
                "under the same tie rule. Which statement is true? “May” means on some graph.",
                ChoiceField(options),
                ChoiceCheck(
                    claim_why,
                    {o.id: FALSE_CLAIMS[o.label] for o in options if o.label != claim},
                    {
                        option.id: COUNTEREXAMPLE
                        for option in options
                        if option.label in FEWER_NODES
                    },
                ),
            ),
        ),
        key=key,
        solution=(
            _replay(heuristics, sums, spared),
            Bullets(
                (
                    *(reason for _, reason in compared.values()),
                    " ".join(sums[node] for node in spared) or nobody,
                    claim_why,
                )
            ),
        ),
        traps=traps(key, _wrong(heuristics, verdicts)),
        problem=problem,
    )


def _claims(rng: Random) -> tuple[str, tuple[Option, ...]] | None:
    """Beside its own denial, the true claim would be one of two."""
    claim, options = one_true_of_four(rng, TRUE_CLAIMS, FALSE_CLAIMS)
    is_denied = any(FALSE_CLAIMS.get(option.label) == TRUE_CLAIMS[claim] for option in options)
    return None if is_denied else (claim, options)


def _try(
    rng: Random, graph: Graph, order: set[tuple[str, str]], asked: tuple[str, str], count: int
) -> tuple[Graph, Heuristics, Heuristic] | None:
    """The maximum of consistent heuristics is consistent, and is nowhere below any of them."""
    problem = graph.problem
    drawn = {name: relaxed(rng, problem) for name in NAMES}
    heuristics = {
        a: {n: max(drawn[b][n] for b in NAMES if a == b or (a, b) in order) for n in problem.nodes}
        for a in NAMES
    }
    if len({sum(h.values()) for h in heuristics.values()}) < len(NAMES):
        return None
    if any(
        (a, b) not in order and not _higher(heuristics, b, a)
        for a in NAMES
        for b in NAMES
        if a != b
    ):
        return None
    g = _costs_from_start(problem)
    spared = _spared(g, *(heuristics[name] for name in asked))
    return (graph, heuristics, g) if len(spared) == count else None


def _costs_from_start(problem: Problem) -> Heuristic:
    return costs_to(("S",), [(b, a, cost) for a, b, cost in problem.arcs])


def _spared(g: Heuristic, one: Heuristic, other: Heuristic) -> list[str]:
    return [node for node in one if _is_sure(g, one, node) != _is_sure(g, other, node)]


def _is_sure(g: Heuristic, h: Heuristic, node: str) -> bool:
    return g[node] + h[node] < g["G"]


def _higher(heuristics: Heuristics, a: str, b: str) -> list[str]:
    return [node for node, value in heuristics[a].items() if value > heuristics[b][node]]


def _compare(heuristics: Heuristics, a: str, b: str) -> tuple[str, str]:
    """The verdict on a pair, and its reason."""
    leads = {
        x: f"{x}({node}) = {heuristics[x][node]} > {y}({node}) = {heuristics[y][node]}"
        for x, y in ((a, b), (b, a))
        for node in _higher(heuristics, x, y)[:1]
    }
    if len(leads) == 2:
        return "neither", f"Neither of {a} and {b} dominates: {leads[a]}, but {leads[b]}."
    verdict, x, y = ("first", a, b) if a in leads else ("second", b, a)
    return verdict, f"{x} dominates {y}: it is nowhere lower, and {leads[x]}."


def _wrong(heuristics: Heuristics, right: dict[str, str]) -> Iterator[Wrong]:
    total = {name: sum(h.values()) for name, h in heuristics.items()}
    swapped = {"first": "second", "second": "first", "neither": "neither"}
    for code, verdicts in {
        "dominance-by-total": {
            cell: "first" if total[a] > total[b] else "second" for cell, (a, b) in PAIRS.items()
        },
        "lower-dominates": {cell: swapped[verdict] for cell, verdict in right.items()},
    }.items():
        # One wrong cell is anyone's slip.
        if sum(verdicts[cell] != right[cell] for cell in right) > 1:
            yield code, {"pairs": verdicts}


def _replay(heuristics: Heuristics, sums: dict[str, str], spared: list[str]) -> Replay:
    frames = []
    for place, (node, text) in enumerate(sums.items(), 1):
        values = {name: h[node] for name, h in heuristics.items()}
        ranking = " > ".join(
            " = ".join(name for name in NAMES if values[name] == value)
            for value in sorted(set(values.values()), reverse=True)
        )
        found = tuple(n for n in list(sums)[:place] if n in spared)
        frames.append(Frame(text, (node, ranking), (node,), flagged=found))
    return Replay(
        ("Node", "Order here"), tuple(frames), (("path", "this node"), ("flagged", "to be ticked"))
    )


KIND = Kind(
    "Dominance",
    "Heuristics",
    "orders heuristics by dominance, and says what that does and does not promise",
    generate,
    varied_targets=("dominance-by-total", "lower-dominates"),
)
