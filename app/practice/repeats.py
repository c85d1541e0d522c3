"""Finding out whether a student has had a question before."""

from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.models import Attempt, Draft, Task
from grader.codec import dump_question
from grader.question import Question


class Copy(NamedTuple):
    attempt_id: str
    number: int
    is_checked: bool


def earlier_copies(db: Session, user_id: int, question: Question) -> list[Copy]:
    """The student's practice tasks that are this question, from any seed; the newest first."""
    stored = dump_question(question)
    content = stored[stored.index('"statement":') :]  # the seed comes before it
    ending = func.substr(Task.question, func.length(Task.question) - len(content) + 1)
    same = (
        select(Task.attempt_id, Task.number, Draft.closed)
        .join_from(Attempt, Task)
        .join(Draft)
        .where(Attempt.user_id == user_id, Attempt.mode == "practice")
        .where(Task.title == question.title, Task.level == question.level, ending == content)
    )
    return [Copy(*row) for row in db.execute(same.order_by(Task.id.desc()))]
