from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from generators.facts.algorithms import (
    NAMES,
    UNINFORMED,
    Estimate,
    Guarantee,
    Setup,
    counterexample,
    verdict,
)
from generators.kind import Kind
from generators.parts import lettered
from generators.wording import added, listed
from grader.checks import ChoiceCheck, NumberCheck
from grader.content import Block, Text
from grader.fields import ChoiceField, NumberField, Option
from grader.question import Level, Part, Question
from grader.solver.rules import Algorithm, Profile, Repeats

GUARANTEES: dict[Guarantee, str] = {
    "cheapest": "It always finds a cheapest path",
    "some": "It always finds a path, but not always a cheapest one",
    "nothing": "It may fail to find any path",
}
REPEAT_CHECKS: dict[Repeats, str] = {
    "none": "It does not check for repeated states.",
    "path": "It drops a child only if that state is already on its own path.",
    "closed": "It never expands a state twice, though several paths to one may be on the frontier.",
    "reopen": "It keeps the cheapest known path to each state, even if it must expand it again.",
}
ESTIMATES: dict[Estimate, tuple[str, ...]] = {
    "consistent": (
        "The heuristic h is consistent.",
        "Along a step, h never falls by more than that step costs.",
    ),
    "admissible": (
        "The heuristic h is admissible, but need not be consistent.",
        "All that is known of h is that it never overestimates.",
    ),
    "overestimating": (
        "The heuristic h need not be admissible.",
        "The heuristic h may overestimate the cost that remains.",
    ),
}
# For each algorithm, how its frontier may be described: plainly, and in disguise with a number k.
FRONTIERS: dict[Algorithm, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "bfs": (
        ("the entry that has waited longest", "the next entry of a first-in, first-out queue"),
        ("the entry with the least {k}·depth", "the entry with the greatest {k} − depth"),
    ),
    "dfs": (
        ("the entry that was added last", "the top entry of a last-in, first-out stack"),
        ("the entry with the least {k} − depth", "the entry with the greatest {k}·depth"),
    ),
    "ucs": (
        ("the entry whose path has cost least so far", "the entry with the least g"),
        # Not g + h with h = 0: that is A* and weighted A* too, and either may be an option.
        ("the entry with the least {k}·g", "the entry with the greatest {k} − g"),
    ),
    "greedy": (
        ("the entry that is estimated to be nearest a goal", "the entry with the least h"),
        ("the entry with the least {k}·h", "the entry with the greatest {k} − h"),
    ),
    "astar": (
        ("the entry with the least estimated total cost", "the entry with the least g + h"),
        ("the entry with the least {k}·g + {k}·h", "the entry with the least (g + h)/{k}"),
    ),
    "weighted-astar": (
        ("the entry with the least g + {k}·h", "the entry with the least {k}·h + g"),
        ("the entry with the least g/{k} + h", "the entry with the least (g + {k}·h)/2"),
    ),
}
ORDERS: dict[Algorithm, str] = {
    "bfs": "the shallowest entry first, as a queue does",
    "dfs": "the deepest entry first, as a stack does",
    "ucs": "the least g first",
    "greedy": "the least h first",
    "astar": "the least g + h first",
    "weighted-astar": "the least g + w·h first, for a weight w above 1",
}
BREADTH_FIRST = "breadth-first search, testing for the goal as each node is generated"
LATE = "breadth-first search, testing for the goal as each node is taken"
UNIFORM = "uniform-cost search, when every step costs 1"
BLIND = "A*, when every step costs 1 and h is 0 everywhere"
GREEDY = "greedy best-first search, when h may mislead"
PERFECT = "{}, when there is one goal, every step costs 1 and h is the true cost"
LIMITED = "depth-first search with a depth limit of L"
ONE_AT_A_TIME = "{} that generates one child at a time and keeps only its current path"
_NEXT_LEVEL = (
    "Before it takes the goal it may expand nearly all of depth d, and so generate nearly all of "
    "depth d + 1."
)
_STRAIGHT = "It expands only the d nodes on the way to the goal, and each adds up to b children."
_WHOLE_TREE = "It may go through nearly the whole tree first."
_TO_THE_LIMIT = "It may generate every node down to depth L, and none below."
_LAST_PASS = "Its last pass, down to depth d, outweighs all the others."
_BOTH = ("time", "memory")
# Each bound, with the resources and searches that have it, and why.
BOUNDS: dict[str, tuple[tuple[str, str, str], ...]] = {
    "O(d)": (
        ("memory", ONE_AT_A_TIME.format("iterative deepening"), "No pass goes below depth d."),
    ),
    "O(L)": (("memory", ONE_AT_A_TIME.format(LIMITED), "Its path never goes below depth L."),),
    "O(m)": (
        ("memory", ONE_AT_A_TIME.format("depth-first search"), "Its path may go down to depth m."),
    ),
    "O(b·d)": (
        ("memory", "iterative deepening", "It holds up to b nodes at each depth down to d."),
        (
            "memory",
            "IDA*, when every step costs 1 and h is admissible",
            "Its bound never passes d, and it holds up to b nodes at each depth.",
        ),
        *(
            (resource, PERFECT.format(search), _STRAIGHT)
            for search in ("A*", "greedy best-first search")
            for resource in _BOTH
        ),
    ),
    "O(b·L)": (("memory", LIMITED, "It holds up to b nodes at each depth down to L."),),
    "O(b·m)": (
        ("memory", "depth-first search", "It holds up to b nodes at each depth down to m."),
    ),
    "O(bᵈ)": (
        ("time", BREADTH_FIRST, "It may generate every node down to depth d."),
        ("memory", BREADTH_FIRST, "Its frontier may hold nearly all the nodes at depth d."),
        ("time", "iterative deepening", _LAST_PASS),
        ("time", ONE_AT_A_TIME.format("iterative deepening"), _LAST_PASS),
    ),
    "O(bᵈ⁺¹)": tuple(
        (resource, search, _NEXT_LEVEL) for search in (LATE, UNIFORM, BLIND) for resource in _BOTH
    ),
    "O(bᴸ)": (
        ("time", LIMITED, _TO_THE_LIMIT),
        ("time", ONE_AT_A_TIME.format(LIMITED), _TO_THE_LIMIT),
    ),
    "O(bᵐ)": (
        ("time", "depth-first search", _WHOLE_TREE),
        ("time", ONE_AT_A_TIME.format("depth-first search"), _WHOLE_TREE),
        ("time", GREEDY, _WHOLE_TREE),
        ("memory", GREEDY, "A poor h can put nearly all the leaves on its frontier at once."),
    ),
}


