"""An endless series of questions: what it is about, and which question comes next.

Each question is an attempt of its own, titled after its series. That title is all that is
needed to go on, from any tab or device.
"""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal

from app.attempts.issuing import new_shared_seed
from app.practice.mastery import LEVELS, Progress
from app.practice.syllabus import kinds, kinds_targeting, topics
from generators.catalog import generate_targeting
from grader.misconceptions import MISCONCEPTIONS
from grader.question import Level, Question
from grader.solver.rules import Profile

SEEDS_TO_TRY = 50  # some traps are set by one instance in 15
_ADAPTING = ", at your level"


@dataclass(frozen=True)
class Series:
    about: Literal["review", "topic", "kind", "mistake"]
    name: str
    title: str

    @property
    def key(self) -> str:
        return f"{self.about}:{self.name}"

    def title_at(self, level: Level | None) -> str:
        """Without a level it follows the student's, as an aimed series always does."""
        return self.title if level or self.is_aimed else self.title + _ADAPTING

    @property
    def is_aimed(self) -> bool:
        """At the student's own misconceptions."""
        return self.about in ("review", "mistake")

    def next_kind(self, progress: Progress, rng: Random) -> str | None:
        """None once a review has nothing due."""
        if self.about == "review":
            return next(iter(progress.due), None)
        names = self._kinds(progress)
        tried = {name: at for name in names if (at := progress.skills[name].last_at)}
        if untried := [name for name in names if name not in tried]:
            return untried[0]
        # Any but the latest, and the weak ones more often.
        others = sorted(tried, key=tried.__getitem__)[:-1] or names
        return rng.choices(others, [1.25 - progress.skills[name].mastery for name in others])[0]

    def _kinds(self, progress: Progress) -> list[str]:
        if self.about != "mistake":
            return topics()[self.name] if self.about == "topic" else [self.name]
        # Some misconceptions are recognised, but no kind sets a trap for them.
        habit = progress.habits.get(self.name)
        return kinds_targeting(self.name) or sorted(habit.made_in if habit else kinds())

    def question(
        self, kind: str, level: Level | None, progress: Progress, profile: Profile
    ) -> Question:
        own_level = progress.skills[kind].level
        if self.about == "review":
            return fresh_question(
                [habit.code for habit in progress.to_work_on], kind, own_level, profile
            )
        if self.about != "mistake":
            return fresh_question([], kind, level or own_level, profile)
        # Some traps need the larger instances, or the smaller ones.
        own = fresh_question([self.name], kind, own_level, profile)
        if self.name in own.targets or kind not in kinds_targeting(self.name):
            return own
        others = (
            fresh_question([self.name], kind, each, profile) for each in LEVELS if each != own_level
        )
        return next((question for question in others if self.name in question.targets), own)


def fresh_question(codes: list[str], kind: str, level: Level, profile: Profile) -> Question:
    stem = new_shared_seed()
    seeds = (f"{stem}/{number}" for number in range(1, SEEDS_TO_TRY + 1))
    return generate_targeting(codes, kind, seeds, level, profile)


@cache
def all_series() -> dict[str, Series]:
    found = [
        Series("review", "", "Review"),
        *(Series("topic", topic, f"Practice: {topic}") for topic in topics()),
        *(Series("kind", name, kind.title) for name, kind in kinds().items()),
        *(Series("mistake", code, f"Avoid: {m.name}") for code, m in MISCONCEPTIONS.items()),
    ]
    return {series.key: series for series in found}


def resumed(title: str, level: Level) -> tuple[Series, Level | None] | None:
    """The series that gave a question this title, and its level if that was fixed."""
    for series in all_series().values():
        for fixed in (None, level):
            if series.title_at(fixed) == title:
                return series, fixed
    return None
