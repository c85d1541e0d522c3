"""Making answers final: checking one task, or handing in all that are left.

Marking comes first, without any lock. One transaction then closes each draft at the revision
that was marked. If a save got in between, that fails and the newer answers are looked at.
"""

import json

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.attempts.drafts import MAX_TRIES, Contended, IssuedTask, open_tasks, tries
from app.models import Attempt, Draft, Marking, Submission, Task, now
from grader.codec import dump_mark
from grader.marking import mark


def check(db: Session, task: IssuedTask) -> bool:
    """Mark the answers that `task` holds, unless the stored ones have changed since."""
    for current in tries(db, task):
        if current.work.answers != task.work.answers:
            return False
        if current.closed or _submit(db, task.attempt_id, [current]):
            return True
    raise Contended


def hand_in(db: Session, attempt_id: str) -> None:
    if not any(_submit(db, attempt_id, open_tasks(db, attempt_id)) for _ in range(MAX_TRIES)):
        raise Contended


def _submit(db: Session, attempt_id: str, tasks: list[IssuedTask]) -> bool:
    markings = [_marking(task) for task in tasks]
    for task in tasks:
        unchanged = (Draft.task_id == task.id) & (Draft.revision == task.revision) & ~Draft.closed
        closing = update(Draft).where(unchanged).values(closed=True)
        if not db.connection().execute(closing).rowcount:
            db.rollback()
            return False
    db.add_all(markings)
    still_open = select(Task.id).join(Draft).where(Task.attempt_id == attempt_id, ~Draft.closed)
    db.connection().execute(
        update(Attempt)
        .where(Attempt.id == attempt_id, Attempt.finished_at.is_(None), ~still_open.exists())
        .values(finished_at=now())
    )
    db.commit()
    return True


def _marking(task: IssuedTask) -> Marking:
    answers = task.work.answers
    result = mark(task.question, answers)
    submission = Submission(task_id=task.id, revision=task.revision, answers=json.dumps(answers))
    return Marking(submission=submission, score=result.score, detail=dump_mark(result))
