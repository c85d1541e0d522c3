"""A course's search rules, in its instructor's words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grader.solver.rules import Algorithm, Profile

PROFILES = {
    "standard": "Standard: A* and uniform cost keep the cheapest path to each node",
    "aima": "Russell and Norvig: a table of reached states; breadth-first tests children",
    "berkeley": "Berkeley CS188: graph search with a closed set",
    "mit": "MIT 6.034: a queue of paths, with an extended set for A*",
    "paths": "A queue of paths, which drops only those with a loop",
}


class Rule(NamedTuple):
    label: str
    values: Mapping[Any, str]


RULES = {
    "repeats": Rule(
        "Repeated states",
        {
            "none": "No check (tree search)",
            "path": "Drop a child that is on its own path",
            "closed": "Expand no node twice",
            "reached": "Drop a child that was ever on the frontier",
            "reopen": "Keep the cheapest path to each node",
        },
    ),
    "goal_test": Rule(
        "Goal test", {"expand": "When a path is taken", "generate": "When a child is made"}
    ),
    "ties": Rule(
        "Ties",
        {
            "alphabetical": "Alphabetical, by whole path",
            "alphabetical-last": "Alphabetical, by last node",
            "fifo": "The oldest entry first",
            "lifo": "The newest entry first",
            "any": "Any choice earns full marks",
        },
    ),
    "beam": Rule(
        "Beam search", {"queue": "Prune after each expansion", "level": "Prune level by level"}
    ),
    "backtrack": Rule("Hill climbing at a dead end", {True: "Backtracks", False: "Fails"}),
    "must_improve": Rule("Hill climbing with no better child", {True: "Stops", False: "Goes on"}),
    "prune_on_equal": Rule("Alpha-beta cuts off", {True: "At α ≥ β", False: "Only at α > β"}),
    "negative_marking": Rule(
        "A wrong true or false", {True: "Costs half of a right one", False: "Counts as a blank"}
    ),
}
# The question on hill climbing always asks about the plain climber, so these are the explorer's.
OF_A_COURSE = [key for key in RULES if key not in ("backtrack", "must_improve")]
_SEARCHES: dict[Algorithm, str] = {
    "bfs": "breadth-first",
    "dfs": "depth-first",
    "ucs": "uniform cost",
    "greedy": "greedy",
    "astar": "A*",
}
_ONLY_FOR: dict[str, Algorithm] = {
    "ties": "astar",  # the same for every search
    "beam": "beam",
}


def in_words(profile: str, overrides: Mapping[str, Any]) -> str:
    changes = (f"{RULES[key].label}: {RULES[key].values[v]}" for key, v in overrides.items())
    return ". ".join([PROFILES[profile].partition(":")[0], *changes])


def in_force(profile: Profile) -> dict[str, list[str]]:
    """What each rule comes to, by its label. Where the searches differ, it names them."""
    found = {}
    for key in OF_A_COURSE:
        rule = RULES[key]
        names = {_ONLY_FOR[key]: ""} if key in _ONLY_FOR else _SEARCHES
        users: dict[str, list[str]] = {}
        for algorithm, name in names.items():
            owner = profile if hasattr(profile, key) else profile.rules(algorithm)
            users.setdefault(rule.values[getattr(owner, key)], []).append(name)
        found[rule.label] = [
            f"{value}: {', '.join(searches)}" if len(users) > 1 else value
            for value, searches in users.items()
        ]
    return found
