"""Tasks that are marked: the question, what was handed in, and the mark that counts."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, contains_eager

from app.models import Attempt, Draft, Marking, Mode, Submission, Task
from app.models.attempts import Source
from grader.codec import load_mark, load_question
from grader.fields import Answers
from grader.marks import Mark
from grader.question import Question


class MarkedTask(NamedTuple):
    id: int
    attempt_id: str
    member_id: int | None
    number: int
    points: Fraction
    mark_id: int
    submission_id: int
    share: Fraction
    source: Source
    stored_question: str
    is_corrected: bool
    stored_answers: str
    stored_mark: str
    mode: Mode

    @property
    def is_on_paper_only(self) -> bool:
        """Points were given by hand, and the answers were not keyed in."""
        return self.mode == "paper" and self.source == "override" and not self.answers

    @property
    def question(self) -> Question:
        return load_question(self.stored_question)

    @property
    def answers(self) -> Answers:
        answers: Answers = json.loads(self.stored_answers)
        return answers

    @property
    def mark(self) -> Mark:
        """The grader's own, which an override leaves as it was."""
        return load_mark(self.stored_mark)


_MARKED = (
    select(
        *(Task.id, Task.attempt_id, Attempt.member_id, Task.number, Task.points),
        *(Marking.id, Marking.submission_id, Marking.score, Marking.source),
        func.coalesce(Marking.corrected_question, Task.question),
        Marking.corrected_question.is_not(None),
        *(Submission.answers, Marking.detail, Attempt.mode),
    )
    .select_from(Attempt)
    .join(Task)
    .join(Draft)
    .join(Marking, Marking.id == Draft.mark_id)
    .join(Submission, Submission.id == Marking.submission_id)
    .where(Draft.closed)
)


def marked_tasks(db: Session, *conditions: ColumnElement[bool]) -> Iterator[MarkedTask]:
    """Read as they are needed, since a whole class's questions are large."""
    query = _MARKED.where(*conditions).execution_options(yield_per=100)
    return map(MarkedTask._make, db.connection().execute(query))


def marked_task(db: Session, attempt_id: str, number: int) -> MarkedTask | None:
    found = list(marked_tasks(db, Task.attempt_id == attempt_id, Task.number == number))
    return found[0] if found else None


def marks_given(db: Session, task_id: int) -> list[Marking]:
    """Every mark that the task has had, with its submission, the oldest first."""
    given = select(Marking).join(Submission).where(Submission.task_id == task_id)
    return list(db.scalars(given.options(contains_eager(Marking.submission)).order_by(Marking.id)))
