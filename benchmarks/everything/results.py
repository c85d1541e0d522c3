"""What is measured, and the tables of it."""

import resource
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median


@dataclass
class Sample:
    ms: float = 0
    processor_ms: float = 0  # of this process, and of any that it waited to end
    queries: int | None = None
    size: int | None = None  # in bytes


# By a table's title and a row's name, in the order of measuring.
Results = dict[str, dict[str, list[Sample]]]


def _processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@contextmanager
def stopwatch() -> Iterator[Sample]:
    sample, start, used = Sample(), time.perf_counter(), _processor_seconds()
    yield sample
    sample.ms = 1000 * (time.perf_counter() - start)
    sample.processor_ms = 1000 * (_processor_seconds() - used)


def tables(by_size: Mapping[int, Results], by_processor: bool) -> Iterator[str]:
    """Markdown, with the slowest in the largest course first."""

    def ms(sample: Sample) -> float:
        return sample.processor_ms if by_processor else sample.ms

    def usual(samples: list[Sample]) -> float:
        return median(map(ms, samples[1:] or samples))

    largest = by_size[max(by_size)]
    for title, rows in largest.items():
        lasts = [samples[-1] for samples in rows.values()]
        has_queries = any(sample.queries is not None for sample in lasts)
        has_size = any(sample.size is not None for sample in lasts)
        headings = [*(f"ms, {size:,} students" for size in by_size), "First time"]
        headings += ["Queries"] * has_queries + ["KB"] * has_size
        yield f"\n| {title} | {' | '.join(headings)} |\n|---|{'--:|' * len(headings)}"
        for name, samples in sorted(rows.items(), key=lambda row: -usual(row[1])):
            each = [results[title][name] for results in by_size.values()]
            cells = [*(f"{usual(its):,.0f}" for its in each), f"{ms(samples[0]):,.0f}"]
            if has_queries:
                cells.append(" → ".join(dict.fromkeys(str(its[-1].queries) for its in each)))
            if has_size:
                cells.append(f"{(samples[-1].size or 0) / 1000:,.0f}")
            yield f"| {name} | {' | '.join(cells)} |"
