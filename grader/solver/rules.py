"""The rules on which courses differ, and the named profiles that settle them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.numbers import Number

Algorithm = Literal[
    "bfs",
    "dfs",
    "ucs",
    "greedy",
    "astar",
    "weighted-astar",
    "bounded-astar",
    "beam",
    "hill-climbing",
    "iddfs",
    "idastar",
]
Repeats = Literal["none", "path", "closed", "reached", "reopen"]
GoalTest = Literal["expand", "generate"]
Ties = Literal["alphabetical", "alphabetical-last", "fifo", "lifo", "any"]
Beam = Literal["queue", "level"]

# These keep only `width` entries on the frontier.
CAPPED: tuple[Algorithm, ...] = ("beam", "bounded-astar")
# The other rules are numbers, which each question sets for itself.
COURSE_RULES = (
    "repeats",
    "goal_test",
    "ties",
    "beam",
    "backtrack",
    "must_improve",
    "prune_on_equal",
    "negative_marking",
)
DEEPENING: tuple[Algorithm, ...] = ("iddfs", "idastar")
# A deepening search remembers nothing but its current path.
DEEPENING_REPEATS: tuple[Repeats, ...] = ("path", "none")


@dataclass(frozen=True)
class Rules:
    repeats: Repeats = "path"
    goal_test: GoalTest = "expand"
    ties: Ties = "alphabetical"
    beam: Beam = "queue"
    width: int = 2
    backtrack: bool = False
    must_improve: bool = True
    weight: Number = 2
    delta: Number = 0


_Changes = dict[Algorithm, dict[str, Any]]


def _repeats(value: Repeats, *algorithms: Algorithm) -> _Changes:
    return {algorithm: {"repeats": value} for algorithm in algorithms}


_BY_PATHS: _Changes = {
    "beam": {"beam": "level"},
    "hill-climbing": {"backtrack": True, "must_improve": False},
}

# Where each profile departs from the defaults of Rules.
PROFILES: dict[str, _Changes] = {
    "standard": _repeats("reopen", "astar", "ucs") | _repeats("closed", "greedy", "bfs"),
    "paths": _BY_PATHS,
    "aima": _repeats("reopen", "astar", "ucs", "greedy")
    | {"bfs": {"repeats": "reached", "goal_test": "generate"}},
    "berkeley": _repeats("closed", "astar", "ucs", "greedy", "bfs", "dfs"),
    "mit": _BY_PATHS | _repeats("closed", "astar"),
}


@dataclass(frozen=True)
class Profile:
    """A course's rules: a named profile, and the rules that the course overrides."""

    name: str = "standard"
    overrides: Mapping[str, Any] = field(default_factory=dict)

    def rules(self, algorithm: Algorithm, **fixed: Any) -> Rules:
        """The rules for one algorithm. `fixed` holds those that a question sets for itself."""
        named = PROFILES[self.name].get("astar" if algorithm == "weighted-astar" else algorithm, {})
        values = {**named, **self.overrides, **fixed}
        if algorithm in DEEPENING and values.get("repeats") not in DEEPENING_REPEATS:
            values["repeats"] = "path"
        return Rules(**{name: value for name, value in values.items() if hasattr(Rules, name)})

    @property
    def prune_on_equal(self) -> bool:
        """Whether alpha-beta cuts off at α ≥ β, as in every named profile, or only at α > β."""
        return bool(self.overrides.get("prune_on_equal", True))

    @property
    def negative_marking(self) -> bool:
        """Whether a wrong true or false costs more than a blank. No named profile says so."""
        return bool(self.overrides.get("negative_marking", False))
