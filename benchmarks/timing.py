"""Collecting timings, and printing them as a table."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Timings:
    def __init__(self) -> None:
        self.milliseconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.milliseconds[name].append(1000 * (time.perf_counter() - start))

    def report(self, title: str) -> None:
        """A Markdown table, the slowest first."""
        print(f"\n| {title} | Runs | Median ms | 99% ms | Slowest ms |\n|---|--:|--:|--:|--:|")
        rows = sorted(self.milliseconds.items(), key=lambda row: -statistics.median(row[1]))
        for name, times in rows:
            high = sorted(times)[round(0.99 * (len(times) - 1))]
            figures = " | ".join(f"{t:.1f}" for t in (statistics.median(times), high, max(times)))
            print(f"| {name} | {len(times)} | {figures} |")
