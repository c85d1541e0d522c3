"""The production server, and the housekeeping process beside it."""

import logging
import multiprocessing
import threading
import time

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from app import housekeeping

THREADS_PER_WORKER = 4
SECONDS_TO_STOP = 5


def serve_forever(factory: str, address: str, port: int, workers: int) -> None:
    Granian(
        factory,
        factory=True,
        interface=Interfaces.WSGI,
        address=address,
        port=port,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        # A whole hall may ask in the same instant, and should wait rather than be turned away.
        backpressure=2048,
        backlog=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_STOP,
        log_level=LogLevels.error,
    ).serve()


def start_housekeeping(database_url: str) -> None:
    threading.Thread(target=_keep_housekeeping, args=(database_url,), daemon=True).start()


def _keep_housekeeping(database_url: str) -> None:
    while True:
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=housekeeping.run, args=(database_url,), daemon=True)
        process.start()
        process.join()
        time.sleep(1)  # by when a server that is stopping has gone
        logging.error("Housekeeping ended with status %s, and starts again", process.exitcode)
