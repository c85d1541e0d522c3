"""The names of algorithms, profiles and rules, and the values that each rule takes."""

from collections.abc import Iterable
from typing import Any, Literal, get_args, get_type_hints

from grader.solver.games import GameAlgorithm
from grader.solver.jobs.values import InputError, folded, read_amount, read_choice, read_flag
from grader.solver.puzzles import TileHeuristic
from grader.solver.rules import PROFILES, Algorithm, Rules

GraphMethod = Algorithm | Literal["check"]
Method = GraphMethod | GameAlgorithm
METHODS: tuple[Method, ...] = (*get_args(Algorithm), "check", *get_args(GameAlgorithm))

_OTHER_NAMES = {
    "breadthfirst": "bfs",
    "depthfirst": "dfs",
    "uniformcost": "ucs",
    "dijkstra": "ucs",
    "greedybestfirst": "greedy",
    "wastar": "weighted-astar",
    "ids": "iddfs",
    "iterativedeepening": "iddfs",
}
_TYPES = get_type_hints(Rules) | {
    "prune_on_equal": bool,
    "negative_marking": bool,
    "heuristic": TileHeuristic,
}


def read_method(value: object) -> Method:
    name = folded(value).removesuffix("search") if isinstance(value, str) else ""
    known = {folded(method): method for method in METHODS} | _OTHER_NAMES
    return read_choice(known.get(name, value), METHODS, "algorithm")


def read_profile(value: object) -> str:
    return read_choice(value, PROFILES, "profile")


def read_rules(pairs: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """The given rules, as the overrides of a `Profile`. A rule set to null is not given."""
    named = [(read_choice(name, _TYPES, "rule"), value) for name, value in pairs]
    return {name: _read_rule(name, value) for name, value in named if value is not None}


def _read_rule(name: str, value: object) -> object:
    if name == "width":
        width = read_amount(value, name)
        if width < 1 or width.denominator != 1:
            raise InputError(f"width must be a whole number of at least 1, not {value}")
        return width
    if name in ("weight", "delta"):
        return read_amount(value, name)
    if _TYPES[name] is bool:
        return read_flag(value, name)
    return read_choice(value, get_args(_TYPES[name]), f"{name} value")
