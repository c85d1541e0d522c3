from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise, product
from random import Random

from generators.graphs.contours import contoured_graphs
from generators.graphs.numbering import Graph
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, traps
from generators.sampling import first_good
from generators.wording import listed, path_cost, route
from generators.workings import tracing
from generators.workings.passes import (
    MOST_EXPANSIONS,
    cut_offs,
    idastar_rules,
    one_pass,
    pass_replay,
    pass_rules,
)
from grader.checks import BoundsCheck, NumbersCheck, PathCheck
from grader.checks.case import dashed
from grader.checks.follow import CutOffs
from grader.content import Text
from grader.fields import Answer, SequenceField
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.rules import GoalTest, Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=4, edges=8, columns=(2,)),
    "medium": Plan(inner=6, edges=11),
    "hard": Plan(inner=7, edges=12, columns=(3,), back_arcs=1),
}
PASSES = {"easy": 3, "medium": 4, "hard": 5}
ASKED = {"easy": (2, "second"), "medium": (2, "second"), "hard": (3, "third")}
VISITS = {"easy": (8, 9), "medium": (12, 13), "hard": (18, 19)}  # over all the passes


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = idastar_rules(profile, delta=0)
    candidates = contoured_graphs(
        rng,
        PLANS[level],
        lambda: _f_values(rng, level, rules),
        any_f=False,
        goal_test=rules.goal_test,
    )
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules))
    problem, (number, ordinal) = graph.problem, ASKED[level]
    search = Search(problem, "idastar", rules)
    replay, goal = pass_replay(search), tracing.goal_of(search)
    key, asked = _answers(search, number), search.passes[number - 1]
    cut_paths = listed(f"{dashed(entry.path)} at {show(entry.value)}" for entry in asked.cut)
    result = f"{dashed(goal.path)}, which costs {path_cost(problem, goal.path)}"
    return Question(
        statement=(Text(f"Run IDA* {route(problem)}."), graph.figure),
        conventions=(
            "Each pass is a depth-first search that cuts off every path whose f = g + h is above "
            "the bound. The first bound is f of the start; the next is the least f cut off.",
            *pass_rules(rules),
        ),
        parts=(
            Part(
                "bounds",
                "Give the bound of every pass in order, including the one that finds the goal.",
                SequenceField("numbers"),
                BoundsCheck("cut_offs", number, cut_offs(asked)),
                weight=5,
            ),
            Part(
                "cut_offs",
                f"Give the f of every path that the {ordinal} pass cuts off, in any order.",
                SequenceField("numbers"),
                NumbersCheck(f"With bound {show(asked.bound)}, it cuts off {cut_paths}."),
                weight=2,
                follow=CutOffs(
                    ("bounds",), number, tuple((p.bound, cut_offs(p)) for p in search.passes[:-1])
                ),
            ),
            Part(
                "path",
                "Which path does IDA* return?",
                SequenceField("path", problem.nodes),
                PathCheck(f"The last pass reaches the goal by {result}."),
                weight=2,
            ),
        ),
        key=key,
        solution=(replay, Text(f"The bounds are {key['bounds']}, and IDA* returns {result}.")),
        traps=traps(key, _wrong_answers(search, number)),
        problem=problem,
        algorithm="idastar",
        rules=rules,
    )


# The parts by which each misconception is known, whatever the student makes of the others.
SHOWS_IN = {
    "bound-plus-one": ("bounds",),
    "largest-cut-off": ("bounds",),
    "goal-beyond-bound": ("bounds", "path"),
    "cuts-off-on-equal": ("cut_offs",),
}


def _wrong_answers(search: Search, number: int) -> Iterator[Wrong]:
    wrong = [
        (code, _answers(other.run(10 * MOST_EXPANSIONS), number))
        for code, other in tracing.wrong_searches(KIND.targets + KIND.varied_targets, search)
    ]
    # One may also find each bound rightly, and count f = bound as cut off only in the list.
    bound = search.passes[number - 1].bound
    for code, other in tracing.wrong_searches(("cuts-off-on-equal",), search):
        wrong.append((code, {"cut_offs": cut_offs(one_pass(other, bound))}))
    on_equal = [answers["cut_offs"] for code, answers in wrong if code == "cuts-off-on-equal"]
    for code, answers in wrong:
        yield code, {part: answers[part] for part in SHOWS_IN[code]}
        # A bound that is too low cuts off the same paths, and then explains that list itself.
        if code == "bound-plus-one" and answers["cut_offs"] in on_equal:
            yield code, {part: answers[part] for part in ("bounds", "cut_offs")}


def _f_values(rng: Random, level: Level, rules: Rules) -> list[int]:
    """The bounds, at least 2 apart, and some of them again for nodes that share a pass."""
    bounds = [0, *accumulate(rng.choices((2, 3, 4), (3, 2, 1), k=PASSES[level] - 1))]
    shared = rng.choice(_shared_passes(PASSES[level], rules.goal_test))
    again = [bounds[place] for place in shared]
    return sorted(bounds + again)


@cache
def _shared_passes(passes: int, goal_test: GoalTest) -> list[tuple[int, int]]:
    """Where two more nodes may come in, so that the passes that fail make 1 to 3 more visits."""
    last = passes - 1
    pairs = [(a, b) for a, b in product(range(passes), repeat=2) if 1 <= 2 * last - a - b <= 3]
    # A goal that is tested when it is made needs its parent to wait for the last pass.
    return [pair for pair in pairs if goal_test == "expand" or last in pair]


def _answers(search: Search, number: int) -> dict[str, Answer]:
    return {
        "bounds": ", ".join(show(one.bound) for one in search.passes),
        "cut_offs": cut_offs(search.passes[:number][-1]),
        "path": dashed(search.solution.path) if search.solution else "",
    }


def _wishes(graph: Graph, level: Level, rules: Rules) -> Iterator[bool]:
    search = Search(graph.problem, "idastar", rules)
    steps, asked = search.steps(max(VISITS[level]), brief=True), ASKED[level][0]
    yield any(len(search.passes) > asked for _ in steps)
    # Equal f-values would leave it open whether to list them twice.
    cut = [entry.value for entry in search.passes[asked - 1].cut]
    yield len(set(cut)) == len(cut) and len(cut) in (3, 4)
    too_many = any(len(search.passes) > PASSES[level] for _ in steps)
    yield not too_many and search.solution is not None and len(search.passes) == PASSES[level]
    yield len(search.expanded) + 1 in VISITS[level]
    yield all(after.bound > before.bound + 1 for before, after in pairwise(search.passes))
    for _, early in tracing.wrong_searches(("goal-beyond-bound",), search):
        yield tracing.goal_of(early).g > tracing.goal_of(search).g
        yield len(early.passes) < len(search.passes)


KIND = Kind(
    "IDA* bounds",
    "IDA*",
    "gives each bound of IDA*, the f-values cut off in one pass, and the path",
    generate,
    targets=("bound-plus-one", "largest-cut-off", "goal-beyond-bound"),
    varied_targets=("cuts-off-on-equal",),
)
