"""Quizzes: which kinds of question, at what level, for how many points."""

from dataclasses import dataclass, replace
from fractions import Fraction

from app.quizzes.own_graph import own_question
from app.refusal import Refusal
from generators.catalog import ONE_GRAPH, find_kind, generate
from grader.question import Level, Question
from grader.solver.rules import Profile


@dataclass(frozen=True)
class QuizTask:
    kind: str
    points: Fraction
    level: Level | None = None  # fixed, whatever level the quiz is taken at
    shared_graph: bool = False  # the tasks that say so are all about one graph
    graph: str = ""  # the instructor's own edge list, which every student gets

    def question(self, seed: str, level: Level, profile: Profile) -> Question:
        if self.graph:
            return replace(own_question(self.kind, self.graph, profile), level=level)
        return generate(self.kind, seed, level, profile)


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
        self.check(profile)
        endings = (ONE_GRAPH if t.shared_graph else f"/{n}" for n, t in enumerate(self.tasks, 1))
        return [
            (t.question(seed + ending, t.level or self.level, profile), t.points)
            for t, ending in zip(self.tasks, endings, strict=True)
        ]

    def check(self, profile: Profile) -> None:
        """Refuse a task whose own graph makes no sound question under these rules."""
        for number, task in enumerate(self.tasks, 1):
            try:
                if task.graph:
                    own_question(task.kind, task.graph, profile)
            except Refusal as refusal:
                raise Refusal(f"Task {number}, on its own graph: {refusal}") from refusal

    @property
    def contents(self) -> dict[str, list[str]]:
        """The titles of the tasks, by topic."""
        topics: dict[str, list[str]] = {}
        for kind in (find_kind(task.kind) for task in self.tasks):
            topics.setdefault(kind.topic, []).append(kind.title)
        return topics
