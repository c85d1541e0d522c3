"""What each search algorithm guarantees, under which conditions, and why.

Throughout, a goal can be reached, every state has finitely many successors, every step costs at
least 1, and h is finite, never negative and 0 at goals.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from generators.facts.counterexamples import small_graph
from grader.figures import GraphFigure
from grader.solver.problem import Edge, Heuristic
from grader.solver.rules import Algorithm, GoalTest, Repeats

Estimate = Literal["consistent", "admissible", "overestimating"]
Guarantee = Literal["cheapest", "some", "nothing"]

NAMES: dict[Algorithm, str] = {
    "bfs": "Breadth-first search",
    "dfs": "Depth-first search",
    "ucs": "Uniform-cost search",
    "iddfs": "Iterative deepening",
    "greedy": "Greedy best-first search",
    "astar": "A*",
    "weighted-astar": "Weighted A*",
    "idastar": "IDA*",
    "beam": "Beam search",
    "hill-climbing": "Hill climbing",
}
UNINFORMED: tuple[Algorithm, ...] = ("bfs", "dfs", "ucs", "iddfs")
BY_DEPTH: tuple[Algorithm, ...] = ("bfs", "iddfs")


@dataclass(frozen=True)
class Setup:
    """An algorithm, with all that is known of the problems that it will meet."""

    algorithm: Algorithm
    finite: bool
    repeats: Repeats
    step_cost: int | None  # of every step, or None if costs vary
    estimate: Estimate | None = None
    goal_test: GoalTest = "expand"


class Verdict(NamedTuple):
    guarantee: Guarantee
    strength: str  # why it guarantees this much
    weakness: str  # why it guarantees no more

    @property
    def why(self) -> str:
        return f"{self.strength} {self.weakness}".strip()


def verdict(setup: Setup) -> Verdict:
    if failure := _why_it_may_fail(setup):
        return Verdict("nothing", "", failure)
    if flaw := _why_it_may_overpay(setup):
        return Verdict("some", _why_it_is_complete(setup), flaw)
    return Verdict("cheapest", _why_it_is_optimal(setup), "")


def _why_it_may_fail(setup: Setup) -> str | None:
    if setup.algorithm == "beam":
        return "It forgets the entries that it prunes, and every path to a goal may be among them."
    if setup.algorithm == "hill-climbing":
        return "It stops where no successor has a lower h, and that state need not be a goal."
    if setup.algorithm not in ("dfs", "greedy"):
        return None
    lure = "" if setup.algorithm == "dfs" else " on which h stays low"
    if not setup.finite:
        return f"It can follow an endless branch{lure}, and never come back to the way to a goal."
    if setup.repeats == "none":
        return f"With no check for repeats it can go round a cycle{lure} for ever."
    return None


def _why_it_is_complete(setup: Setup) -> str:
    if setup.algorithm in ("dfs", "greedy"):
        return "With finitely many states and a check for repeats, it must reach a goal."
    if setup.algorithm in BY_DEPTH:
        return "It exhausts each depth before the next, so it must reach a goal."
    return "Every step adds to g, so no endless path can keep it from reaching a goal."


def _why_it_may_overpay(setup: Setup) -> str | None:
    if setup.algorithm in ("dfs", "greedy"):
        way = "goes deep" if setup.algorithm == "dfs" else "follows h"
        return f"It {way} without looking at the cost so far, so it can miss a cheaper path."
    if setup.algorithm in BY_DEPTH and not setup.step_cost:
        return "It finds the fewest steps, but costs vary, so a path of more steps can be cheaper."
    if setup.goal_test == "generate":
        return "It stops at the first goal generated, while a cheaper path may still be unfinished."
    if setup.algorithm == "weighted-astar":
        return "The weighted h can overestimate, so a dearer goal can be taken first."
    if setup.estimate == "overestimating":
        return "An overestimate on the cheapest path can hold it back until a dearer goal is taken."
    if setup.estimate == "admissible" and setup.repeats == "closed":
        return (
            "An inconsistent h can get a state expanded by a dear path first, and the cheaper "
            "path to it is then thrown away."
        )
    return None


def _why_it_is_optimal(setup: Setup) -> str:
    if setup.algorithm in BY_DEPTH:
        return (
            "It exhausts each depth before the next, so it finds a path with the fewest steps. "
            f"When every step costs {setup.step_cost}, no path is cheaper."
        )
    if setup.algorithm == "ucs":
        return "It takes paths in order of cost, so the first goal that it takes is a cheapest one."
    if setup.algorithm == "idastar":
        return (
            "h never overestimates, so the bound never rises above the cheapest cost, and no goal "
            "beyond the bound is accepted."
        )
    if setup.repeats == "closed":
        return (
            "With a consistent h, every state is first expanded by a cheapest path to it. That "
            "holds for the goal too, and nothing is lost by never expanding a state again."
        )
    return (
        "h never overestimates and no cheaper path is thrown away, so part of a cheapest path is "
        "always on the frontier, with an f below that of any dearer goal."
    )


class Counterexample(NamedTuple):
    figure: GraphFigure
    text: str


@lru_cache(maxsize=1024)
def counterexample(setup: Setup) -> Counterexample | None:
    """A graph that fits the set-up, on which the path returned is not a cheapest one.

    There is none for an optimal search. With equal costs, only that of depth-first search is small.
    """
    if verdict(setup).guarantee == "cheapest" or (setup.step_cost and setup.algorithm != "dfs"):
        return None
    edges: tuple[Edge, ...] = ("S", "A", 1), ("A", "G", 2), ("S", "G", 4)
    h: Heuristic = {"S": 3, "A": 2, "G": 0}
    outcome = "it returns S → G at cost 4, but S → A → G costs 3"
    if setup.algorithm == "dfs":
        cost = setup.step_cost or 2
        edges = ("S", "A", setup.step_cost or 1), ("A", "G", cost), ("S", "G", cost)
        outcome = (
            f"it may try A first and return S → A → G at cost {edges[0][2] + cost}, but S → G "
            f"costs {cost}"
        )
    elif setup.estimate == "overestimating":
        h["A"] = 9
    elif (setup.algorithm, setup.estimate, setup.repeats) == ("astar", "admissible", "closed"):
        edges = ("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 3)
        h = {"S": 2, "A": 4, "B": 1, "G": 0}
        outcome = "it returns S → B → G at cost 6, but S → A → B → G costs 5"
    figure = small_graph(edges, {} if setup.algorithm in UNINFORMED else h)
    return Counterexample(figure, f"On the small graph {outcome}.")
