"""Generating the instances of an audit, and sitting them on every core."""

import os
import traceback
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from typing import NamedTuple

from generators import catalog
from generators.audit.measures import Example, Measure, Sample
from generators.audit.results import Report, report
from generators.audit.sitting import Record, sit
from grader.marking import mark
from grader.question import Level
from grader.solver.rules import Profile

# Small enough for smooth progress; fewer instances than this are not worth a second process.
BATCH = 10


class Instance(NamedTuple):
    kind: str
    seed: int
    level: Level
    profile: Profile


def instances(
    kinds: Iterable[str], count: int, levels: Sequence[Level], profile: Profile, seed: int
) -> list[Instance]:
    """`count` of each kind, with consecutive seeds that take the levels in turn."""
    return [
        Instance(kind, number, levels[number % len(levels)], profile)
        for kind in kinds
        for number in range(seed, seed + count)
    ]


def examine(instance: Instance) -> tuple[str, Record]:
    kind, seed, level, _ = instance
    try:
        record = sit(catalog.generate(*instance), catalog.find_kind(kind).targets, mark)
    except Exception as error:  # one broken instance is a finding, and must not hide the others
        place = traceback.extract_tb(error.__traceback__)[-1]
        what = f"{type(error).__name__} in {os.path.basename(place.filename)}, {place.name}"
        sample = Sample(Measure.ERRORS, what, 1, Example(level, str(seed), str(error)))
        return kind, Record(level, str(seed), [sample])
    record.samples.append(Sample(Measure.ERRORS, "", 0))
    return kind, record


def examine_all(todo: Sequence[Instance]) -> Iterator[tuple[str, Record]]:
    if len(todo) <= BATCH:
        yield from map(examine, todo)
        return
    pool = ProcessPoolExecutor()
    try:
        yield from pool.map(examine, todo, chunksize=BATCH)
    finally:
        # After an interrupt, nobody wants to wait for the rest.
        pool.shutdown(cancel_futures=True)


def reports(examined: Iterable[tuple[str, Record]]) -> list[Report]:
    """One report for each kind. A kind's records come together, and are let go once reduced."""
    return [
        report(kind, [record for _, record in group])
        for kind, group in groupby(examined, key=lambda pair: pair[0])
    ]
