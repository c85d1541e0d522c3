"""Regrading in short steps, so that no request waits for a large class.

The request that asks for it takes the first few, and housekeeping the rest. A step's marks and its
progress are stored together, so it counts once whoever else takes it, and survives a crash.
"""

import secrets
from dataclasses import asdict
from typing import Any

from sqlalchemy import Select, delete, func, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError
from sqlalchemy.orm import Session

from app.marks import regrading
from app.marks.gradebook import columns
from app.marks.regrading import Difference, Options, Regrade
from app.models import Assessment, Attempt, Marking, RegradeJob
from app.models.regrades import RegradeState
from app.refusal import Refusal
from grader.numbers import rounded

STEPS_AT_ONCE = 10
ANSWERS_A_STEP, WITH_FRESH_KEYS = regrading.WRITES_AT_ONCE, 10
MOST_LISTED = 500
ENDINGS: dict[RegradeState, RegradeState] = {"trying": "tried", "applying": "applied"}


def latest(db: Session, assessment: Assessment) -> RegradeJob | None:
    return db.scalar(select(RegradeJob).filter_by(assessment_id=assessment.id))


def try_out(db: Session, assessment: Assessment, options: Options, author: str, why: str) -> None:
    own = delete(RegradeJob).filter_by(assessment_id=assessment.id)
    db.execute(own.where(RegradeJob.state != "applying"))
    _begin(
        db,
        assessment,
        RegradeJob(state="trying", options=asdict(options), author=author, reason=why),
    )


def apply(db: Session, assessment: Assessment, tried_id: str, author: str) -> None:
    """With the dry run's own options, reason and time. The marks are worked out again."""
    tried = delete(RegradeJob).filter_by(id=tried_id, assessment_id=assessment.id, state="tried")
    kept = RegradeJob.options, RegradeJob.reason, RegradeJob.asked_at
    asked = db.execute(tried.returning(*kept)).first()
    if not asked:
        raise Refusal("That dry run has been applied or replaced since. The latest is below.")
    _begin(db, assessment, RegradeJob(state="applying", author=author, **asked._asdict()))


def _sat(assessment: Assessment) -> Select[str]:
    started = select(Attempt.id).where(Attempt.started_at.is_not(None))
    return started.filter_by(assessment_id=assessment.id)


def _begin(db: Session, assessment: Assessment, job: RegradeJob) -> None:
    job.id, job.assessment_id = secrets.token_hex(12), assessment.id
    job.attempts = db.scalars(select(func.count()).select_from(_sat(assessment).subquery())).one()
    db.add(job)
    try:
        db.commit()
    except IntegrityError as error:
        db.rollback()
        raise Refusal("Another regrade is under way. Let it finish first.") from error
    _advance(db, job.id)


def advance_any(db: Session) -> bool:
    """Whether there was one to advance."""
    running = select(RegradeJob.id).where(RegradeJob.state.in_(ENDINGS))
    if job_id := db.scalar(running.order_by(RegradeJob.asked_at).limit(1)):
        _advance(db, job_id)
    return bool(job_id)


def finish_applying(db: Session) -> None:
    while job_id := db.scalar(select(RegradeJob.id).filter_by(state="applying").limit(1)):
        _advance(db, job_id)


def _advance(db: Session, job_id: str) -> None:
    for _ in range(STEPS_AT_ONCE):
        job = db.get(RegradeJob, job_id, populate_existing=True)
        if not job or job.state not in ENDINGS:
            return
        try:
            _step(db, job)
        except SQLAlchemyError:  # such as a busy database, after which the step is taken again
            raise
        except Exception:  # this would happen each time
            db.rollback()
            _end(db, job, "failed")
            db.commit()
            raise


def _step(db: Session, job: RegradeJob) -> None:
    assessment, options = db.get_one(Assessment, job.assessment_id), Options(**job.options)
    answers = WITH_FRESH_KEYS if options.fresh_keys else ANSWERS_A_STEP
    wanted = max(answers // (1 if options.task else len(columns(assessment))), 1)
    later = _sat(assessment).where(Attempt.id > job.last_attempt_id).order_by(Attempt.id)
    ids = db.scalars(later.limit(wanted)).all()
    # The dry run cannot have shown a mark that was given by hand after it.
    shown = (Marking.source != "override") | (Marking.marked_at <= job.asked_at)
    to_do = regrading.to_regrade(db, assessment, options, Attempt.id.in_(ids), shown)
    found = regrading.work_out(assessment, to_do, options)

    unmoved = update(RegradeJob).filter_by(
        id=job.id, state=job.state, last_attempt_id=job.last_attempt_id
    )
    moving = unmoved.values(last_attempt_id=ids[-1] if ids else job.last_attempt_id)
    if db.connection().execute(moving).rowcount:
        job.attempts_done += len(ids)
        _count(db, job, found)
        if len(ids) < wanted:
            _end(db, job, ENDINGS[job.state])
    db.commit()


def _count(db: Session, job: RegradeJob, found: Regrade) -> None:
    job.looked_at += found.looked_at
    job.reworded += found.reworded
    job.differences += len(found.differences)
    if job.state == "applying":
        job.changes += regrading.add_marks(db, found.changes, job.author, job.reason)
        return
    job.changes += len(found.changes)
    if more := found.differences[: MOST_LISTED - len(job.listed)]:
        job.listed = [*job.listed, *map(_as_listed, more)]


def _as_listed(difference: Difference) -> dict[str, Any]:
    task = difference.task
    place = {"attempt_id": task.attempt_id, "number": task.number, "member_id": task.member_id}
    return place | {"points": [*map(rounded, difference.points)], "outcome": difference.outcome}


def _end(db: Session, job: RegradeJob, state: RegradeState) -> None:
    if job.state == "applying":
        assessment = db.get_one(Assessment, job.assessment_id)
        regrading.put_on_record(db, assessment, job.looked_at, job.changes, job.author, job.reason)
    job.state = state
