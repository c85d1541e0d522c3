"""Print jobs, which a page asks for and a process of their own carries out."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from app.courses.record import record
from app.models import Assessment, PrintJob, PrintPiece, now
from app.paper.plan import Plan
from app.paper.sheets import wanted
from app.printing.order import Options
from app.refusal import Refusal

KEPT_FOR = timedelta(days=7)
LONGEST_SILENCE = timedelta(minutes=2)
MOST_WAITING = 10
PIECE_BYTES = 1_000_000
STOPPED = "The printing stopped before it had finished. Nothing is lost: run it again."


def order(db: Session, assessment: Assessment, plan: Plan, options: Options, author: str) -> None:
    job = PrintJob(assessment_id=assessment.id, plan=asdict(plan), options=asdict(options))
    job.total = len(wanted(db, assessment.course_id, assessment, plan))
    waiting = select(func.count(PrintJob.id)).filter_by(
        assessment_id=assessment.id, state="waiting"
    )
    if db.scalars(waiting).one() >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} jobs are waiting already. Let them finish first.")
    db.add(job)
    record(db, assessment.course_id, author, f"{assessment.title}: printed sheets: {job.total:,}.")
    db.commit()


def jobs_of(db: Session, assessment: Assessment) -> list[PrintJob]:
    own = select(PrintJob).filter_by(assessment_id=assessment.id)
    return list(db.scalars(own.order_by(PrintJob.id.desc())))


def run_again(db: Session, job: PrintJob) -> None:
    """As a new job, so that a printer that was only slow cannot write into it."""
    same = {name: getattr(job, name) for name in ("assessment_id", "plan", "options", "total")}
    db.add(PrintJob(**same))
    db.flush()
    db.delete(job)
    db.commit()


def take_next(db: Session) -> int | None:
    waiting = select(PrintJob.id).filter_by(state="waiting")
    job_id = db.scalar(waiting.order_by(PrintJob.id))
    return job_id if job_id and report(db, job_id, "waiting", state="running") else None


def report(db: Session, job_id: int, was: str = "running", **values: object) -> bool:
    """False if the job has been taken, given up on or discarded meanwhile."""
    its_row = update(PrintJob).filter_by(id=job_id, state=was)
    changed = db.connection().execute(its_row.values(heard_at=now(), **values)).rowcount
    db.commit()
    return bool(changed)


def tidy(db: Session) -> None:
    """Give up on jobs that fell silent, as in a crash, and forget old ones."""
    for job in db.scalars(
        select(PrintJob).where(PrintJob.heard_at < now() - LONGEST_SILENCE)
    ).all():
        if job.heard_at < now() - KEPT_FOR:
            db.execute(delete(PrintJob).filter_by(id=job.id))
            db.commit()
        elif job.state == "running":
            report(db, job.id, state="failed", messages=[STOPPED])


def keep_file(db: Session, job_id: int, name: str, path: Path) -> None:
    with path.open("rb") as file:
        for number, data in enumerate(iter(partial(file.read, PIECE_BYTES), b"")):
            db.add(PrintPiece(job_id=job_id, file=name, number=number, data=data))
            db.flush()
            report(db, job_id)


def file_size(db: Session, job_id: int, name: str) -> int:
    size = select(func.sum(func.length(PrintPiece.data))).filter_by(job_id=job_id, file=name)
    return db.scalar(size) or 0


def read_file(db: Session, job_id: int, name: str) -> Iterator[bytes]:
    pieces, number = select(PrintPiece.data).filter_by(job_id=job_id, file=name), 0
    with db:
        while data := db.scalar(pieces.filter_by(number=number)):
            db.rollback()  # a slow download must not keep a connection
            yield data
            number += 1
