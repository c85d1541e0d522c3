"""Quizzes: which kinds of question, at what level, for how many points."""

from dataclasses import dataclass
from fractions import Fraction

from generators.catalog import find_kind
from grader.question import Level


@dataclass(frozen=True)
class QuizTask:
    kind: str
    points: Fraction
    level: Level | None = None  # fixed, whatever level the quiz is taken at


@dataclass(frozen=True)
class Quiz:
    title: str
    tasks: tuple[QuizTask, ...]
    level: Level = "medium"
    summary: str = ""

    @property
    def points(self) -> Fraction:
        return sum((task.points for task in self.tasks), Fraction(0))

    @property
    def contents(self) -> dict[str, list[str]]:
        """The titles of the tasks, by topic."""
        topics: dict[str, list[str]] = {}
        for kind in (find_kind(task.kind) for task in self.tasks):
            topics.setdefault(kind.topic, []).append(kind.title)
        return topics
