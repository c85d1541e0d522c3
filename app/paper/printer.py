"""The process that carries out one print job: `python -m app.paper.printer JOB`."""

import os
import shutil
import signal
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.orm import Session

from app.database import connect
from app.models import Assessment, PrintJob
from app.paper import jobs, sheets
from app.paper.plan import Plan
from app.printing.order import Options
from app.printing.pdf import print_exam
from app.refusal import Refusal
from config import Settings

PREFIX, LONGEST_JOB_SECONDS = "printing-", 6 * 60 * 60


def carry_out(db: Session, job_id: int, scratch: Path) -> None:
    job = db.get_one(PrintJob, job_id)
    assessment, options = db.get_one(Assessment, job.assessment_id), Options(**job.options)

    def on_progress(done: int) -> None:
        if not jobs.report(db, job_id, done=done):
            raise Refusal(jobs.STOPPED)

    try:
        with TemporaryDirectory(prefix=PREFIX, dir=scratch) as name:
            folder, copies = Path(name), sheets.copies(db, assessment, Plan(**job.plan))
            printed = print_exam(
                sheets.cover_of(db, assessment), copies, options, folder, on_progress
            )
            if options.file_each:
                packed = shutil.make_archive(f"{name}/sheets", "zip", folder / "sheets")
                jobs.keep_file(db, job_id, "sheets.zip", Path(packed))
            else:
                jobs.keep_file(db, job_id, "sheets.pdf", printed.sheets[0])
            if printed.keys:
                jobs.keep_file(db, job_id, "keys.pdf", printed.keys)
        jobs.report(db, job_id, state="done", messages=printed.warnings)
    except Refusal as refusal:
        jobs.report(db, job_id, state="failed", messages=[str(refusal)])


def _end_with_the_server() -> None:
    """Its end closes our standard input."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def main(job_id: int) -> None:
    if hasattr(os, "nice"):  # so that students' saves go first
        os.nice(15)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # by way of the cleaning up
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    settings = Settings.from_environment()
    for left in settings.data.glob(f"{PREFIX}*"):  # by a crash
        if left.stat().st_mtime < time.time() - LONGEST_JOB_SECONDS:
            shutil.rmtree(left)
    with Session(connect(settings.database_url), expire_on_commit=False) as db:
        try:
            carry_out(db, job_id, settings.data)
        except SystemExit:
            db.rollback()
            jobs.report(db, job_id, state="failed", messages=[jobs.STOPPED])


if __name__ == "__main__":
    main(int(sys.argv[1]))
