from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import permutations
from random import Random
from typing import NamedTuple

from generators.facts.counterexamples import small_graph
from generators.graphs.numbering import graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import shown
from generators.sampling import first_good
from generators.wording import ADMISSIBLE
from generators.workings.estimates import compare_with_true_cost, heuristics_table, true_cost_replay
from grader.checks import SelectionCheck, TableCheck
from grader.checks.follow import Inadmissible
from grader.content import Bullets, Text
from grader.fields import Answer, Cell, Option, SelectionField, TableField
from grader.numbers import Number, exact, show
from grader.question import Level, Part, Question, Trap
from grader.solver.heuristics import costs_to, overestimates
from grader.solver.problem import Heuristic
from grader.solver.rules import Profile


class Combination(NamedTuple):
    formula: str  # with {a} for h₁ and {b} for h₂
    apply: Callable[[Number, Number], Number]
    safe_because: str = ""  # empty if it can overestimate

    @property
    def label(self) -> str:
        return self.formula.format(a="h₁", b="h₂")


def _weights(a: str, b: str) -> Combination:
    terms = (f"{w}·{h}".removeprefix("1·") for w, h in ((a, "{a}"), (b, "{b}")) if w != "0")
    first, second = exact(a), exact(b)
    return Combination(
        " + ".join(terms),
        lambda x, y: exact(first * x + second * y),
        "Its weights add up to at most 1, so it is never above the larger of the two."
        * (first + second <= 1),
    )


