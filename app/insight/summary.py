"""An assessment's figures, from the attempt that counts for each student."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import mean, median, stdev
from typing import NamedTuple

from app.attempts.outlines import TaskLine
from app.insight.statistics import Items
from app.marks.gradebook import Column, Gradebook

BAND = 10  # percentage points


class Band(NamedTuple):
    """From `low` percent to just below `high`. The top one also holds full marks."""

    low: int
    high: int
    students: int


@dataclass(frozen=True)
class TaskFigures:
    column: Column
    mean: Fraction  # a share of its points
    discrimination: float | None
    blank: Fraction  # a share of the students
    seconds: int | None  # the median, among those for whom any time was recorded


@dataclass(frozen=True)
class Summary:
    totals: list[Fraction]  # ascending
    mean: Fraction
    median: Fraction
    deviation: float | None
    bands: list[Band]
    alpha: Fraction | None
    tasks: list[TaskFigures]

    @property
    def standard_error(self) -> float | None:
        """Of measurement, in points. A negative alpha is no reliability, so it gives none."""
        if self.deviation is None or self.alpha is None or self.alpha < 0:
            return None
        return self.deviation * sqrt(1 - self.alpha)


def summarise(book: Gradebook) -> Summary | None:
    """None until somebody has handed in."""
    if not book.counted:
        return None
    totals = sorted(attempt.score.earned for attempt in book.counted)
    by_task: list[Sequence[TaskLine]] = list(zip(*(a.tasks for a in book.counted), strict=True))
    # A task of an attempt that is finished always has its share.
    shares = [[line.share for line in lines if line.share is not None] for lines in by_task]
    items = Items(shares, [column.points for column in book.columns])
    scored = sum(bool(column.points) and not column.ruling for column in book.columns)
    times = zip(*(attempt.seconds for attempt in book.counted), strict=True)
    return Summary(
        totals,
        mean(totals),
        median(totals),
        deviation=float(stdev(totals)) if len(totals) > 1 else None,
        bands=_bands(totals, book.possible),
        alpha=items.alpha(scored),
        tasks=[_task(items, *each) for each in zip(book.columns, by_task, times, strict=True)],
    )


def _bands(totals: list[Fraction], possible: Fraction) -> list[Band]:
    lows = range(0, 100, BAND)
    starts = [*(bisect_left(totals, possible * low / 100) for low in lows), len(totals)]
    return [Band(low, low + BAND, starts[n + 1] - starts[n]) for n, low in enumerate(lows)]


def _task(
    items: Items, column: Column, lines: Sequence[TaskLine], seconds: Sequence[int]
) -> TaskFigures:
    times = list(filter(None, seconds))
    return TaskFigures(
        column,
        items.mean(column.number - 1),
        items.discrimination(column.number - 1),
        blank=Fraction(sum(line.progress == "blank" for line in lines), len(lines)),
        seconds=round(median(times)) if times else None,
    )
