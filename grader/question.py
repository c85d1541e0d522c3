"""A question is plain data. It is stored whole when it is issued, and never changes."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grader.checks import Check, Follow
from grader.content import Block
from grader.fields import Answer, Field
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Rules

Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Part:
    id: str
    prompt: str  # a line break in it is kept
    field: Field
    check: Check
    weight: int = 1
    follow: Follow | None = None


@dataclass(frozen=True)
class Trap:
    """What a student with one misconception would write, for the parts where that is wrong."""

    code: str
    answers: dict[str, Answer]
    aimed_at: bool = True  # false for a form that is only recognised, whatever it costs


@dataclass(frozen=True)
class PartView:
    id: str
    prompt: str
    field: Field
    share: Fraction  # of the task's points


@dataclass(frozen=True)
class QuestionView:
    """What a student may see before the answer is due: no checks, key, traps or solution."""

    kind: str
    title: str
    topic: str
    statement: tuple[Block, ...]
    conventions: tuple[str, ...]
    parts: tuple[PartView, ...]


@dataclass(frozen=True, kw_only=True)
class Question:
    format: Literal[1] = 1
    # Filled in when the question is generated. The seed is only provenance.
    kind: str = ""
    level: Level = "medium"
    seed: str = ""
    title: str = ""
    topic: str = ""
    targets: tuple[str, ...] = ()  # the misconceptions that cost at least a fifth of this task

    statement: tuple[Block, ...]
    conventions: tuple[str, ...] = ()  # every rule that the answer depends on, a sentence each
    parts: tuple[Part, ...]
    key: dict[str, Answer]
    solution: tuple[Block, ...]
    traps: tuple[Trap, ...] = ()
    problem: Problem | None = None
    algorithm: Algorithm | None = None
    rules: Rules | None = None

    def share(self, part: Part) -> Fraction:
        return Fraction(part.weight, sum(other.weight for other in self.parts))

    def view(self) -> QuestionView:
        parts = tuple(PartView(p.id, p.prompt, p.field, self.share(p)) for p in self.parts)
        return QuestionView(
            self.kind, self.title, self.topic, self.statement, self.conventions, parts
        )
