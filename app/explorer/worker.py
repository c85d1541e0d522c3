"""A low-priority process beside each server process, so that no save waits for the explorer.

A thread would not do: it would hold the interpreter's lock against the threads that save.
"""

import atexit
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing.pool import Pool
from threading import BoundedSemaphore, Lock
from typing import TypeVar

from app.explorer.solving import warm_up

Result = TypeVar("Result")

NICENESS = 5
PLACES = 2  # one request computes and one waits, which leaves the other threads free
PATIENCE = 15  # seconds; the work is bounded, so only a crash or a starved process takes this long
_places, _turn = BoundedSemaphore(PLACES), Lock()


class Busy(Exception):
    pass


@contextmanager
def place() -> Iterator[None]:
    """One of the few places for the explorer's requests. Nobody waits for one."""
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        _places.release()


def run(work: Callable[[], Result]) -> Result:
    with _turn:
        try:
            return _pool().apply_async(work).get(PATIENCE)
        except multiprocessing.TimeoutError:
            _pool().terminate()
            _pool.cache_clear()
            raise Busy from None


@cache
def _pool() -> Pool:
    pool = multiprocessing.get_context("spawn").Pool(1, _give_way)
    atexit.register(pool.terminate)
    return pool


def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warm_up()  # first, or on a busy machine the process might never get to its work
    if hasattr(os, "nice"):  # not on Windows
        os.nice(NICENESS)
