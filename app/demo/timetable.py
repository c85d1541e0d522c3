"""The demo's two assessments, and who sits them when."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from fractions import Fraction
from random import Random
from typing import Any

from app.demo.sittings import Sitting
from app.demo.students import Student
from app.quizzes import Quiz, QuizTask, built_in_quizzes

MIDTERM = replace(built_in_quizzes()["informed-search"], title="Midterm")
HOMEWORK = Quiz(
    "Homework",
    tuple(QuizTask(kind, Fraction(5)) for kind in ("ghf-values", "greedy-trace", "admissibility")),
)
EXAM_TIME = timedelta(minutes=90)
EXTRA_TIME = Fraction(3, 2)  # the first student's multiplier


@dataclass(frozen=True)
class Timetable:
    """The class is `size` students, the absent ones last, and after them one who has dropped."""

    size: int
    seed: str
    today: datetime

    @property
    def absent(self) -> range:
        """One in 25, and somebody as soon as that still leaves nine in ten."""
        return range(self.size - max(self.size // 25, self.size >= 10), self.size)

    @property
    def exam(self) -> dict[str, Any]:
        opens_at = self._morning(-7)
        closes_at = opens_at + EXAM_TIME + timedelta(minutes=15)
        return {"opens_at": opens_at, "closes_at": closes_at, "minutes": EXAM_TIME.seconds // 60}

    @property
    def homework(self) -> dict[str, Any]:
        times = {"opens_at": self._morning(-4), "closes_at": self._morning(14)}
        return {"mode": "quiz", "attempts": 2, **times}

    def _morning(self, days: int) -> datetime:
        return self.today.replace(hour=9, minute=0, second=0, microsecond=0) + timedelta(days=days)

    def sittings(self) -> Iterator[Sitting]:
        rng = Random(self.seed)
        for place in range(self.size + 1):
            if place in self.absent:
                continue
            student = Student.of(f"{self.seed}/{place}")
            start = self.exam["opens_at"] + timedelta(seconds=rng.randrange(600))
            limit = EXAM_TIME * float(1 if place else EXTRA_TIME)
            yield Sitting("midterm", MIDTERM, place, student, start, start + limit)
            # The first student is the one to sign in as, so their homework is still to do.
            if place % 3 == 1:
                yield from self._homework(place, student, rng)

    def _homework(self, place: int, student: Student, rng: Random) -> Iterator[Sitting]:
        start = self.homework["opens_at"] + timedelta(minutes=rng.randrange(2000))
        first = Sitting("homework", HOMEWORK, place, student, start, self.homework["closes_at"])
        yield replace(first, pauses_after=1) if place % 4 == 0 else first
        if place % 4 == 1:
            yield replace(first, number=2, started_at=start + timedelta(days=1))
