"""The process that carries out one print job: `python -m app.paper.printer JOB`."""

import os
import shutil
import sys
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


def carry_out(db: Session, job_id: int) -> None:
    job = db.get_one(PrintJob, job_id)
    assessment, options = db.get_one(Assessment, job.assessment_id), Options(**job.options)

    def on_progress(done: int) -> None:
        if not jobs.report(db, job_id, done=done):
            raise Refusal(jobs.STOPPED)

    try:
        with TemporaryDirectory() as name:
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


if __name__ == "__main__":
    if hasattr(os, "nice"):  # so that students' saves go first
        os.nice(15)
    engine = connect(Settings.from_environment().database_url)
    with Session(engine, expire_on_commit=False) as session:
        carry_out(session, int(sys.argv[1]))
