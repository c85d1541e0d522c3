from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise, product
from random import Random

from generators.facts.claims import cost_bound
from generators.facts.counterexamples import small_graph
from generators.graphs.contours import contoured_graphs
from generators.graphs.numbering import Graph
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, number_part, path_part, traps
from generators.sampling import first_good
from generators.wording import path_cost, route
from generators.workings import tracing
from generators.workings.passes import idastar_rules, pass_replay, pass_rules
from grader.checks import NumberCheck, SteppedBoundsCheck
from grader.checks.case import dashed
from grader.checks.follow_estimates import LastPass, PathValue
from grader.content import Bullets, Text
from grader.fields import Answer, NumberField, SequenceField
from grader.numbers import Number, show
from grader.question import Level, Part, Question
from grader.solver.problem import Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=5, edges=9, columns=(2,)),
    "medium": Plan(inner=6, edges=11),
    "hard": Plan(inner=7, edges=13, columns=(3,)),
}
CONTOURS = {"easy": 5, "medium": 6, "hard": 7}  # the passes that plain IDA* would make
PASSES = {"easy": 3, "medium": 4, "hard": 4}
VISITS = {"easy": (8, 9), "medium": (13, 14), "hard": (16, 17)}  # over all the passes

COUNTEREXAMPLE = small_graph(
    (("S", "A", 1), ("A", "G", 3), ("S", "G", 3)), {"S": 2, "A": 1, "G": 0}
)
_DEARER = (
    "It need not be a cheapest path. Take S → A costing 1, A → G and S → G costing 3, h(S) = 2 and "
    "h(A) = 1. The second bound, 2 + δ, lets in both paths, and if A is visited first the search "
    "returns the one of cost 4 instead of 3."
)

NextBound = Callable[[Number, Number, Number], Number]  # of the bound, the least cut-off and δ
WRONG: dict[str, NextBound] = {
    "ignores-delta": lambda bound, least, delta: least,
    "delta-on-top": lambda bound, least, delta: least + delta,
    "always-adds-delta": lambda bound, least, delta: bound + delta,
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    delta, loses = rng.choice((3, 4)), rng.random() < 0.55
    # A goal that is accepted beyond the bound could cost any amount more.
    rules = idastar_rules(profile, delta=delta, goal_test="expand")
    # Graphs this small have no room for both a loss and a jump.
    contours = _contours(level, delta, loses, jumps=not loses and rng.random() < 0.75)
    candidates = contoured_graphs(rng, PLANS[level], lambda: rng.choice(contours), True, "expand")
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules, loses))
    problem = graph.problem
    search, exact = Search(problem, "idastar", rules), _plain(problem, rules)
    replay, goal, best = pass_replay(search), tracing.goal_of(search), tracing.goal_of(exact)
    plain, bounds = [p.bound for p in exact.passes], [p.bound for p in search.passes]
    guarantee, limit, limit_why, trusting = _guarantee(rng, level, delta)
    key: dict[str, Answer] = {
        "bounds": _listed(bounds),
        "path": dashed(goal.path),
        "loss": show(goal.g - best.g),
        "guarantee": show(limit),
    }
    finds = tuple(
        (b, _found(problem, rules, b)) for b in range(int(best.g), int(best.g + 2 * delta))
    )
    result = f"{dashed(goal.path)}, which costs {path_cost(problem, goal.path)}"
    loss = (
        f"The cheapest path is {dashed(best.path)}, which costs {path_cost(problem, best.path)}. "
        f"So the loss is {goal.g} − {best.g} = {key['loss']}."
    )
    theirs = {code: _bounds(plain, delta, rule) for code, rule in WRONG.items()}
    wrong: list[Wrong] = [(code, {"bounds": _listed(other)}) for code, other in theirs.items()]
    return Question(
        statement=(
            Text(
                f"Run IDA* {route(problem)}, raising the bound by at least δ = {delta} each time."
            ),
            graph.figure,
        ),
        conventions=(
            "Each pass is a depth-first search that cuts off every path whose f = g + h is above "
            "the bound. The first bound is f of the start. The next is the least f cut off, or "
            "the old bound + δ if that is larger.",
            *pass_rules(rules),
            "The first goal that is found within the bound ends the search.",
        ),
        parts=(
            Part(
                "bounds",
                "Give the bound of every pass in order, including the one that finds the goal.",
                SequenceField("numbers"),
                SteppedBoundsCheck(delta, tuple(plain)),
                weight=6,
            ),
            path_part(
                "path",
                "Which path does the search return?",
                problem,
                f"The last pass first reaches the goal by {result}.",
                weight=2,
                follow=LastPass(("bounds",), finds),
            ),
            number_part(
                "loss",
                "How much more does that path cost than a cheapest one? It may be 0.",
                loss,
                follow=PathValue(("path",), best.g),
            ),
            Part(
                "guarantee",
                guarantee,
                NumberField(),
                NumberCheck(
                    f"{limit_why} {_DEARER}", counterexamples={show(trusting): COUNTEREXAMPLE}
                ),
            ),
        ),
        key=key,
        solution=(
            replay,
            Bullets(
                (
                    f"The bounds are {key['bounds']}, where plain IDA* needs {_listed(plain)}.",
                    f"The search returns {result}. {loss}",
                    limit_why,
                )
            ),
        ),
        traps=traps(key, wrong),
        problem=problem,
        algorithm="idastar",
        rules=rules,
    )


