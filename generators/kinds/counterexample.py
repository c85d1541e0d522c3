from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from generators.graphs.numbering import Graph, graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import edge_selection, named, shown, traps
from generators.sampling import first_good
from generators.wording import ADMISSIBLE, CONSISTENT, search_rules
from generators.workings.estimates import heuristics_table, true_cost_replay
from grader.checks import CounterexampleCheck, WitnessCheck
from grader.checks.counterexample import Claim, Filling, filled
from grader.content import Text
from grader.fields import Answer, Cell, ChoiceField, Field, SequenceField, TableField
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to
from grader.solver.problem import Heuristic, Problem
from grader.solver.rules import Profile

PLANS = {
    "easy": Plan(inner=3, edges=7, columns=(2,)),
    "medium": Plan(inner=4, edges=9, columns=(2,)),
    "hard": Plan(inner=5, edges=10),
}
BOXES = {"easy": (2, 0), "medium": (2, 1), "hard": (3, 1)}  # values of h, and costs
CLAIMS = {
    "greedy": "If h is admissible, greedy best-first search returns a cheapest path.",
    "closed": "If h is admissible, A* with a closed set returns a cheapest path.",
    "consistent": "If h is admissible, it is consistent.",
    "sum": "If h₁ and h₂ are admissible, so is h₁ + h₂.",
}
IDEAS = {
    "greedy": "Greedy search ignores the cost paid, so make a node of a dearer path look nearer.",
    "closed": "Give a node of the cheapest path a high h, so that a node after it is closed by a "
    "dearer path first.",
    "consistent": "Make h high at one end of an arc, though not above h*, and low at the other.",
    "sum": "Raise h₁ towards h* at a node where h₂ is above 0.",
}
ORDERS = {"greedy": "the least h", "closed": "the least f = g + h"}
HUGE = 40  # above every true cost
SAME_UP_TO = 12  # no whole number up to this may work in every box
GUESSES, LUCKY = 10, 1  # of so many blind fillings, at most so many may work


class Puzzle(NamedTuple):
    graph: Graph  # with the key's numbers
    claim: Claim
    boxes: Filling


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    name = rng.choice(list(CLAIMS))
    puzzle = first_good(_puzzles(rng, level, _claim(name, profile)), lambda p: _wishes(rng, p))
    graph, claim, boxes = puzzle
    problem, h = graph.problem, "h₁" if claim.other else "h"
    _, (witness, *_), working = claim.outcome(problem)
    cells = tuple(Cell(b, f"c({b.replace('-', ', ')})" if "-" in b else f"{h}({b})") for b in boxes)
    part, prompt, field = _witness(claim, problem)
    key: dict[str, Answer] = {"filling": shown(boxes), part: witness}
    figure, searches = graph.shape.figure(problem, tag_name=h), name in ORDERS
    second = {"h₂": claim.other} if claim.other else {}
    rules = (
        (f"The search takes the entry with {ORDERS[name]}.", *search_rules(claim.rules))
        if searches
        else (CONSISTENT,) * (name == "consistent")
    )
    example = ", ".join(f"{cell.label} = {boxes[cell.id]}" for cell in cells)
    return Question(
        statement=(
            Text(f"This claim is false: “{CLAIMS[name]}” Complete the graph to show that."),
            figure.hiding(boxes),
            *[heuristics_table(problem.nodes, second)] * bool(second),
        ),
        conventions=(ADMISSIBLE, *rules),
        parts=(
            Part(
                "filling",
                "Give a number for each question mark, so that the claim's condition holds and "
                "its conclusion fails. Any numbers that do this are right"
                + (", if each cost is above 0." if BOXES[level][1] else "."),
                TableField(cells),
                CounterexampleCheck(claim),
                weight=3,
            ),
            Part(part, prompt, field, WitnessCheck(claim, "filling")),
        ),
        key=key,
        solution=(
            Text(f"{IDEAS[name]} One answer of many is {example}. First check the condition."),
            true_cost_replay(problem, {h: problem.h} | second),
            Text(f"Nothing overestimates, and yet the conclusion fails. {working}"),
        ),
        traps=traps(key, [("breaks-the-premise", {"filling": shown(_cheat(puzzle) or boxes)})]),
        problem=problem,
        algorithm=claim.algorithm if searches else None,
        rules=claim.rules if searches else None,
    )


