"""The closed set of marking rules."""

from grader.checks import follow
from grader.checks.bounds import BoundsCheck
from grader.checks.concepts import InItsPlace, StepsCheck, TermCheck, VerdictsCheck
from grader.checks.counterexample import CounterexampleCheck, WitnessCheck
from grader.checks.expansions import ExpansionsCheck
from grader.checks.follow_estimates import EstimateFollow
from grader.checks.games import BestCell, PassedOnCheck
from grader.checks.keyed import (
    ChoiceCheck,
    NumberCheck,
    NumbersCheck,
    OrderCheck,
    PathCheck,
    SelectionCheck,
    TableCheck,
)
from grader.checks.properties import CheaperPathCheck, RepairCheck, TrueCostsCheck
from grader.checks.stepped_bounds import SteppedBoundsCheck
from grader.checks.traces.check import TraceCheck
from grader.checks.windows import AfterTheSlip, WindowsCheck

# These compare an answer with the key that they are handed, so they also serve to mark against a
# student's own earlier answer, and to recognise a trap.
KeyedCheck = (
    NumberCheck
    | NumbersCheck
    | ChoiceCheck
    | SelectionCheck
    | TableCheck
    | PassedOnCheck
    | WindowsCheck
    | TermCheck
    | VerdictsCheck
    | StepsCheck
    | PathCheck
    | OrderCheck
    | ExpansionsCheck
    | BoundsCheck
    | SteppedBoundsCheck
    | TrueCostsCheck
)
Check = (
    KeyedCheck | TraceCheck | RepairCheck | CheaperPathCheck | CounterexampleCheck | WitnessCheck
)
Follow = follow.Follow | EstimateFollow | BestCell | InItsPlace | AfterTheSlip


def has_other_answers(check: Check) -> bool:
    """Whether it marks by a property that the key is only one example of."""
    if isinstance(check, RepairCheck):
        return check.goal == "fewest-changes"
    return isinstance(check, CheaperPathCheck | CounterexampleCheck | WitnessCheck)


__all__ = [
    "BoundsCheck",
    "CheaperPathCheck",
    "Check",
    "ChoiceCheck",
    "CounterexampleCheck",
    "ExpansionsCheck",
    "Follow",
    "KeyedCheck",
    "NumberCheck",
    "NumbersCheck",
    "OrderCheck",
    "PathCheck",
    "RepairCheck",
    "SelectionCheck",
    "SteppedBoundsCheck",
    "TableCheck",
    "TraceCheck",
    "TrueCostsCheck",
    "WitnessCheck",
    "has_other_answers",
]
