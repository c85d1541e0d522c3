from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from generators.graphs.numbering import graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, lettered, named, node_selection, traps
from generators.sampling import first_good
from generators.wording import path_cost
from generators.workings.estimates import cheapest_path
from grader.checks import ChoiceCheck, NumberCheck, SelectionCheck
from grader.checks.case import dashed
from grader.checks.follow import ByOption
from grader.content import Frame, Replay, Text
from grader.fields import Answer, ChoiceField, NumberField
from grader.numbers import show
from grader.question import Level, Part, Question
from grader.solver.heuristics import costs_to, true_costs
from grader.solver.problem import Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Entry, Search

PLANS = {
    "easy": Plan(inner=5, edges=9, columns=(2,), directed=False),
    "medium": Plan(inner=7, edges=13, columns=(3,), directed=False),
    "hard": Plan(inner=9, edges=16, columns=(3,), directed=False),
}
EXPANSIONS = {"easy": (6, 7), "medium": (8, 9), "hard": (10, 11)}  # of both sides together
TREES = {  # a branching factor and a depth, both even
    "easy": ((10, 4), (10, 6), (10, 8), (2, 6), (2, 8)),
    "medium": ((2, 10), (2, 12), (4, 4), (4, 6), (6, 4), (20, 4)),
    "hard": ((2, 14), (2, 16), (4, 8), (6, 6), (8, 4), (12, 4), (20, 6)),
}
SIDES = ("forward", "backward")

_EXPANDED, _REACHED = (
    f"When some node has been {done} by both sides." for done in ("expanded", "reached")
)
_THROUGH, _BEST = "Return the path through that node.", "Return the best path joined so far."
_SUM = "When the two frontiers' least values of g add up to at least"
_COST = "the cost of the best path joined so far. Return that path."
FIRST_MEETING = f"{_EXPANDED} {_THROUGH}"
_CROSSING = (
    "A path that beats the best one joined so far has to cross both frontiers, so it costs at "
    "least the sum of their least g."
)
SAFE = {
    f"{_SUM} {_COST}": "Once that sum reaches the best cost, there is none.",
    f"When one frontier's least g is at least {_COST}": (
        "Once one of the two reaches the best cost, so does the sum, and there is none."
    ),
    f"{_EXPANDED} {_BEST}": (
        "Once both sides have expanded a node, that sum is at least the cost of the path through "
        "it, so there is none. The best path joined need not be that one."
    ),
}
_TOO_SOON = "A node may be reached by a dear edge long before its turn."
UNSAFE = {
    f"{_REACHED} {_THROUGH}": _TOO_SOON,
    f"{_REACHED} {_BEST}": _TOO_SOON,
    f"{_SUM} half {_COST}": "An unseen path may then cost only half as much.",
}


