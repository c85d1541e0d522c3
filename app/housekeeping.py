"""The work that no request asks for: handing in at the deadline, and issuing variants ahead.

It runs in a process of its own beside the server, so that it never holds up a save. Every step
is safe to repeat or to race, and a request that needs one does it itself.
"""

import logging
import multiprocessing
import signal

from sqlalchemy.orm import Session

from app.assessments import variants
from app.assessments.sitting import hand_in_overdue
from app.database import connect

SECONDS_BETWEEN_ROUNDS = 1
VARIANTS_A_ROUND = 10  # few enough that no deadline waits for them


def do_a_round(db: Session) -> bool:
    """Whether there was anything to do."""
    handed_in = hand_in_overdue(db)
    wanted = variants.not_yet_issued(db, VARIANTS_A_ROUND)
    for assessment, member_id in wanted:
        variants.issue(db, assessment, member_id)
    return bool(handed_in or wanted)


def run(database_url: str) -> None:
    """Until the server's process ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    engine, server = connect(database_url), multiprocessing.parent_process()
    while server and server.is_alive():
        try:
            with Session(engine, expire_on_commit=False) as db:
                if do_a_round(db):
                    continue
        except Exception:  # a busy database or a full disk must not end the clock
            logging.exception("Housekeeping failed, and will try again")
        server.join(SECONDS_BETWEEN_ROUNDS)
