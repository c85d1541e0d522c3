"""Timing a call, and printing a table of timings."""

import statistics
import time
from collections.abc import Callable, Mapping


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def report(title: str, timings: Mapping[str, list[float]]) -> None:
    """A Markdown table, the slowest first."""
    print(f"\n| {title} | Runs | Median ms | 95% ms | Slowest ms |\n|---|--:|--:|--:|--:|")
    for name, times in sorted(timings.items(), key=lambda row: -statistics.median(row[1])):
        high = statistics.quantiles(times, n=20, method="inclusive")[-1]
        figures = " | ".join(f"{t:.1f}" for t in (statistics.median(times), high, max(times)))
        print(f"| {name} | {len(times)} | {figures} |")
