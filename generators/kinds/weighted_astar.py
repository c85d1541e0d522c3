from collections.abc import Iterator
from fractions import Fraction
from random import Random

from generators.facts.claims import cost_bound, one_true_of_four
from generators.facts.counterexamples import small_graph
from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, node_selection, traps
from generators.sampling import first_good
from generators.wording import ADMISSIBLE
from generators.workings.estimates import compare_with_true_cost, heuristics_table, true_cost_replay
from grader.checks import ChoiceCheck, NumberCheck, SelectionCheck
from grader.content import Bullets, Text
from grader.fields import Answer, ChoiceField, NumberField
from grader.numbers import Number, exact, show
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to, least_raise, overestimates
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=3, edges=6, columns=(2,)),
    "medium": Plan(inner=4, edges=8, columns=(2,)),
    "hard": Plan(inner=5, edges=10),
}
WEIGHTS = {"easy": ("2", "3"), "medium": ("1.5", "2", "2.5", "3"), "hard": ("1.2", "1.5", "2.5")}

# For every weight above, 1 + w·10 > 12, so the direct edge is taken although it is dearer.
COUNTEREXAMPLE = small_graph(
    (("S", "A", 1), ("A", "G", 10), ("S", "G", 12)), {"S": 11, "A": 10, "G": 0}
)
_MISLED = (
    "Take S → A costing 1, A → G costing 10, S → G costing 12, and h = h*. Then w·h overestimates "
    "at A, breaks the arc A → G, and makes the search return the path of cost 12 instead of 11."
)
_KEEPS_ALL = "The weight changes the order, but discards nothing."
_NEVER_LOWER = "h is never negative, and w is above 1."
_PLAIN_IS_BEST = "With a consistent h, plain A* returns a cheapest path."
_ENDS = "A node is expanded again only by a cheaper path, and a finite graph has only so many."
# Both lists have "always" and "may", and short claims and long, so that form gives nothing away.
TRUE_CLAIMS = {
    "It always finds a path if there is one.": _KEEPS_ALL,
    "It always ends on a finite graph.": _ENDS,
    "w·h is never below h.": _NEVER_LOWER,
    "w·h may overestimate.": _MISLED,
    "It never returns a cheaper path than plain A* does.": _PLAIN_IS_BEST,
    "It may return a cheapest path.": "It often does; it just cannot promise to.",
    "It may return a path that is not the cheapest.": _MISLED,
    "w·h may be admissible on some graphs.": "It is, wherever h is at most h*/w at every node.",
    "w·h is always 0 at a goal.": "h is 0 at a goal, and w·0 = 0.",
    "w·h may be inconsistent, although h is consistent.": _MISLED,
    "If h is 0 everywhere, it acts like uniform-cost search.": "Then g + w·h is just g.",
    "It ranks entries in the same order as g/w + h does.": "Dividing every f by w keeps the order.",
    "Unlike greedy search, it still takes g into account.": "g is a term of f = g + w·h.",
}
# Believing one of these is trusting the inflated heuristic.
TRUSTING_CLAIMS = (
    "It always returns a cheapest path.",
    "w·h is admissible on every graph.",
    "w·h is always consistent, because h is consistent.",
    "It always expands the same nodes as plain A* does.",
)
FALSE_CLAIMS = dict.fromkeys(TRUSTING_CLAIMS, _MISLED) | {
    "w·h is inadmissible on every graph.": "It is admissible wherever h is at most h*/w.",
    "It never returns a cheapest path.": "It often does; it just cannot promise to.",
    "It may fail although a path exists.": _KEEPS_ALL,
    "It may run for ever on a finite graph.": _ENDS,
    "w·h may be below h.": _NEVER_LOWER,
    "w·h may be above 0 at a goal.": "h is 0 at a goal, and w·0 = 0.",
    "It may return a cheaper path than plain A* does.": _PLAIN_IS_BEST,
    "It always expands fewer nodes than plain A* does.": "It often does, but with h = 0 the two "
    "are the same search, and a misleading h can make it expand more.",
    "It ranks entries in the same order as h alone does.": "g still counts: f = g + w·h.",
    "The larger w is, the closer it is to uniform-cost search.": "A larger w gives h more say, "
    "so the search gets closer to greedy search.",
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    weight, count = exact(rng.choice(WEIGHTS[level])), rng.choice((0, 1, 1, 1, 2, 2, 2))
    candidates = graphs(rng, PLANS[level], lambda rng, p: _modest(rng, p, weight, count), reuse=50)
    graph = first_good(candidates, lambda graph: _wishes(graph, weight, count))
    problem, w = graph.problem, show(weight)
    nodes, true = problem.nodes[:-1], costs_to(problem.goals, problem.arcs)
    inflated = _inflated(problem, weight)
    comparisons = {n: compare_with_true_cost(f"{w}·h", n, inflated[n], true[n]) for n in nodes}
    bound_prompt, bound, bound_why, trusting_bound = _bound(rng, level, weight)

    claim, options = one_true_of_four(rng, TRUE_CLAIMS, FALSE_CLAIMS)
    trusting = [option.id for option in options if option.label in TRUSTING_CLAIMS]
    claim_why = f"The true statement is “{claim}” {TRUE_CLAIMS[claim]}"
    key: dict[str, Answer] = {
        "overestimates": overestimates(inflated, true),
        "bound": show(bound),
        "claim": next(option.id for option in options if option.label == claim),
    }
    wrong: list[Wrong] = [("inflated-stays-optimal", {"bound": show(trusting_bound)})]
    known = (heuristics_table(nodes, {"h*": true}),) if level == "easy" else ()
    return Question(
        statement=(
            Text(
                f"Weighted A* takes the entry with the least f = g + w·h. Here w = {w}, and h is "
                "consistent, and therefore admissible."
            ),
            graph.figure,
            *known,
        ),
        conventions=(
            ADMISSIBLE,
            "Graphs are finite and costs positive. The goal is tested when an entry is taken, and "
            "a node is expanded again if a cheaper path to it turns up.",
        ),
        parts=(
            Part(
                "overestimates",
                f"At which nodes of this graph does {w}·h overestimate?",
                node_selection(nodes),
                SelectionCheck(comparisons),
            ),
            Part(
                "bound",
                bound_prompt,
                NumberField(),
                NumberCheck(
                    f"{bound_why} It need not be a cheapest path. {_MISLED}",
                    counterexamples={show(trusting_bound): COUNTEREXAMPLE},
                ),
            ),
            Part(
                "claim",
                "Which is true of weighted A* in general, with w > 1 and a consistent h?",
                ChoiceField(options),
                ChoiceCheck(
                    claim_why,
                    {o.id: FALSE_CLAIMS[o.label] for o in options if o.label != claim},
                    dict.fromkeys(trusting, COUNTEREXAMPLE),
                ),
            ),
        ),
        key=key,
        solution=(
            heuristics_table(nodes, {"h": problem.h, f"{w}·h": inflated, "h*": true}),
            true_cost_replay(problem, {f"{w}·h": inflated}),
            Bullets((_verdict(inflated, true, comparisons), bound_why, claim_why)),
        ),
        traps=traps(key, wrong),
        problem=problem,
    )


def _modest(rng: Random, problem: Problem, weight: Number, count: int) -> Heuristic:
    """Near h*/w, so that inflating it overestimates at some nodes and not at others."""
    true = costs_to(problem.goals, problem.arcs)
    above = rng.sample(problem.nodes[:-1], count)
    h: Heuristic = {
        node: min(cost // weight + 1, cost)
        if node in above
        else max(cost // weight - rng.randint(0, 1), 0)
        for node, cost in true.items()
    }
    return least_raise(problem, h)


def _inflated(problem: Problem, weight: Number) -> Heuristic:
    return {node: exact(weight * value) for node, value in problem.h.items()}


def _wishes(graph: Graph, weight: Number, count: int) -> Iterator[bool]:
    problem = graph.problem
    true = costs_to(problem.goals, problem.arcs)
    yield len(overestimates(_inflated(problem, weight), true)) == count
    yield all(problem.h[node] for node in problem.nodes[:-1])


def _verdict(inflated: Heuristic, true: Heuristic, comparisons: dict[str, str]) -> str:
    if faults := overestimates(inflated, true):
        return " ".join(["w·h is not admissible here.", *(comparisons[node] for node in faults)])
    return "w·h happens to stay admissible here, because h is low enough at every node."


def _bound(rng: Random, level: Level, weight: Number) -> tuple[str, Number, str, Number]:
    """A use of cost ≤ w·C*: its prompt, answer and working, and the answer if A* stayed optimal."""
    best, w = 10 * rng.randint(2, 12), show(weight)
    worst = exact(Fraction(weight * best))
    setting = "On another graph, with a consistent h and the same w,"
    rule = "The path returned costs at most w·C*, where C* is the cost of a cheapest path"
    prompt, given, answer = cost_bound(rng, level, "weighted A*", "w", best, worst)
    working = f": {w}·{best}" if given == best else f", so C* ≥ {show(worst)} / {w}"
    return f"{setting} {prompt}", answer, f"{rule}{working} = {show(answer)}.", given


KIND = Kind(
    "Weighted A*",
    "Best-first search",
    "says what w·h does to admissibility, and bounds the cost of the path returned",
    generate,
    targets=("inflated-stays-optimal",),
)