class Turn(NamedTuple):
    side: int  # its place in SIDES
    taken: Entry
    frontier: list[Entry]  # of that side, afterwards


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    candidates = graphs(rng, PLANS[level])
    graph = first_good(candidates, lambda graph: _wishes(graph.problem, level))
    problem, turns = graph.problem, _turns(graph.problem)
    meeting, inner = turns[-1].taken.node, problem.nodes[1:-1]
    costs = [costs_to([end], problem.arcs) for end in (problem.start, *problem.goals)]
    through = {node: show(costs[0][node] + costs[1][node]) for node in inner}
    best = cheapest_path(problem, problem.start, true_costs(problem))
    cheapest = f"{dashed(best)} costs {path_cost(problem, best)}, and avoids {meeting}."
    met = (
        f"{meeting} has g = {show(costs[0][meeting])} forward and {show(costs[1][meeting])} "
        f"backward, so the path through it costs {through[meeting]}."
    )
    # The right rule is the longest only when the last unsafe one is left out: one time in four.
    right, (left_out,) = rng.choice(list(SAFE)), rng.choices(list(UNSAFE), (3, 3, 2))
    unsafe = {rule: why for rule, why in UNSAFE.items() if rule != left_out}
    unsafe[FIRST_MEETING] = "Here that would return a dearer path."
    stops = lettered(rng.sample([right, *unsafe], len(unsafe) + 1))
    letter = {option.label: option.id for option in stops}
    safe = f"{_CROSSING} {SAFE[right]}"
    b, d = rng.choice(TREES[level])
    both = 2 * b ** (d // 2)
    saving = f"Each side goes to depth {d // 2}, so together they have 2 × {both // 2} = {both}."

    key: dict[str, Answer] = {}
    parts = []
    for side, name in enumerate(SIDES):
        taken = {turn.taken.node for turn in turns if turn.side == side}
        key[name] = [node for node in inner if node in taken]
        reasons = {
            node: f"Its {name} g is {show(costs[side][node])}, and the searches meet at "
            f"g = {show(turns[-1].taken.g)}."
            for node in inner
        }
        prompt = (
            f"Besides {'SG'[side]}, which nodes has the {name} side expanded by then? Include the "
            "meeting node."
        )
        parts.append(Part(name, prompt, node_selection(inner), SelectionCheck(reasons), 3))
    key |= {"meeting": meeting, "met_cost": through[meeting], "best_cost": show(problem.cost(best))}
    key |= {"stop": letter[right], "saving": str(both)}
    wrong: list[Wrong] = [
        ("stops-at-first-meeting", {"best_cost": through[meeting], "stop": letter[FIRST_MEETING]}),
        ("halves-the-nodes", {"saving": str(b**d // 2)}),
    ]
    return Question(
        statement=(
            Text(
                "Run two uniform-cost searches, one forward from S and one backward from G, until "
                "they meet: that is, until some node has been expanded by both."
            ),
            graph.figure,
        ),
        conventions=(
            "Each side has its own frontier, and measures g from its own end.",
            "At every step, expand the entry with the least g on either frontier. Ties do not "
            "change the answers.",
            "A side keeps only its cheapest path so far to each node, and expands no node twice.",
            "A side has reached every node that has been on its frontier. Once both have reached a "
            "node, the paths that they keep to it are joined into a path from S to G.",
        ),
        parts=(
            Part(
                "meeting",
                "At which node do they meet?",
                ChoiceField(named(inner), "nodes"),
                ChoiceCheck(f"{meeting} is the first node that both sides expand."),
                weight=2,
            ),
            *parts,
            Part(
                "met_cost",
                "Join the two sides' cheapest paths to the meeting node. What does that path cost?",
                NumberField(),
                NumberCheck(met),
                weight=2,
                follow=ByOption(("meeting",), through),
            ),
            Part(
                "best_cost",
                "What does the cheapest path from S to G cost?",
                NumberField(),
                NumberCheck(cheapest),
                weight=3,
            ),
            Part(
                "stop",
                "Which rule for stopping such a search is sure of a cheapest path, on every graph?",
                ChoiceField(stops),
                ChoiceCheck(safe, {letter[label]: why for label, why in unsafe.items()}),
                weight=3,
            ),
            Part(
                "saving",
                f"In another problem every node has {b} children, in either direction, and the "
                f"goal is at depth {d}. One breadth-first search has {b**d:,} nodes on its last "
                "level. Now two such searches meet in the middle. How many nodes are on their two "
                "last levels together?",
                NumberField(),
                NumberCheck(saving),
                weight=4,
            ),
        ),
        key=key,
        solution=(
            _replay(turns, met, Frame(cheapest, ("both", dashed(best), ""), best)),
            Text(safe),
            Text(saving),
        ),
        traps=traps(key, wrong),
        problem=problem,
    )


def _turns(problem: Problem) -> list[Turn]:
    """Every expansion, up to the one that makes the two sides meet."""
    ends = problem.start, *problem.goals
    rules = Rules(repeats="reopen")
    sides = [Search(replace(problem, start=end, goals=()), "ucs", rules) for end in ends]
    turns: list[Turn] = []
    while set(sides[0].expanded).isdisjoint(sides[1].expanded):
        side = min((0, 1), key=lambda side: sides[side].choices()[0].g)
        step = sides[side].step(sides[side].choices()[0])
        turns.append(Turn(side, step.taken, sides[side].frontier))
    return turns


def _wishes(problem: Problem, level: Level) -> Iterator[bool]:
    ahead, behind = (costs_to([end], problem.arcs) for end in (problem.start, *problem.goals))
    # The sides take turns in order of g, so they meet where the larger of the two is least.
    last, meeting = min((max(ahead[node], behind[node]), node) for node in ahead)
    yield ahead[meeting] + behind[meeting] > behind[problem.start]
    others = [g for side in (ahead, behind) for node, g in side.items() if node != meeting]
    yield last not in others
    yield 2 + sum(g < last for g in others) in EXPANSIONS[level]
    # Each side has to do some of the work.
    yield all(sum(g <= last for g in side.values()) > 2 for side in (ahead, behind))


def _replay(turns: list[Turn], met: str, last: Frame) -> Replay:
    frames = []
    expanded: tuple[list[str], ...] = ([], [])
    for turn in turns:
        side, (_, _, path, g, _) = SIDES[turn.side], turn.taken
        expanded[turn.side].append(path[-1])
        text = f"The least g on either frontier is {show(g)}: the {side} side expands {path[-1]}."
        if turn is turns[-1]:
            text += f" The other side has expanded it too, so they meet. {met}"
        cells = side, dashed(path), ", ".join(f"{e.node} {show(e.g)}" for e in turn.frontier)
        frames.append(Frame(text, cells, path, tuple(expanded[1]), tuple(expanded[0])))
    return Replay(
        ("Side", "Path", "Its frontier afterwards, with g"),
        (*frames, replace(last, text=f"But {last.text} So it is too early to return that path.")),
        (("path", "in focus"), ("done", "expanded forward"), ("open", "expanded backward")),
    )


KIND = Kind(
    "Bidirectional search",
    "Uninformed search",
    "finds where two searches meet, why that is too early to stop, and what they save",
    generate,
    targets=("stops-at-first-meeting", "halves-the-nodes"),
)
