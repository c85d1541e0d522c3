"""Making answers final: checking one task, or handing in all that are left.

Marking comes first, without any lock. One transaction then closes each draft at the revision
that was marked. If a save got in between, that fails and the newer answers are looked at.
"""

import json
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.attempts.drafts import GRACE, MAX_TRIES, Contended, IssuedTask, open_tasks, read_again
from app.models import Assessment, Attempt, Draft, Marking, Submission, Task, now
from grader.codec import dump_mark
from grader.marking import mark
from grader.marks import Mark

# A deadline that is acted on this late passed while the server was down.
OUTAGE, HELD = timedelta(minutes=5), timedelta(hours=1)


def check(db: Session, task: IssuedTask) -> bool:
    """Mark the answers that `task` holds, unless the stored ones have changed since."""
    current = task
    for _ in range(MAX_TRIES):
        if current.work.answers != task.work.answers:
            return False
        if current.closed or _submit(db, task.attempt_id, [current]):
            return True
        current = read_again(db.connection(), task)
    raise Contended


def hand_in(db: Session, attempt_id: str, by_clock: bool = False) -> None:
    """By the clock, it holds only if the time is still up when the marks are written."""
    for _ in range(MAX_TRIES):
        tasks = open_tasks(db, attempt_id)
        if by_clock and not any(task.is_overdue for task in tasks):
            return
        if by_clock and tasks[0].deadline and now() - tasks[0].deadline > OUTAGE:
            _hold_results(db, attempt_id)
        if _submit(db, attempt_id, tasks, by_clock):
            return
    raise Contended


def _hold_results(db: Session, attempt_id: str) -> None:
    """A student who had read the solutions could not be given the lost time."""
    its_own = select(Attempt.assessment_id).filter_by(id=attempt_id).scalar_subquery()
    db.execute(update(Assessment).where(Assessment.id == its_own).values(held_until=now() + HELD))
    db.commit()


def note_key_seen(db: Session, attempt_id: str) -> bool:
    """False if the attempt has just been reopened, and so must show no key."""
    finished = (Attempt.id == attempt_id) & Attempt.finished_at.is_not(None)
    if db.scalar(select(Attempt.key_seen).where(finished)):
        return True
    noted = db.connection().execute(update(Attempt).where(finished).values(key_seen=True)).rowcount
    db.commit()
    return bool(noted)


def reopen(db: Session, attempts: list[Attempt]) -> None:
    """Let the students go on. What was handed in stays on record. The caller commits."""
    for attempt in attempts:
        attempt.finished_at, attempt.timed_out = None, False
    tasks = select(Task.id).where(Task.attempt_id.in_([attempt.id for attempt in attempts]))
    theirs = update(Draft).where(Draft.task_id.in_(tasks))
    db.execute(theirs.values(closed=False, revision=Draft.revision + 1))


def marking_of(result: Mark) -> Marking:
    codes = " ".join(result.misconceptions)
    return Marking(score=result.score, misconceptions=codes, detail=dump_mark(result))


def _submit(db: Session, attempt_id: str, tasks: list[IssuedTask], by_clock: bool = False) -> bool:
    markings = {task.id: _marking(task) for task in tasks if not _is_marked_already(db, task)}
    write = db.connection().execute
    # On PostgreSQL, take turns with whatever else finishes or extends this attempt.
    write(select(Attempt.id).filter_by(id=attempt_id).with_for_update(key_share=True))
    for task in tasks:
        unchanged = (Draft.task_id == task.id) & (Draft.revision == task.revision) & ~Draft.closed
        if not write(update(Draft).where(unchanged).values(closed=True)).rowcount:
            db.rollback()
            return False
    db.add_all(markings.values())
    db.flush()
    if markings:
        db.execute(update(Draft), [{"task_id": t, "mark_id": m.id} for t, m in markings.items()])

    still_open = select(Task.id).join(Draft).where(Task.attempt_id == attempt_id, ~Draft.closed)
    finish = update(Attempt).filter_by(id=attempt_id, finished_at=None).where(~still_open.exists())
    if by_clock:
        finish = finish.where(Attempt.deadline < now() - GRACE)
    ending = {"finished_at": Attempt.deadline if by_clock else now(), "timed_out": by_clock}
    if not write(finish.values(ending)).rowcount and by_clock:
        db.rollback()
        return False
    db.commit()
    return True


def _is_marked_already(db: Session, task: IssuedTask) -> bool:
    """In a reopened attempt, an untouched task keeps its mark, which may be an override."""
    marked = select(Submission.answers).join(Marking).where(Marking.id == task.mark_id)
    return task.mark_id is not None and json.loads(db.scalars(marked).one()) == task.work.answers


def _marking(task: IssuedTask) -> Marking:
    answers = task.work.answers
    marking = marking_of(mark(task.question, answers))
    marking.submission = Submission(
        task_id=task.id, revision=task.revision, answers=json.dumps(answers)
    )
    return marking
