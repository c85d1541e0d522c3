"""What is measured, and the mark that each measure has to reach."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal


@dataclass(frozen=True)
class Standard:
    title: str
    # worst: every sample must reach the mark. mean: their mean must. each: the mean of each group.
    # guess: the same for a blind guess, which needs room for luck. count: a number of things.
    over: Literal["worst", "mean", "each", "guess", "count"]
    side: Literal["≤", "≥"]
    mark: float


class Measure(Enum):
    ERRORS = Standard("Errors in generating, answering or marking", "count", "≤", 0)
    RIGHT = Standard("The key, and an independent right answer", "worst", "≥", 1)
    TARGETS = Standard("Declared targets that are targeted and simulated", "each", "≥", 1)
    WRONG = Standard("Best score of a targeted wrong method", "worst", "≤", 0.8)
    NAMED = Standard("That method named", "each", "≥", 0.95)
    MISNAMED = Standard("A plain slip given a misconception's name", "mean", "≤", 0.05)
    NOTICED = Standard("A slip loses credit", "mean", "≥", 1)
    ONCE = Standard("One slip in a trace: exactly one error flagged", "mean", "≥", 1)
    CARRIED = Standard("One slip in a trace: the trace's credit", "mean", "≥", 0.85)
    JUMP = Standard("First row, then a jump to the goal", "worst", "≤", 0.35)
    JUNK = Standard("Junk, padding, ticking everything, all zeros", "worst", "≤", 0.15)
    SAME = Standard("The same number in each box", "guess", "≤", 0.15)
    GUESS = Standard("First, longest or commonest option, above chance", "guess", "≤", 0.05)
    VALID = Standard("Every valid alternative", "worst", "≥", 1)
    DRAWING = Standard("Crossing edges, touching labels", "count", "≤", 0)
    TWICE = Standard("Instances issued twice", "count", "≤", 0)
    SHAPES = Standard("Different graph shapes", "count", "≥", 100)
    WORK = Standard("Difference in steps within a level", "count", "≤", 1)

    @property
    def id(self) -> str:
        return self.name.lower()

    def admits(self, value: float) -> bool:
        # Scores are exact, and a float of one that equals the mark must not miss it.
        gap = value - self.value.mark
        return (gap if self.value.side == "≤" else -gap) <= 1e-9


@dataclass(frozen=True)
class Example:
    """Enough to see a fault again."""

    level: str
    seed: str
    what: str
    answers: dict[str, object] | None = None  # those that differ from the key
    response: tuple[str, ...] = ()  # what the marker said


@dataclass(frozen=True)
class Sample:
    measure: Measure
    group: str  # the wrong method, slip, trick or spelling
    value: float
    example: Example | None = None  # kept only where the value misses the mark