class Item(NamedTuple):
    part: Part
    key: str
    solution: tuple[Block, ...]


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    setups = _setups(rng, level, {"easy": 1, "medium": 2, "hard": 3}[level])
    items = [_guarantee(rng, f"guarantee_{n}", setup) for n, setup in enumerate(setups, 1)]
    items += [_frontier(rng, disguised=level != "easy"), _bound(rng)]
    if level != "easy":
        items.append(_count(rng))
    return Question(
        statement=(Text("What do the search algorithms guarantee, and what do they cost?"),),
        conventions=(
            "A guarantee must hold on every problem that fits the description. In all of them a "
            "goal can be reached, and each state has finitely many successors.",
            "g is the cost of a path so far. h estimates the cost that remains: it is finite, "
            "never negative, and 0 at a goal. The start has depth 0.",
            "Unless a part says otherwise, a node is tested for the goal when it is taken from "
            "the frontier, and expanding it generates all its children at once.",
            "Time counts the nodes generated, and memory the most that are held at once. A factor "
            "of b matters, so O(bᵈ) and O(bᵈ⁺¹) are different answers.",
        ),
        parts=tuple(item.part for item in items),
        key={item.part.id: item.key for item in items},
        solution=tuple(block for item in items for block in item.solution),
    )


def _setups(rng: Random, level: Level, count: int) -> list[Setup]:
    """Set-ups of different algorithms. Each answer is drawn first, apart from the others."""
    chosen: dict[Algorithm, Setup] = {}
    for guarantee in rng.choices(list(GUARANTEES), k=count):
        pool = _pools(level)[guarantee]
        algorithm = rng.choice([algorithm for algorithm in pool if algorithm not in chosen])
        chosen[algorithm] = rng.choice(pool[algorithm])
    return list(chosen.values())