_ONE_OF_THEM = "At each node it equals h₁ or h₂, and neither is above h*."
BASIC = {
    "max": Combination("max({a}, {b})", max, _ONE_OF_THEM),
    "min": Combination("min({a}, {b})", min, _ONE_OF_THEM),
    "sum": Combination("{a} + {b}", lambda a, b: a + b),
    "average": Combination(
        "({a} + {b}) / 2",
        lambda a, b: exact(Fraction(a + b, 2)),
        "It lies between h₁ and h₂, and neither is above h*.",
    ),
}
SAFE = (
    Combination(
        "|{a} − {b}|", lambda a, b: max(a - b, b - a), "It is never above the larger of the two."
    ),
    _weights("0.8", "0.2"),
    _weights("0.3", "0.5"),
    _weights("0.1", "0.9"),
)
# Many, so that none is worth ticking on sight.
UNSAFE = (
    Combination("{a} · {b}", lambda a, b: a * b),
    Combination("2·min({a}, {b})", lambda a, b: 2 * min(a, b)),
    Combination("3·min({a}, {b})", lambda a, b: 3 * min(a, b)),
    Combination("2·max({a}, {b})", lambda a, b: 2 * max(a, b)),
    Combination("{a} + min({a}, {b})", lambda a, b: a + min(a, b)),
    Combination("{b} + min({a}, {b})", lambda a, b: b + min(a, b)),
    Combination("{a} + max({a}, {b})", lambda a, b: a + max(a, b)),
    Combination("{b} + max({a}, {b})", lambda a, b: b + max(a, b)),
    *(
        _weights(*order)
        for pair in (("1", "0.5"), ("2", "0"), ("1.5", "0"), ("1.5", "0.5"), ("2", "1"))
        for order in (pair, pair[::-1])
    ),
)
# Whether the sum overestimates here, and how many of the two other unsafe combinations do.
OUTCOMES = {(False, 0): 3, (False, 1): 4, (False, 2): 5, (True, 1): 5, (True, 2): 3}
PLANS = {
    "easy": Plan(inner=2, edges=5, columns=(1,)),
    "medium": Plan(inner=3, edges=6, columns=(2,)),
    "hard": Plan(inner=4, edges=8, columns=(2,)),
}
VERDICTS = (
    Option("first", "The first dominates"),
    Option("second", "The second dominates"),
    Option("neither", "Neither dominates"),
)
# Both heuristics are exact on this graph, so anything that can exceed them does.
EXACT = 4
COUNTEREXAMPLE = small_graph((("S", "G", EXACT),), {"S": EXACT, "G": 0}, "h₁ and h₂")


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    ((sum_fails, failing),) = rng.choices(list(OUTCOMES), list(OUTCOMES.values()))
    graph = next(graphs(rng, PLANS[level], dearest=6, cheapest_to_goal=8, dearest_to_goal=16))
    problem = graph.problem
    nodes, true = problem.nodes[:-1], costs_to(problem.goals, problem.arcs)
    given = first_good(_pairs(rng, nodes, true, not sum_fails), lambda pair: _wishes(pair, true))
    h1, h2 = given.values()
    above, within = _unsafe_here(given, true)
    extras = rng.sample(above, failing) + rng.sample(within, 2 - failing)
    if level != "easy":
        extras.append(rng.choice(SAFE))
    rng.shuffle(extras)
    combinations = BASIC | {f"other_{n}": c for n, c in enumerate(extras, 1)}
    tabled = [*BASIC] if level == "easy" else [*BASIC, "other_1"]
    values = {name: {n: c.apply(h1[n], h2[n]) for n in nodes} for name, c in combinations.items()}
    options = tuple(Option(name, c.label) for name, c in combinations.items())
    options = tuple(rng.sample(options, len(options)))
    too_high = [name for name in combinations if overestimates(values[name], true)]
    always = [name for name, c in combinations.items() if c.safe_because]
    labelled = {c.label: values[name] for name, c in combinations.items()}
    computed = {combinations[name].label: values[name] for name in tabled}
    # Pairs are drawn from all of them, since leaving some out would betray the other parts.
    dominance, verdicts, comparisons = _dominance(rng, given | computed)

    here = {name: _here(c.label, values[name], true) for name, c in combinations.items()}
    anywhere = {name: _anywhere(c) for name, c in combinations.items()}
    key: dict[str, Answer] = {name: shown(values[name]) for name in tabled}
    key |= {"here": too_high, "always": always, "dominance": verdicts}
    # One tick shows trust in the sum, but it costs enough only where the sum fails here too.
    trusting: dict[str, Answer] = {"always": [*always, "sum"]}
    wrong = [Trap("sum-is-admissible", trusting, aimed_at=False)]
    if sum_fails:
        unchecked = [name for name in too_high if name != "sum"]
        wrong.append(Trap("sum-is-admissible", trusting | {"here": unchecked}))
    return Question(
        statement=(
            Text("h₁ and h₂ are both admissible here, and both are 0 at the goal G."),
            graph.figure,
            heuristics_table(nodes, given | ({"h*": true} if level == "easy" else {})),
        ),
        conventions=(
            ADMISSIBLE,
            "One heuristic dominates another if it is at least as large at every node, whether or "
            "not it is admissible.",
        ),
        parts=(
            *(_table_part(name, combinations[name], h1, h2, values[name]) for name in tabled),
            Part(
                "here",
                "Which of these overestimate somewhere on this graph, and so are not admissible?",
                SelectionField(options),
                SelectionCheck(here),
                weight=11 - len(tabled),  # 20 in all, so that each part's points are round
                follow=Inadmissible(tuple(tabled)),
            ),
            Part(
                "always",
                "Which are admissible on every graph, for every admissible h₁ and h₂?",
                SelectionField(options),
                SelectionCheck(anywhere, {n: COUNTEREXAMPLE for n in anywhere if n not in always}),
                weight=5,
            ),
            Part(
                "dominance",
                "Compare each pair on this graph.",
                dominance,
                TableCheck(comparisons),
                weight=4,
            ),
        ),
        key=key,
        solution=(
            heuristics_table(nodes, {**given, **labelled, "h*": true}),
            true_cost_replay(problem, labelled),
            Text("On this graph:"),
            Bullets((*here.values(), *comparisons.values())),
            Text("On every graph:"),
            Bullets(tuple(f"{o.label}: {anywhere[o.id]}" for o in options)),
        ),
        traps=tuple(wrong),
        problem=problem,
    )


