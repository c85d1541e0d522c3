"""Quizzes: which kinds of question, at what level, for how many points."""

from dataclasses import dataclass
from fractions import Fraction

from generators.catalog import ONE_GRAPH, find_kind, generate
from grader.question import Level, Question
from grader.solver.rules import Profile


@dataclass(frozen=True)
class QuizTask:
    kind: str
    points: Fraction
    level: Level | None = None  # fixed, whatever level the quiz is taken at
    shared_graph: bool = False  # the tasks that say so are all about one graph


@dataclass(frozen=True)
class Quiz:
    title: str
    tasks: tuple[QuizTask, ...]
    level: Level = "medium"
    summary: str = ""

    @property
    def points(self) -> Fraction:
        return sum((task.points for task in self.tasks), Fraction(0))

    def generate(self, seed: str, profile: Profile) -> list[tuple[Question, Fraction]]:
        """Each task's question, with its points."""
        endings = (ONE_GRAPH if t.shared_graph else f"/{n}" for n, t in enumerate(self.tasks, 1))
        return [
            (generate(t.kind, seed + ending, t.level or self.level, profile), t.points)
            for t, ending in zip(self.tasks, endings, strict=True)
        ]

    @property
    def contents(self) -> dict[str, list[str]]:
        """The titles of the tasks, by topic."""
        topics: dict[str, list[str]] = {}
        for kind in (find_kind(task.kind) for task in self.tasks):
            topics.setdefault(kind.topic, []).append(kind.title)
        return topics