@cache
def _pools(level: Level) -> dict[Guarantee, dict[Algorithm, list[Setup]]]:
    pools: dict[Guarantee, dict[Algorithm, list[Setup]]] = {answer: {} for answer in GUARANTEES}
    for algorithm in NAMES:
        for setup in _variants(algorithm, level):
            pools[verdict(setup).guarantee].setdefault(algorithm, []).append(setup)
    return pools


def _variants(algorithm: Algorithm, level: Level) -> Iterator[Setup]:
    """The conditions worth asking about. The subtle ones wait for the higher levels."""
    repeats: list[Repeats] = ["none", "path"]
    if algorithm in ("bfs", "dfs", "ucs", "greedy", "astar", "weighted-astar"):
        repeats.append("closed")
    if algorithm in ("ucs", "astar"):
        repeats.append("reopen")
    if algorithm == "hill-climbing":
        repeats = ["none"]
    estimates: list[Estimate | None] = [None] if algorithm in UNINFORMED else [*ESTIMATES]
    if level == "easy" and "admissible" in estimates:
        estimates.remove("admissible")
    for finite, check, estimate in product((True, False), repeats, estimates):
        yield Setup(algorithm, finite, check, None, estimate)
        if algorithm in ("bfs", "iddfs") or (algorithm == "dfs" and check != "none"):
            yield Setup(algorithm, finite, check, 1, estimate)
        if level == "hard" and algorithm in ("ucs", "astar") and estimate in (None, "consistent"):
            yield Setup(algorithm, finite, check, None, estimate, "generate")


def _guarantee(rng: Random, part: str, setup: Setup) -> Item:
    if setup.step_cost:
        setup = replace(setup, step_cost=rng.randint(1, 9))
    answer, why = verdict(setup).guarantee, verdict(setup).why
    example = counterexample(setup)
    check = ChoiceCheck(why)
    solution: tuple[Block, ...] = (Text(f"{NAMES[setup.algorithm]}: {why}"),)
    if example:
        check = ChoiceCheck(why, {"cheapest": example.text}, {"cheapest": example.figure})
    if example and answer == "some":
        solution += (Text(example.text), example.figure)
    options = tuple(Option(*option) for option in GUARANTEES.items())
    prompt = f"{' '.join(_describe(rng, setup))} What can be said of this search?"
    return Item(Part(part, prompt, ChoiceField(options), check), answer, solution)


def _describe(rng: Random, setup: Setup) -> Iterator[str]:
    details = {
        "weighted-astar": f", with f = g + {rng.randint(2, 5)}·h,",
        "beam": f", keeping the {rng.randint(2, 9)} entries with the least h,",
        "hill-climbing": ", which only ever moves to a successor with a lower h,",
    }
    space = "a finite state space" if setup.finite else "a state space that may be infinite, and"
    cycles = "that may have cycles" if setup.finite else "may have cycles"
    yield f"{NAMES[setup.algorithm]}{details.get(setup.algorithm, '')} runs on {space} {cycles}."
    if setup.algorithm != "hill-climbing":
        yield REPEAT_CHECKS[setup.repeats]
    if setup.goal_test == "generate":
        yield "It stops as soon as it generates a goal."
    if setup.step_cost:
        yield f"Every step costs {setup.step_cost}."
    else:
        yield f"Step costs vary, and can be anything from 1 to {5 * rng.randint(2, 10)}."
    if setup.estimate:
        yield rng.choice(ESTIMATES[setup.estimate])


