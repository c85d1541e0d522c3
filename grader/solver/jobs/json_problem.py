"""The `problem` of a JSON job."""

from difflib import get_close_matches
from typing import Any

from grader.solver.jobs.outline import Outline
from grader.solver.jobs.values import InputError, at, cited, read_amount, read_flag, read_name
from grader.solver.problem import Edge, Problem

_KEYS = ("start", "goals", "goal", "edges", "h", "directed", "nodes")


def read_object(value: object, what: str) -> dict[str, Any]:
    """An object whose keys are keywords: their case is free, and null is the same as absent."""
    if not isinstance(value, dict):
        raise InputError(f"{what} must be an object, {{…}}, not {cited(value)}")
    return {key.strip().casefold(): item for key, item in value.items() if item is not None}


def read_problem(value: object) -> Problem:
    given = read_object(value, "the problem")
    _check_keys(given)
    outline = Outline(read_flag(given.get("directed", True), "directed"))
    with at("start"):
        outline.starts = {read_name(given["start"]): "start"}
    with at("goals"):
        outline.goals = dict.fromkeys(_names(given.get("goals", given.get("goal"))), "goals")
        if not outline.goals:
            raise InputError("name at least one goal")
        if "goal" in given and set(_names(given["goal"])) != set(outline.goals):
            raise InputError('"goal" and "goals" disagree; give only one of them')
    with at("nodes"):
        outline.declared = _names(given.get("nodes", []))

    edges, h = given["edges"], given.get("h", {})
    if not isinstance(edges, list):
        raise InputError(f'edges must be a list, such as [["S", "G", 1]], not {cited(edges)}')
    if not isinstance(h, dict):
        raise InputError(f'h must be an object, such as {{"S": 1, "G": 0}}, not {cited(h)}')
    for index, edge in enumerate(edges):
        with at(place := f"edges[{index}]"):
            outline.edges.append((_edge(edge), place))
    for key, estimate in h.items():
        with at("h"):
            node = read_name(key)
        outline.estimates.append((node, read_amount(estimate, f"h({node})"), "h"))
    return outline.problem()


def _check_keys(given: dict[str, Any]) -> None:
    # Ignoring a misspelt h or direction would give a wrong answer without a word.
    for key in given.keys() - set(_KEYS):
        close = ["h"] if key.startswith("heur") else get_close_matches(key[:20], _KEYS, 1, 0.8)
        if close and close[0] not in given:
            raise InputError(f'the problem has the key {cited(key)}; did you mean "{close[0]}"?')
    for names in (("edges",), ("start",), ("goals", "goal")):
        if given.keys().isdisjoint(names):
            raise InputError(f'the problem has no "{names[0]}"')


def _names(value: object) -> list[str]:
    return [read_name(name) for name in (value if isinstance(value, list) else [value])]


def _edge(value: object) -> Edge:
    if not isinstance(value, list) or len(value) not in (2, 3):
        raise InputError("an edge is [from, to, cost], or [from, to] for a cost of 1")
    a, b = read_name(value[0]), read_name(value[1])
    return a, b, read_amount(value[2], f"the cost from {a} to {b}") if len(value) == 3 else 1
