"""How a simulated student answers a question, and how long that takes."""

import math
from dataclasses import dataclass
from random import Random

from generators.audit.students import Sheet
from generators.audit.students.slips import slips
from grader.fields import Answer
from grader.question import Question


@dataclass(frozen=True)
class Student:
    seed: str
    ability: float  # in standard deviations from the mean of the class
    pace: float  # 2 takes twice the usual time

    @classmethod
    def of(cls, seed: str) -> "Student":
        rng = Random(seed)
        ability = rng.gauss(0, 1)
        return cls(seed, ability, rng.lognormvariate(-0.05 * ability, 0.15))

    def chance(self, log_odds: float) -> float:
        """Of a mistake, given its log odds for an average student: the Rasch model."""
        return 1 / (1 + math.exp(self.ability - log_odds))

    def believes(self, code: str) -> bool:
        """A misconception is the student's own, so it shows in every task that invites it."""
        how_common = Random(code).uniform(-3.2, -0.9)
        return Random(f"{self.seed}/{code}").random() < self.chance(how_common)

    def answer(self, question: Question, rng: Random) -> dict[str, Answer]:
        difficulty = Random(question.kind).uniform(-0.9, 0.9)
        if rng.random() < self.chance(difficulty - 3.8):
            return {}
        answers = dict(question.key)
        if traps := [trap for trap in question.traps if self.believes(trap.code)]:
            answers |= rng.choice(traps).answers
        elif careless := [part for part in answers if rng.random() < self.chance(difficulty - 0.9)]:
            answers |= _slipped(question, careless, rng)
        skipping = self.chance(difficulty - 3.2)
        return {part: answer for part, answer in answers.items() if rng.random() >= skipping}

    def seconds(self, points: float, is_blank: bool, rng: Random) -> int:
        """Some time to read the task, and more for each point."""
        working = 0 if is_blank else 34 * points
        return round((50 + working) * self.pace * rng.lognormvariate(0, 0.3))


def _slipped(question: Question, parts: list[str], rng: Random) -> dict[str, Answer]:
    """What changes with one slip in each of these parts, carried forward."""
    possible, changed = list(slips(Sheet.of(question), rng)), dict[str, Answer]()
    for part in parts:
        if here := [slip for slip in possible if slip.part == part]:
            answers = rng.choice(here).answers
            changed |= {p: answer for p, answer in answers.items() if answer != question.key[p]}
    return changed
