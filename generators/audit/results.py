"""The records of one kind, reduced to one result for each measure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import fmean

from generators.audit.guessing import guesses
from generators.audit.measures import Example, Measure, Sample
from generators.audit.sitting import Record

# The marks are set for this many instances of a kind.
FULL_COUNT = 1000
# A smaller audit lets a guess exceed its baseline by this many standard errors.
STANDARD_ERRORS = 3.5
# Other kinds report their shapes, but need only not to be one skeleton relabelled.
MANY_SHAPES = ("astar-trace",)


@dataclass(frozen=True)
class Group:
    """One wrong method, slip, trick or place, within a measure."""

    name: str
    value: float
    samples: int
    passed: bool
    example: Example | None = None


@dataclass(frozen=True)
class Result:
    measure: Measure
    value: float | None  # None where the measure does not apply
    mark: float
    samples: int = 0
    passed: bool | None = None
    groups: tuple[Group, ...] = ()  # the worst first


@dataclass(frozen=True)
class Report:
    kind: str
    instances: int
    results: dict[Measure, Result]
    unworked: tuple[str, ...]  # the parts whose key no simulated student confirms

    @property
    def passed(self) -> bool:
        return all(result.passed is not False for result in self.results.values())


def report(kind: str, records: Sequence[Record]) -> Report:
    samples: dict[Measure, dict[str, list[Sample]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for sample in record.samples:
            samples[sample.measure][sample.group].append(sample)
    small = len(records) < FULL_COUNT
    groups = {
        measure: [_group(measure, name, group, small) for name, group in by_name.items()]
        for measure, by_name in samples.items()
    }
    groups[Measure.GUESS] = list(_guesses(kind, records, small))
    groups[Measure.TWICE] = list(_repeats(records))
    groups[Measure.WORK] = list(_work(records))
    results = {measure: _result(measure, groups.get(measure, [])) for measure in Measure}
    results[Measure.SHAPES] = _shapes(kind, records)
    unworked = tuple(dict.fromkeys(part for record in records for part in record.unworked))
    return Report(kind, len(records), results, unworked)


def _worst(measure: Measure, value: float) -> float:
    """Sorts the worst value first."""
    return -value if measure.value.side == "≤" else value


def _group(measure: Measure, name: str, samples: list[Sample], small: bool) -> Group:
    worst = min(samples, key=lambda sample: _worst(measure, sample.value))
    values = [sample.value for sample in samples]
    value = {"worst": worst.value, "count": sum(values)}.get(measure.value.over, fmean(values))
    passed = measure.admits(value)
    if measure.value.over == "guess" and small:
        passed = value <= measure.value.mark + _luck(measure.value.mark, len(values))
    return Group(name, value, len(values), passed, worst.example)


def _luck(baseline: float, samples: int) -> float:
    """How far a mean of scores from 0 to 1 may stray above its true value."""
    return STANDARD_ERRORS * sqrt(baseline * (1 - baseline) / samples)


def _result(measure: Measure, groups: list[Group]) -> Result:
    mark, samples = measure.value.mark, sum(group.samples for group in groups)
    if not groups:
        return Result(measure, None, mark)
    groups.sort(key=lambda group: (group.passed, _worst(measure, group.value)))
    value, passed = groups[0].value, groups[0].passed
    if measure.value.over == "mean":
        value = sum(group.value * group.samples for group in groups) / samples
        passed = measure.admits(value)
    elif measure in (Measure.ERRORS, Measure.DRAWING):
        value = sum(group.value for group in groups)
    return Result(measure, value, mark, samples, passed, tuple(groups))


def _guesses(kind: str, records: Sequence[Record], small: bool) -> Iterator[Group]:
    for name, scores, chance in guesses(kind, [pick for r in records for pick in r.picks]):
        above = fmean(scores) - chance
        lucky = small and above <= _luck(chance, len(scores))
        name = f"{name}, {fmean(scores):.0%} against {chance:.0%}"
        yield Group(name, above, len(scores), Measure.GUESS.admits(above) or lucky)


def _repeats(records: Sequence[Record]) -> Iterator[Group]:
    first: dict[str, Record] = {}
    graphs = [record for record in records if record.facts]
    again = [r for r in graphs if first.setdefault(r.facts, r) is not r]
    example = None
    for record in again[:1]:
        example = Example(record.level, record.seed, f"as seed {first[record.facts].seed}")
    if len(graphs) > 1:
        yield Group("repeats", len(again), len(graphs), not again, example)


def _shapes(kind: str, records: Sequence[Record]) -> Result:
    shapes = [record.shape for record in records if record.shape is not None]
    if len(shapes) < 2:
        return Result(Measure.SHAPES, None, Measure.SHAPES.value.mark)
    share = min(len(shapes) / FULL_COUNT, 1)
    mark = max(ceil(Measure.SHAPES.value.mark * share) if kind in MANY_SHAPES else 0, 2)
    return Result(Measure.SHAPES, len(set(shapes)), mark, len(shapes), len(set(shapes)) >= mark)


def _work(records: Sequence[Record]) -> Iterator[Group]:
    counts: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    for record in records:
        for what, count in record.steps.items():
            counts[record.level, what].append((count, record.seed))
    for (level, what), seen in counts.items():
        (least, least_seed), (most, seed) = min(seen), max(seen)
        example = Example(level, seed, f"{most}, against {least} with seed {least_seed}")
        if len(seen) > 1:
            name, spread = f"{level}: {least} to {most} {what}", most - least
            yield Group(name, spread, len(seen), Measure.WORK.admits(spread), example)
