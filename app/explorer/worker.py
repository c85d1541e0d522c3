"""A low-priority process beside each server process, so that no save waits for the explorer.

A thread would not do: it would hold the interpreter's lock against the threads that save.
"""

import atexit
import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing.pool import Pool
from threading import BoundedSemaphore, Lock, Thread
from typing import TypeVar

from app.explorer.solving import warm_up

Result = TypeVar("Result")

NICENESS = 5
PLACES = 2  # one request computes and one waits, which leaves the other threads free
PATIENCE = 15  # seconds; the work is bounded, so only a crash or a starved process takes this long
_places, _changing = BoundedSemaphore(PLACES), Lock()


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
    """Work is done in the order in which it was asked for."""
    with _changing:
        pool = _pool()
        result = pool.apply_async(work)
    try:
        return result.get(PATIENCE)
    except multiprocessing.TimeoutError:
        with _changing:
            if pool is _pool():  # or another that waited has replaced it
                pool.terminate()
                _pool.cache_clear()
        raise Busy from None


def in_a_thread(waiting: Callable[[], object]) -> None:
    """Call something that uses `run`, without waiting for it, or minding if it fails as busy."""
    Thread(target=_unless_busy, args=(waiting,), daemon=True).start()


def _unless_busy(waiting: Callable[[], object]) -> None:
    with suppress(Busy):
        waiting()


@cache
def _pool() -> Pool:
    pool = multiprocessing.get_context("spawn").Pool(1, _give_way)
    atexit.register(pool.terminate)
    return pool


def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warm_up()  # first, or on a busy machine the process might never get to its work
    gc.set_threshold(50_000)  # a search makes many objects, which each collection would rescan
    if hasattr(os, "nice"):  # not on Windows
        os.nice(NICENESS)