def _claim(name: str, profile: Profile) -> Claim:
    if name not in ORDERS:
        return Claim("sum" if name == "sum" else "consistent")
    # A student's own numbers may tie anywhere, and a free tie would leave the result open.
    rules = profile.rules("greedy", goal_test="expand")
    rules = replace(rules, ties="alphabetical") if rules.ties == "any" else rules
    if name == "greedy":
        return Claim("optimal", "greedy", rules)
    return Claim("optimal", "astar", replace(rules, repeats="closed"))


def _witness(claim: Claim, problem: Problem) -> tuple[str, str, Field]:
    if claim.says == "optimal":
        prompt = "With your numbers, which path does the search return?"
        return "path", prompt, SequenceField("path", problem.nodes)
    if claim.says == "sum":
        prompt = "With your numbers, name a node at which h₁ + h₂ overestimates."
        return "node", prompt, ChoiceField(named(problem.nodes[:-1]), "nodes")
    prompt = "With your numbers, name an arc that breaks consistency."
    return "arc", prompt, ChoiceField(edge_selection(problem).options)


def _puzzles(rng: Random, level: Level, claim: Claim) -> Iterator[Puzzle]:
    """Counterexamples in which one node's h is high, each with that value and others hidden."""
    values, costs = BOXES[level]
    for graph in graphs(rng, PLANS[level], dearest=6, reuse=40):
        true, nodes = costs_to(("G",), graph.problem.arcs), graph.problem.nodes[:-1]
        high = rng.choice(nodes)
        h: Heuristic = {node: int(rng.random() * (cost + 1) * 0.7) for node, cost in true.items()}
        if claim.says == "sum":
            room = {node: int(true[node] - h[node]) for node in true}
            other: Heuristic = {n: rng.randint(min(most, 1), most) for n, most in room.items()}
            claim = replace(claim, other=other)
        graph = graph.with_h(h | {high: true[high]})
        problem = graph.problem
        fails, witnesses, _ = claim.outcome(problem)
        for _ in range(4 * (fails and len(witnesses) == 1)):
            hidden = {high, *rng.sample([node for node in nodes if node != high], values - 1)}
            boxes = {node: problem.h[node] for node in nodes if node in hidden}
            boxes |= {f"{a}-{b}": cost for a, b, cost in sorted(rng.sample(problem.edges, costs))}
            yield Puzzle(graph, claim, boxes)


def _wishes(rng: Random, puzzle: Puzzle) -> Iterator[bool]:
    """Neither one number all over nor a blind guess should do, and breaking the premise should."""

    def works(filling: Filling) -> bool:
        return puzzle.claim.is_refuted_by(filled(puzzle.graph.problem, filling))

    boxes = puzzle.boxes
    zeros: Filling = {box: 0 for box in boxes if "-" not in box}
    for costs in (boxes, dict.fromkeys(boxes, 1), dict.fromkeys(boxes, HUGE)):
        yield not works({**costs, **zeros})
    # The likeliest to work come first, which saves most of the time.
    high = int(max(boxes[box] for box in zeros))
    numbers = sorted(range(1, SAME_UP_TO + 1), key=lambda number: abs(number - high))
    yield not any(works(dict.fromkeys(boxes, number)) for number in numbers)
    yield sum(works({b: rng.randint(1, 9) for b in boxes}) for _ in range(GUESSES)) <= LUCKY
    yield _cheat(puzzle) is not None


def _cheat(puzzle: Puzzle) -> Filling | None:
    """Numbers that make the conclusion fail only by overestimating wildly."""
    for numbers in product((HUGE, 1), repeat=len(puzzle.boxes)):
        filling: Filling = {
            b: 1 if "-" in b else n for b, n in zip(puzzle.boxes, numbers, strict=True)
        }
        if (
            HUGE in filling.values()
            and puzzle.claim.outcome(filled(puzzle.graph.problem, filling))[0]
        ):
            return filling
    return None


KIND = Kind(
    "Build a counterexample",
    "Heuristics",
    "fills in costs and values of h so that a false claim about search fails",
    generate,
    targets=("breaks-the-premise",),
)
