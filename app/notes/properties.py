"""The table of what each algorithm guarantees and costs, with the conditions of each claim."""

from typing import NamedTuple

from generators.facts.algorithms import NAMES

FINITE = "there are finitely many states"
REPEATS_CHECKED = "repeats are checked"
EQUAL_COSTS = "every step costs the same"
TESTED_LATE = "the goal is tested when it is taken"
ADMISSIBLE = "h is admissible"
NONE_DROPPED = "no cheaper path is dropped as a repeat"


class Claim(NamedTuple):
    holds: bool
    conditions: tuple[str, ...] = ()  # all of them are needed
    remark: str = ""


class Properties(NamedTuple):
    complete: Claim
    optimal: Claim
    time: str  # with exponents as in b^{d}
    memory: str


def _if(*conditions: str, remark: str = "") -> Claim:
    return Claim(True, conditions, remark)


def _no(remark: str) -> Claim:
    return Claim(False, (), remark)


YES, NO = Claim(True), Claim(False)
_CONTOUR = "O(b^{1+C*/ε})"
_LIKE_TIME = "Grows as its time does"
_TO_THE_END = _if("the tree is searched to its end", remark="It assumes the best opponent.")

PROPERTIES: dict[str, Properties] = {
    "bfs": Properties(
        YES,
        _if(EQUAL_COSTS),
        "O(b^{d+1}), or O(b^{d}) if each child is tested as it is made",
        _LIKE_TIME,
    ),
    "dfs": Properties(_if(FINITE, REPEATS_CHECKED), NO, "O(b^{m})", "O(b·m) without a closed set"),
    "ucs": Properties(
        YES, _if(TESTED_LATE, NONE_DROPPED, remark="A closed set is safe."), _CONTOUR, _LIKE_TIME
    ),
    "iddfs": Properties(YES, _if(EQUAL_COSTS), "O(b^{d})", "O(b·d)"),
    "Bidirectional breadth-first search": Properties(
        _if("the goals are known", "steps can be followed backwards"),
        _if(EQUAL_COSTS, "the sides take turns by whole levels"),
        "O(b^{d/2}) if no state has more than b predecessors",
        _LIKE_TIME,
    ),
    "greedy": Properties(_if(FINITE, REPEATS_CHECKED), NO, "O(b^{m})", _LIKE_TIME),
    "astar": Properties(
        YES,
        _if(
            ADMISSIBLE, TESTED_LATE, NONE_DROPPED, remark="A closed set is safe if h is consistent."
        ),
        f"{_CONTOUR} if h is admissible; often far less",
        _LIKE_TIME,
    ),
    "weighted-astar": Properties(
        YES,
        _no("For w ≥ 1 it pays at most w·C*, under the conditions that make A* optimal."),
        "Exponential at worst; often far less than A*",
        _LIKE_TIME,
    ),
    "idastar": Properties(
        YES,
        _if(ADMISSIBLE, TESTED_LATE, remark="With a least rise δ, it pays at most C* + δ."),
        f"{_CONTOUR} a pass, if h is admissible; there may be many passes",
        "O(b·C*/ε) if h is admissible",
    ),
    "beam": Properties(NO, NO, "O(k·b) a level, for width k", "O(k·b) entries"),
    "hill-climbing": Properties(NO, NO, "O(b) a move", "O(b) without backtracking"),
    "Random restarts": Properties(
        _no("Success grows ever likelier, if a climb succeeds with probability p > 0."),
        NO,
        "1/p climbs on average",
        "As for one climb",
    ),
    "Simulated annealing": Properties(
        NO,
        _no("Slow enough cooling finds a global optimum only in the limit."),
        "Set by the cooling schedule",
        "One state and one neighbour",
    ),
    "Minimax": Properties(_if("the tree is finite"), _TO_THE_END, "O(b^{m})", "O(b·m)"),
    "Alpha-beta": Properties(
        _if("the tree is finite"),
        _TO_THE_END,
        "O(b^{m/2}) if the best move is always tried first; O(b^{m}) at worst",
        "O(b·m)",
    ),
    "Monte Carlo tree search": Properties(
        _if("every playout ends", remark="It has a move whenever it is stopped."),
        _no("With UCB1 it tends to a minimax move only as the playouts grow without end."),
        "Set by the number of playouts",
        "One new node a playout",
    ),
}
TITLES = {name: name for name in PROPERTIES} | {str(key): name for key, name in NAMES.items()}
