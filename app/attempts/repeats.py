"""Finding out whether a student has had a question before."""

from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.models import Attempt, Draft, Task


class Copy(NamedTuple):
    attempt_id: str
    number: int
    is_checked: bool


def earlier_copies(db: Session, user_id: int, task: Task) -> list[Copy]:
    """The student's practice tasks with the same question, from any seed; the newest first."""
    content = task.question[task.question.index('"statement":') :]  # the seed comes before it
    ending = func.substr(Task.question, func.length(Task.question) - len(content) + 1)
    same = (
        select(Task.attempt_id, Task.number, Draft.closed)
        .join_from(Attempt, Task)
        .join(Draft)
        .where(Attempt.user_id == user_id, Attempt.mode == "practice")
        .where(Task.title == task.title, Task.level == task.level, ending == content)
    )
    return [Copy(*row) for row in db.execute(same.order_by(Task.id.desc()))]
