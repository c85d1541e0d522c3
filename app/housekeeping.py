"""The work that no request waits for: handing in, issuing ahead, printing and regrading.

It runs in a process of its own beside the server, so that it never holds up a save. Every step
is safe to repeat or to race, and a request that needs a few takes them itself.
"""

import logging
import multiprocessing
import signal
import subprocess
import sys
import time

from sqlalchemy.orm import Session

from app import limits
from app.accounts.guests import expire_guests
from app.assessments import variants
from app.assessments.sitting import hand_in_overdue
from app.database import connect
from app.logs import start_logging
from app.marks import regrade_jobs
from app.paper import jobs

log = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS, SECONDS_BETWEEN_TIDYING = 1, 60
VARIANTS_A_ROUND = 10  # few enough that no deadline waits for them


def do_a_round(db: Session) -> bool:
    """Whether there was anything to do."""
    if handed_in := hand_in_overdue(db):
        log.info("Attempts handed in at their deadline: %d", handed_in)
    wanted = variants.not_yet_issued(db, VARIANTS_A_ROUND)
    for assessment, member_id in wanted:
        variants.issue(db, assessment, member_id)
    return any([handed_in, wanted, variants.clear_away(db), regrade_jobs.advance_any(db)])


class Printer:
    """Starts one print job at a time, and notices when one dies."""

    running: tuple[int, subprocess.Popen[bytes]] | None = None

    def attend(self, db: Session) -> None:
        jobs.tidy(db)
        if self.running and self.running[1].poll() is not None:
            jobs.report(db, self.running[0], state="failed", messages=[jobs.STOPPED])
            self.running = None
        if not self.running and (job_id := jobs.take_next(db)):
            # -P: a folder called `app` in the working directory is not ours to import.
            command = [sys.executable, "-P", "-m", "app.paper.printer", str(job_id)]
            self.running = job_id, subprocess.Popen(command, stdin=subprocess.PIPE)


def run(database_url: str) -> None:
    """Until the server's process ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    start_logging()
    engine, server = connect(database_url), multiprocessing.parent_process()
    printer, tidied = Printer(), time.monotonic()
    while server and server.is_alive():
        try:
            with Session(engine, expire_on_commit=False) as db:
                printer.attend(db)
                if do_a_round(db):
                    continue
                if time.monotonic() - tidied > SECONDS_BETWEEN_TIDYING:
                    tidied = time.monotonic()
                    limits.forget_expired(db)
                    expire_guests(db)
        except Exception:  # a busy database or a full disk must not end the clock
            log.exception("Housekeeping failed, and will try again")
        server.join(SECONDS_BETWEEN_ROUNDS)