def _listed(bounds: list[Number]) -> str:
    return ", ".join(map(show, bounds))


def _bounds(plain: list[Number], delta: Number, rule: NextBound) -> list[Number]:
    """The least f that a pass cuts off is the next bound of plain IDA*."""
    bounds = plain[:1]
    while later := [f for f in plain if f > bounds[-1]]:
        bounds.append(rule(bounds[-1], later[0], delta))
    return bounds


@cache
def _contours(level: Level, delta: int, loses: bool, jumps: bool) -> list[list[int]]:
    """Values of f that lie close together, but for one gap wider than δ if the search `jumps`."""
    found = []
    for gaps in product((1, 2, delta + 2), repeat=CONTOURS[level] - 1):
        if gaps.count(delta + 2) == jumps:
            values = [0, *accumulate(gaps)]
            *failing, last = _bounds([*values], delta, lambda b, least, d: max(least, b + d))
            # The last pass makes at least three visits, and needs room above C* to lose anything.
            visits = 3 + sum(value <= bound for bound in failing for value in values)
            fits = len(failing) + 1 == PASSES[level] and visits <= min(VISITS[level])
            found += [values] * (fits and last - values[-1] >= loses)
    return found


def _plain(problem: Problem, rules: Rules) -> Search:
    return Search(problem, "idastar", replace(rules, delta=0)).run()


def _found(problem: Problem, rules: Rules, bound: Number) -> str:
    search = Search(problem, "idastar", rules)
    search.passes[0].bound = bound
    return dashed(tracing.goal_of(search).path)


def _wishes(graph: Graph, level: Level, rules: Rules, loses: bool) -> Iterator[bool]:
    search = Search(graph.problem, "idastar", rules).run()
    bounds = [one.bound for one in search.passes]
    yield len(bounds) == PASSES[level] and len(search.expanded) + 1 in VISITS[level]
    exact = _plain(graph.problem, rules)
    # Each wrong rule is right here, or further out than a slip, and no two give the same bounds.
    plain = [one.bound for one in exact.passes]
    theirs = {code: _bounds(plain, rules.delta, rule) for code, rule in WRONG.items()}
    yield len(set(map(tuple, theirs.values()))) == len(theirs)
    yield len(plain) >= len(bounds) + 2 and len(set(theirs["delta-on-top"]) - set(bounds)) >= 2
    yield all(after - before != rules.delta + 1 for before, after in pairwise(bounds))
    yield (tracing.goal_of(search).g > tracing.goal_of(exact).g) == loses


def _guarantee(rng: Random, level: Level, delta: Number) -> tuple[str, Number, str, Number]:
    """A use of cost ≤ C* + δ: its prompt, answer and working, and the answer without any loss."""
    best = rng.randint(20, 90)
    prompt, given, answer = cost_bound(rng, level, "the search", "δ", best, best + delta)
    working = f" = {given} + {delta}" if given == best else f", and C* ≥ {given} − {delta}"
    why = (
        "A pass fails only while its bound is below C*, the cost of a cheapest path, and it cuts "
        f"off some f ≤ C*. So no bound, and no path returned, is above C* + δ{working} = {answer}."
    )
    setting = (
        "Now take another graph, with the same δ and an admissible h. Its costs need not be whole "
        "numbers. There,"
    )
    return f"{setting} {prompt}", answer, why, given


KIND = Kind(
    "IDA* with a least step",
    "IDA*",
    "runs IDA* with a least step δ between bounds, and bounds the loss",
    generate,
    targets=("ignores-delta", "delta-on-top"),
    varied_targets=("always-adds-delta",),
)
