"""A student's marked answers, as far as they say anything about what the student knows."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, case, select, type_coerce
from sqlalchemy.orm import Session, aliased

from app.assessments.release import released_of
from app.models import Assessment, Attempt, Draft, Marking, Task
from app.practice.syllabus import kinds_by_title
from grader.question import Level

PASS = 0.8  # a wrong method that a question targets earns at most this


class Answer(NamedTuple):
    at: datetime
    kind: str
    level: Level
    share: float
    codes: Sequence[str]  # of the misconceptions
    is_unaided: bool  # without the tutor, to a question that was new to the student

    @property
    def is_right(self) -> bool:
        return self.share > PASS and not self.codes


_second = aliased(Task)
# To skip a task of a practice quiz says nothing. To give up on a single question does.
_SKIPPED = (
    (Draft.progress == "blank")
    & (Attempt.mode == "practice")
    & select(_second.id).where(_second.attempt_id == Attempt.id, _second.number == 2).exists()
)
_OWN = Attempt.user_id == bindparam("user_id")
_ANSWERS = (
    select(
        # A regrade is a newer mark, but no newer work.
        case((Attempt.mode == "practice", Marking.marked_at), else_=Attempt.finished_at),
        *(Task.title, Task.level, type_coerce(Marking.score, Text), Marking.misconceptions),
        (Draft.tutor == "unused") & ((Attempt.mode != "practice") | (Attempt.number == 1)),
        *(Attempt.assessment_id, Task.number),
    )
    .select_from(Attempt)
    .join(Task)
    .join(Draft)
    .join(Marking, Marking.id == Draft.mark_id)
    .where(_OWN, Draft.closed, Attempt.mode != "preview", ~_SKIPPED)
    .where((Attempt.mode == "practice") | Attempt.finished_at.is_not(None))
)


@lru_cache(maxsize=4096)
def _share(stored: str) -> float:
    return float(Fraction(stored))


def answers_of(db: Session, user_id: int) -> list[Answer]:
    """The oldest first. An assessment adds only what is released, and no task with a ruling."""
    rows: Iterable[Sequence[Any]] = db.connection().execute(_ANSWERS, {"user_id": user_id}).all()
    sat = {each.id: each for each in _assessments(db, {row[-2] for row in rows} - {None})}
    released, kind_of = released_of(db, list(sat.values())), kinds_by_title()
    answers = []
    for at, title, level, score, codes, is_unaided, assessment_id, number in rows:
        if assessment_id:
            shown = released[assessment_id]
            if not shown.scores or str(number) in sat[assessment_id].rulings:
                continue
            codes = codes if shown.solutions else ""
        if kind := kind_of.get(title):
            answers.append(Answer(at, kind, level, _share(score), codes.split(), is_unaided))
    return sorted(answers, key=attrgetter("at"))


def _assessments(db: Session, ids: set[int]) -> Iterable[Assessment]:
    return db.scalars(select(Assessment).where(Assessment.id.in_(ids))) if ids else ()
