"""What a scenario may ask of a search, and which algorithms can promise it."""

from dataclasses import dataclass
from typing import Literal

from generators.facts.algorithms import BY_DEPTH, UNINFORMED, Estimate, Setup, verdict
from grader.solver.rules import Algorithm

Requirement = Literal[
    "cheapest", "near", "fewest", "some", "linear", "capped", "guided", "one-pass", "no-costs"
]

CANDIDATES: tuple[Algorithm, ...] = (
    *UNINFORMED,
    *("greedy", "astar", "weighted-astar", "idastar", "beam"),
)
DEPTH_FIRST = ("dfs", "iddfs", "idastar")
# A scenario has at most one requirement from each group.
GROUPS: tuple[tuple[Requirement, ...], ...] = (
    ("cheapest", "near", "fewest", "some"),
    ("linear", "capped"),
    ("guided",),
    ("one-pass",),
    ("no-costs",),
)
# {plan}, {step} and {cost} are a domain's own words. The offered weight and width are never
# above {factor} and {cap}.
WORDINGS: dict[Requirement, tuple[str, ...]] = {
    "cheapest": (
        "It must always return a {plan} with the least total {cost}.",
        "It must always find a {plan}, and no other {plan} may have a lower total {cost}.",
    ),
    "near": (
        "It must always return a {plan} with at most {factor} times the least total {cost}.",
        "It must always find a {plan} within a factor of {factor} of the least total {cost}.",
    ),
    "fewest": (
        "It must always return a {plan} with the fewest {step}s, whatever their {cost}.",
        "It must always find a {plan}, and no other {plan} may have fewer {step}s.",
    ),
    "some": (
        "It must always find a {plan}, though any {plan} will do.",
        "It may return a poor {plan}, but it must always return one.",
    ),
    "linear": (
        "Its memory must grow at most linearly with the depth that it searches to.",
        "Memory is scarce: it may use an amount proportional to the search depth, and no more.",
    ),
    "capped": (
        "It may keep at most {cap} frontier entries between expansions, however deep it goes.",
        "However large the problem, at most {cap} frontier entries may be kept after an expansion.",
    ),
    "guided": (
        "It must use the estimate to steer the search.",
        "It must not search blindly: the estimate has to affect which states it explores.",
    ),
    "one-pass": (
        "It must work in a single pass, and never begin again from the start.",
        "It must not search in rounds that each repeat the work of the round before.",
    ),
    "no-costs": (
        "It must manage without looking up the {cost} of any {step}.",
        "It is not told the {cost} of any {step} until the search is over.",
    ),
}


@dataclass(frozen=True)
class Situation:
    """What a scenario says about its problems."""

    finite: bool
    equal_costs: bool
    estimate: Estimate | None

    def setup(self, algorithm: Algorithm) -> Setup:
        return Setup(
            algorithm,
            self.finite,
            "path" if algorithm in (*DEPTH_FIRST, "beam") else "closed",
            1 if self.equal_costs else None,
            None if algorithm in UNINFORMED else self.estimate,
        )

    def allows(self, requirement: Requirement) -> bool:
        """Whether it makes sense to ask for this here."""
        if requirement in ("fewest", "no-costs"):
            return not self.equal_costs
        return requirement != "guided" or self.estimate is not None


def shortfall(algorithm: Algorithm, requirement: Requirement, situation: Situation) -> str | None:
    """Why the algorithm cannot promise this, or None if it can."""
    if requirement in GROUPS[0]:
        return _worse_path(algorithm, requirement, situation)
    meets, why_not = {
        "linear": (
            algorithm in (*DEPTH_FIRST, "beam"),
            "It keeps its whole frontier, which can grow exponentially with the depth.",
        ),
        "capped": (algorithm == "beam", "Its frontier can keep growing as it goes deeper."),
        "guided": (algorithm not in UNINFORMED, "It is uninformed: it never looks at h."),
        "one-pass": (
            algorithm not in ("iddfs", "idastar"),
            "It begins again from the start each time that it raises its limit.",
        ),
        "no-costs": (
            algorithm not in ("ucs", "astar", "weighted-astar", "idastar"),
            "It needs the cost of every step to work out g.",
        ),
    }[requirement]
    return None if meets else why_not


def _worse_path(algorithm: Algorithm, requirement: Requirement, situation: Situation) -> str | None:
    guarantee, _, why = verdict(situation.setup(algorithm))
    if guarantee == "nothing":
        return why
    if requirement == "fewest":
        by_depth = algorithm in BY_DEPTH
        return (
            None
            if by_depth
            else "It does not go depth by depth, so it can miss a path of fewer steps."
        )
    if requirement == "some" or guarantee == "cheapest":
        return None
    if requirement == "cheapest":
        return why
    if algorithm == "weighted-astar" and situation.estimate == "consistent":
        return None
    return f"{why} The gap can be larger than the factor allowed."
