"""The proofs about A*, each as one chain of equations and inequalities.

In all text, {n} and {m} are nodes, {G} is a goal, and {k} is a small number above 1.
"""

from collections.abc import Callable
from typing import NamedTuple

from grader.numbers import Number


class Link(NamedTuple):
    """How the chain goes on from the term before, and the fact that this rests on."""

    relation: str
    term: str
    fact: str
    is_asked: bool = True  # false for a fact that several steps use


class Proof(NamedTuple):
    setting: str
    claim: str
    first: str
    links: tuple[Link, ...]
    moral: str
    false_steps: dict[str, str]  # each with why it does not follow
    # A use of the result, with numbers {a} > {b}: a question, its answer from a, b and k, and why.
    question: str
    answer: Callable[[int, int, Number], Number]
    working: str


_F = "g({n}) + h({n})"
_TRUE_F = "g({n}) + h*({n})"
_WAITING = (
    "The frontier holds a node {n} that lies on a cheapest path to a goal, one of cost C*, and "
    "that was reached along that path."
)
_TAKES = "A* is about to take the goal {G} from the frontier."
_UNFOLD = Link("=", _F, "The definition of f", False)
_ADMISSIBLE = Link("≤", _TRUE_F, "h is admissible")
_ON_THE_PATH = Link("=", "C*", "{n} was reached along a cheapest path to a goal")
_AT_GOAL = Link("=", "f({G})", "h is 0 at a goal")
_LEAST = "The search takes the entry with the least f"
_NO_H = "f is g + h, and h({n}) need not be 0."
_NO_G = "f is g + h, and the cost g already paid need not be 0."
_TIE = "The two may be tied."
_EXACT = "h({n}) may equal h*({n})."
_ROOM = (
    "If C* = {a} and g({n}) = {b}, what is the most that h({n}) can be?",
    lambda a, b, _: a - b,
    "g({n}) + h({n}) ≤ C*, so h({n}) ≤ {a} − {b}",
)

