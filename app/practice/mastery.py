"""What a student's answers add up to: mastery, a level and a review date for each kind."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import fmean
from typing import get_args

from sqlalchemy.orm import Session

from app.models import User, now
from app.practice.evidence import Answer, answers_of
from app.practice.syllabus import kinds, topics
from grader.misconceptions import MISCONCEPTIONS
from grader.question import Level

INTERVALS = tuple(timedelta(days=days) for days in (1, 3, 7, 14, 30))
# Whoever studies each evening finds yesterday's work due, even if they sit down a little earlier.
LEEWAY = timedelta(hours=4)
LEVELS: tuple[Level, ...] = get_args(Level)
MOST_FROM_EASY = 0.6
MASTERED = 0.85
RIGHT_ANSWERS_TO_CLEAR = 2


@dataclass
class Skill:
    """One kind of question, for one student."""

    answers: int = 0
    mastery: float = 0
    rung: int = 0  # of the level to practise at
    reviews: int = 0  # right in a row, each when it was due
    last_at: datetime | None = None
    due_at: datetime | None = None

    @property
    def level(self) -> Level:
        return LEVELS[self.rung]

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at - LEEWAY <= now()

    @property
    def is_mastered(self) -> bool:
        return self.mastery >= MASTERED

    def learn(self, answer: Answer, is_right: bool) -> None:
        self.answers, self.last_at = self.answers + 1, answer.at
        if answer.is_unaided:
            self._weigh(answer, is_right)
        if not is_right:
            self.reviews, self.due_at = 0, answer.at
        elif not answer.is_unaided:
            self.due_at = self.due_at or answer.at
        # Only remembering after the wait earns a longer one, so cramming postpones nothing.
        elif not self.due_at or self.due_at - LEEWAY <= answer.at:
            self.due_at = answer.at + INTERVALS[min(self.reviews, len(INTERVALS) - 1)]
            self.reviews += 1

    def _weigh(self, answer: Answer, is_right: bool) -> None:
        rung, halfway = LEVELS.index(answer.level), (self.mastery + answer.share) / 2
        self.mastery = halfway if rung else min(halfway, max(self.mastery, MOST_FROM_EASY))
        if is_right:
            self.rung = max(self.rung, min(rung + 1, len(LEVELS) - 1))
        elif answer.share < 0.5:
            self.rung = min(self.rung, max(rung - 1, 0))
        else:
            self.rung = rung


@dataclass
class Habit:
    """One misconception, for one student."""

    code: str
    last_at: datetime
    times: int = 0
    made_in: set[str] = field(default_factory=set)  # kinds
    right_since: int = 0  # answers in which it could have shown

    @property
    def is_cleared(self) -> bool:
        return self.right_since >= RIGHT_ANSWERS_TO_CLEAR


class Progress:
    def __init__(self, answers: Iterable[Answer]) -> None:
        self.skills = {name: Skill() for name in kinds()}
        self.habits: dict[str, Habit] = {}
        uncleared: dict[str, Habit] = {}
        for answer in answers:
            is_right = answer.is_right
            self.skills[answer.kind].learn(answer, is_right)
            for code in answer.codes:
                if code in MISCONCEPTIONS:
                    uncleared[code] = self._slip(code, answer)
            if is_right and answer.is_unaided:
                always = kinds()[answer.kind].targets
                for habit in [
                    h for h in uncleared.values() if answer.kind in h.made_in or h.code in always
                ]:
                    habit.right_since += 1
                    if habit.is_cleared:
                        del uncleared[habit.code]
        # Those still to put right, the most frequent first.
        self.to_work_on = sorted(uncleared.values(), key=lambda h: (h.times, h.last_at))[::-1]

    def _slip(self, code: str, answer: Answer) -> Habit:
        habit = self.habits.get(code) or self.habits.setdefault(code, Habit(code, answer.at))
        habit.times, habit.last_at, habit.right_since = habit.times + 1, answer.at, 0
        habit.made_in.add(answer.kind)
        return habit

    @property
    def answers(self) -> int:
        return sum(skill.answers for skill in self.skills.values())

    @property
    def due(self) -> list[str]:
        """The kinds to review, first the one that was left alone longest."""
        due = [(skill.last_at, name) for name, skill in self.skills.items() if skill.is_due]
        return [name for _, name in sorted(due)]

    @property
    def next_due_at(self) -> datetime | None:
        return min((skill.due_at for skill in self.skills.values() if skill.due_at), default=None)

    def mastery(self, topic: str) -> float:
        return fmean(self.skills[name].mastery for name in topics()[topic])

    def tried(self, topic: str) -> int:
        return sum(bool(self.skills[name].answers) for name in topics()[topic])


def progress_of(db: Session, user: User | None) -> Progress:
    return Progress(answers_of(db, user.id) if user else ())