def _frontier(rng: Random, disguised: bool) -> Item:
    offered = rng.sample(list(FRONTIERS), 4)
    answer = rng.choice(offered)
    rule = rng.choice(FRONTIERS[answer][disguised]).format(k=rng.randint(3, 9))
    labels = NAMES | {"weighted-astar": "Weighted A* (w > 1)"}
    takes = {algorithm: f"{NAMES[algorithm]} takes {ORDERS[algorithm]}." for algorithm in offered}
    why = f"{takes[answer]} Taking {rule} gives that same order."
    if disguised:
        why += " Scaling or shifting every priority alike changes nothing."
    part = Part(
        "frontier",
        f"On a tree whose step costs vary, a search always takes {rule}. Apart from ties, which "
        "algorithm does it behave like?",
        ChoiceField(tuple(Option(algorithm, labels[algorithm]) for algorithm in offered)),
        ChoiceCheck(why, {other: takes[other] for other in offered if other != answer}),
    )
    return Item(part, answer, (Text(why),))


def _bound(rng: Random) -> Item:
    offered = rng.sample(list(BOUNDS), 6)
    options = lettered(bound for bound in BOUNDS if bound in offered)
    answer = rng.choice(options)
    resource, search, reason = rng.choice(BOUNDS[answer.label])
    why = f"{reason} So its {resource} is {answer.label}."
    part = Part(
        "bound",
        "A tree has branching factor b ≥ 2, its shallowest goal at depth d and its deepest node at "
        "depth m. L is a number with d + 1 < L < m. Treating b as a variable, which is the "
        f"tightest bound on the worst-case {resource} of {search}?",
        ChoiceField(options),
        ChoiceCheck(why),
    )
    return Item(part, answer.id, (Text(f"Take {search}. {why}"),))


def _count(rng: Random) -> Item:
    b, depth = rng.randint(2, 6), rng.randint(3, 5)
    levels = [b**level for level in range(depth + 1)]
    passes = [sum(levels[: limit + 1]) for limit in range(depth + 1)]
    stack = (b - 1) * (depth - 1) + b
    most = "What is the greatest number of nodes on the frontier of {} at any one time?"
    questions = (
        (
            most.format("breadth-first search"),
            levels[-1],
            f"The levels hold {listed(levels)} nodes. The frontier is largest when it is the whole "
            f"last level: {levels[-1]}.",
        ),
        (
            most.format("depth-first search"),
            stack,
            f"At the bottom of the first branch, the frontier holds {b - 1} at each of depths 1 to "
            f"{depth - 1} and {b} at depth {depth}: {depth - 1} × {b - 1} + {b} = {stack}.",
        ),
        (
            f"Iterative deepening runs with limits 0 to {depth - 1}. How many nodes does it visit "
            "in all, counting the start and counting a node again in every pass?",
            sum(passes[:-1]),
            f"Each pass visits every node down to its limit. In all that is {added(passes[:-1])}.",
        ),
        (
            f"How many nodes does depth-first search with a depth limit of {depth - 1} visit, "
            "counting the start?",
            passes[-2],
            f"It visits every node at depths 0 to {depth - 1} once: {added(levels[:-1])}.",
        ),
    )
    question, answer, why = rng.choice(questions)
    tree = (
        f"In a tree with no goal, all the leaves are at depth {depth} and each node above them has "
        f"{b} children."
    )
    part = Part("count", f"{tree} {question}", NumberField(), NumberCheck(why))
    return Item(part, str(answer), (Text(why),))


KIND = Kind(
    "Properties of the algorithms",
    "Comparing algorithms",
    "matches completeness, optimality, time, space and frontier to algorithms",
    generate,
)
