"""Spreading a long stream of work over processes, without reading far ahead."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer items are done here before another process would have started.
FEW = 8
AHEAD = 3  # items waiting for each process


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], processes: int
) -> Iterator[Result]:
    """Like `map`. The pools' own `map` would read all the items at once."""
    rest = iter(items)
    first = list(islice(rest, FEW))
    if processes < 2 or len(first) < FEW:
        yield from map(work, chain(first, rest))
        return
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(processes, spawn, _start_worker) as pool:
        waiting: deque[Future[Result]] = deque()
        for item in chain(first, rest):
            waiting.append(pool.submit(work, item))
            if len(waiting) >= AHEAD * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _start_worker() -> None:
    """Use one core, leave Ctrl-C to the parent, and do not outlive one that is killed."""
    os.environ["RAYON_NUM_THREADS"] = "1"  # Typst's own threads would only contend

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