BLOCKING = Proof(
    f"A* runs with an admissible h. {_WAITING} It also holds a goal {{G}}, reached by a path that "
    "is not a cheapest one.",
    "f({n}) < f({G})",
    "f({n})",
    (
        _UNFOLD,
        _ADMISSIBLE,
        _ON_THE_PATH,
        Link("<", "g({G})", "The path to {G} is not a cheapest one"),
        _AT_GOAL,
    ),
    "So {n} is taken before {G}, and the dearer path is never returned.",
    {
        f"{_F} = {_TRUE_F}": "An admissible h may be below h*.",
        f"{_F} < {_TRUE_F}": _EXACT,
        f"{_TRUE_F} < C*": "{n} is on a cheapest path, so the two are equal.",
        "C* = g({G})": "The path to {G} is not a cheapest one, so it costs more than C*.",
        "g({G}) < f({G})": "h is 0 at a goal, so the two are equal.",
        "f({n}) = g({n})": _NO_H,
    },
    *_ROOM,
)
RETURNING = Proof(
    f"A* runs with an admissible h. {_TAKES} {_WAITING}",
    "g({G}) ≤ C*",
    "g({G})",
    (_AT_GOAL, Link("≤", "f({n})", _LEAST), _UNFOLD, _ADMISSIBLE, _ON_THE_PATH),
    "So the path that A* returns is a cheapest one.",
    {
        "g({G}) < f({G})": "h is 0 at a goal, so the two are equal.",
        "f({G}) < f({n})": _TIE,
        f"{_F} < {_TRUE_F}": _EXACT,
        f"{_TRUE_F} < C*": "{n} is on a cheapest path, so the two are equal.",
        "f({n}) = h({n})": _NO_G,
        "g({G}) ≤ g({n})": "A* compares entries by f, and {n} may have the smaller g.",
    },
    *_ROOM,
)
RISING = Proof(
    "A* runs with a consistent h. It expands {n}, and so reaches {m} by an arc of cost c({n}, "
    "{m}).",
    "f({n}) ≤ f({m})",
    "f({n})",
    (
        _UNFOLD,
        Link("≤", "g({n}) + c({n}, {m}) + h({m})", "h is consistent"),
        Link("=", "g({m}) + h({m})", "The path to {m} is the path to {n} and one more arc"),
        Link("=", "f({m})", "The definition of f, at {m}"),
    ),
    "So f never falls along a path, and A* expands nodes in the order of f.",
    {
        f"{_F} = g({{n}}) + c({{n}}, {{m}}) + h({{m}})": "h may fall by less than the arc costs.",
        f"{_F} < g({{n}}) + c({{n}}, {{m}}) + h({{m}})": "h may fall by just what the arc costs.",
        f"{_F} ≤ g({{n}}) + h({{m}})": "h may fall along an arc, by as much as the arc costs.",
        "g({m}) + h({m}) < f({m})": "By the definition of f the two are equal.",
        "f({n}) = h({n})": _NO_G,
    },
    "If h({n}) = {a} and c({n}, {m}) = {b}, what is the least that h({m}) can be?",
    lambda a, b, _: a - b,
    "h({n}) ≤ c({n}, {m}) + h({m}), so h({m}) ≥ {a} − {b}",
)
SETTLING = Proof(
    "A* runs with a consistent h, and is about to take {m} from the frontier. The frontier also "
    "holds a node {n} that lies on a cheapest path to {m}, and that was reached along that path. "
    "The whole of that path costs g*({m}), and its part from {n} to {m} costs d.",
    "f({m}) ≤ g*({m}) + h({m})",
    "f({m})",
    (
        Link("≤", "f({n})", _LEAST),
        _UNFOLD._replace(fact="The definition of f, at {n}", is_asked=True),
        Link("≤", "g({n}) + d + h({m})", "h is consistent on each arc from {n} to {m}"),
        Link("=", "g*({m}) + h({m})", "{n} was reached along a cheapest path to {m}"),
    ),
    "So g({m}) ≤ g*({m}): a node is first expanded by a cheapest path, and is never reopened.",
    {
        "f({m}) < f({n})": _TIE,
        "f({n}) = h({n})": _NO_G,
        f"{_F} < g({{n}}) + d + h({{m}})": "h may fall by just what the arcs cost.",
        f"{_F} ≤ g({{n}}) + h({{m}})": "h may fall on the way from {n} to {m}, by as much as d.",
        "g({n}) + d + h({m}) < g*({m}) + h({m})": "g({n}) + d is just g*({m}).",
    },
    "If h({n}) = {a} and d = {b}, what is the least that h({m}) can be?",
    lambda a, b, _: a - b,
    "h({n}) ≤ d + h({m}), so h({m}) ≥ {a} − {b}",
)
_BOUND = "If C* = {a}, what upper bound does the claim give for the cost of the path returned?"
WEIGHTED = Proof(
    "Weighted A* runs with f = g + {k}·h and an admissible h. It is about to take the goal {G} "
    f"from the frontier. {_WAITING}",
    "g({G}) ≤ {k}·C*",
    "g({G})",
    (
        _AT_GOAL,
        Link("≤", "f({n})", _LEAST),
        _UNFOLD._replace(term="g({n}) + {k}·h({n})"),
        _ADMISSIBLE._replace(term="g({n}) + {k}·h*({n})"),
        Link("≤", "{k}·g({n}) + {k}·h*({n})", "The weight is at least 1, and g is not negative"),
        _ON_THE_PATH._replace(term="{k}·C*"),
    ),
    "So the path returned costs at most {k} times the optimum.",
    {
        "f({G}) < f({n})": _TIE,
        "f({n}) = g({n}) + h({n})": "Here f counts h {k} times.",
        f"g({{n}}) + {{k}}·h({{n}}) ≤ {_TRUE_F}": "h is admissible, but {k}·h need not be.",
        "g({n}) + {k}·h({n}) = g({n}) + {k}·h*({n})": "An admissible h may be below h*.",
        "g({n}) + {k}·h*({n}) = {k}·C*": "{k}·C* counts g({n}) {k} times as well.",
    },
    _BOUND,
    lambda a, _, k: k * a,
    "g({G}) ≤ {k}·C* = {k}·{a}",
)
SLIGHTLY_OFF = Proof(
    f"A* runs with an h that never overestimates by more than {{k}}. {_TAKES} {_WAITING}",
    "g({G}) ≤ C* + {k}",
    "g({G})",
    (
        _AT_GOAL,
        Link("≤", "f({n})", _LEAST),
        _UNFOLD,
        Link("≤", f"{_TRUE_F} + {{k}}", "h overestimates by at most {k}"),
        _ON_THE_PATH._replace(term="C* + {k}"),
    ),
    "So the path returned costs at most {k} more than the optimum.",
    {
        "f({G}) < f({n})": _TIE,
        f"{_F} ≤ {_TRUE_F}": "That needs an admissible h, and this one may overestimate.",
        f"{_F} = {_TRUE_F} + {{k}}": "h may overestimate by less than {k}, or not at all.",
        f"{_TRUE_F} + {{k}} < C* + {{k}}": "{n} is on a cheapest path, so the two are equal.",
        "g({G}) ≤ g({n})": "A* compares entries by f, and {n} may have the smaller g.",
    },
    _BOUND,
    lambda a, _, k: a + k,
    "g({G}) ≤ C* + {k} = {a} + {k}",
)
