"""Solving an experiment between the requests for it, which only read how far it has got.

Each server process has its own. One that is asked about an experiment it does not know begins it.
"""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache, partial
from threading import Lock
from time import monotonic

from app.explorer import worker
from app.explorer.scene import Scene, Settings
from app.explorer.scenes import experiment

SECONDS_A_TURN = 0.1  # of the explorer's process, after which other requests get theirs
SECONDS_WANTED = 2.0  # after a request; a page that still waits asks at least once a second


@dataclass(eq=False)
class _Job:
    settings: Settings
    scene: Scene
    wanted_until: float = 0

    @property
    def is_wanted(self) -> bool:
        return self.scene.is_unfinished and monotonic() < self.wanted_until


# Those asked for again take turns, and any spare turn goes to the one asked for last. So pages that
# wait share the time, and a slider leaves no queue behind it.
_asked_again: deque[_Job] = deque(maxlen=64)
_last_asked: deque[_Job] = deque(maxlen=1)
_solving = Lock()


def so_far(settings: Settings) -> Scene:
    job = _job(tuple(settings.items()))
    scene = job.scene
    if scene.is_unfinished:
        if job.is_wanted and job not in _asked_again.copy():
            _asked_again.append(job)
        job.wanted_until = monotonic() + SECONDS_WANTED
        _last_asked.append(job)
        if _solving.acquire(blocking=False):
            worker.in_a_thread(_solve)
    return scene


@lru_cache(maxsize=256)
def _job(items: tuple[tuple[str, object], ...]) -> _Job:
    return _Job(dict(items), experiment.scene(dict(items), seconds=0))


def _solve() -> None:
    try:
        while _asked_again or _last_asked[0].is_wanted:
            job = _asked_again.popleft() if _asked_again else _last_asked[0]
            if job.is_wanted:
                job.scene = worker.run(partial(experiment.scene, job.settings, SECONDS_A_TURN))
    finally:
        _solving.release()  # the next request begins again