def _pairs(
    rng: Random, nodes: tuple[str, ...], true: Heuristic, sum_fits: bool
) -> Iterator[dict[str, Heuristic]]:
    """Two heuristics whose sum is near h* at every node, and above it at one unless it fits."""
    while True:
        h1: Heuristic = {}
        h2: Heuristic = {}
        culprit = None if sum_fits else rng.choice(nodes)
        for node in nodes:
            top = int(true[node])
            total = (
                top + rng.randint(1, min(top, 3))
                if node == culprit
                else top - rng.randint(0, top // 3)
            )
            h1[node] = rng.randint(max(total - top, 0), min(total, top))
            h2[node] = total - h1[node]
        yield {"h₁": h1, "h₂": h2}


def _unsafe_here(
    given: dict[str, Heuristic], true: Heuristic
) -> tuple[list[Combination], list[Combination]]:
    """The unsafe combinations that overestimate on this graph, and those that happen not to."""
    h1, h2 = given.values()
    above = [c for c in UNSAFE if any(c.apply(h1[n], h2[n]) > true[n] for n in h1)]
    return above, [c for c in UNSAFE if c not in above]


def _wishes(given: dict[str, Heuristic], true: Heuristic) -> Iterator[bool]:
    h1, h2 = given.values()
    # Each is the larger somewhere, or max and min would only be copies.
    yield _verdict(h1, h2) == "neither"
    yield sum(h1[node] * h2[node] == 0 for node in h1) <= 1
    yield min(map(len, _unsafe_here(given, true))) >= 2


def _table_part(name: str, c: Combination, h1: Heuristic, h2: Heuristic, h: Heuristic) -> Part:
    reasons = {n: f"At {n}, {c.formula.format(a=h1[n], b=h2[n])} = {show(h[n])}." for n in h}
    field = TableField(tuple(Cell(node, node) for node in h))
    return Part(name, f"Compute {c.label} at each node.", field, TableCheck(reasons))


def _here(label: str, h: Heuristic, true: Heuristic) -> str:
    for node in overestimates(h, true):
        fault = compare_with_true_cost("h", node, h[node], true[node])
        return f"h = {label} overestimates: {fault}"
    return f"{label} is at most h* at every node of this graph."


def _anywhere(c: Combination) -> str:
    return c.safe_because or (
        f"It can overestimate: with one arc S → G of cost {EXACT} and h₁(S) = h₂(S) = {EXACT}, it "
        f"is {show(c.apply(EXACT, EXACT))} at S."
    )


def _verdict(first: Heuristic, second: Heuristic) -> str:
    above = any(first[node] > second[node] for node in first)
    below = any(first[node] < second[node] for node in first)
    return "neither" if above and below else "first" if above else "second" if below else "equal"


def _dominance(
    rng: Random, heuristics: dict[str, Heuristic]
) -> tuple[TableField, dict[str, str], dict[str, str]]:
    """Three pairs, each with a verdict drawn first: the field, its key and its reasons."""
    pairs = list(permutations(heuristics, 2))
    cells, key, reasons = [], {}, {}
    for name in "abc":
        key[name] = rng.choice(VERDICTS).id
        fitting = [(a, b) for a, b in pairs if _verdict(heuristics[a], heuristics[b]) == key[name]]
        a, b = rng.choice(fitting)
        pairs = [pair for pair in pairs if set(pair) != {a, b}]
        cells.append(Cell(name, f"{a} against {b}"))
        first, second = heuristics[a], heuristics[b]
        if key[name] == "neither":
            up = next(node for node in first if first[node] > second[node])
            down = next(node for node in first if first[node] < second[node])
            reasons[name] = f"{a} is larger at {up} and {b} at {down}, so neither dominates."
        else:
            a, b = (a, b) if key[name] == "first" else (b, a)
            reasons[name] = f"{a} is at least {b} at every node, so it dominates."
    return TableField(tuple(cells), VERDICTS), key, reasons


KIND = Kind(
    "Combine heuristics",
    "Heuristics",
    "combines two heuristics, and says which results are admissible here, always, and dominant",
    generate,
    varied_targets=("sum-is-admissible",),
)
