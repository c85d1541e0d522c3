"""The slowest instances of every kind, level and named profile, by processor time."""

import secrets
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

import click

from generators.catalog import ONE_GRAPH, find_kind, generate, kind_names
from grader.question import Level
from grader.solver.rules import PROFILES, Algorithm, Profile, Rules

# Stands for one graph that several tasks share, together with all of those tasks.
SHARED = "shared-graph"


class Row(NamedTuple):
    slowest: float
    median: float
    kind: str
    level: Level
    profile: str
    seed: str


@dataclass(frozen=True)
class _Watched(Profile):
    """A profile that notes what it is asked. Named profiles differ in nothing but the answers."""

    asked: list[tuple[Algorithm, dict[str, Any], Rules]] = field(default_factory=list)

    def rules(self, algorithm: Algorithm, **fixed: Any) -> Rules:
        rules = super().rules(algorithm, **fixed)
        self.asked.append((algorithm, fixed, rules))
        return rules

    def stands_for(self, other: Profile) -> bool:
        """Whether the other would have given the same answers, and so led to the same work."""
        return all(other.rules(name, **fixed) == rules for name, fixed, rules in self.asked)


def _milliseconds(kinds: list[str], seed: str, level: Level, profile: Profile) -> float:
    start = time.process_time()
    for kind in kinds:
        generate(kind, seed, level, profile)
    return 1000 * (time.process_time() - start)


def rows_of(kind: str, level: Level, count: int) -> list[Row]:
    kinds, ending = [kind], ""
    if kind == SHARED:
        kinds, ending = [name for name in kind_names() if find_kind(name).on_graph], ONE_GRAPH
    _milliseconds(kinds, "imports and caches", level, Profile())
    runs = defaultdict(list)
    for _ in range(count):
        seed, timed = f"{secrets.randbelow(10**9)}{ending}", list[tuple[_Watched, float]]()
        for profile in map(_Watched, PROFILES):
            taken = next((ms for done, ms in timed if done.stands_for(Profile(profile.name))), None)
            if taken is None:
                taken = _milliseconds(kinds, seed, level, profile)
                timed.append((profile, taken))
            runs[profile.name].append((taken, seed))
    # Profiles that the kind cannot tell apart have the very same runs, and share a row.
    alike = defaultdict(list)
    for name, times in runs.items():
        alike[tuple(times)].append(name)
    return [
        Row(slowest, statistics.median(ms for ms, _ in same), kind, level, ", ".join(names), seed)
        for same, names in alike.items()
        for slowest, seed in [max(same)]
    ]


@click.command()
@click.option(
    "--count",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    help="Seeds for each kind and level.",
)
@click.option("--kinds", metavar="A,B", help=f"Only these kinds, or {SHARED}.")
@click.option("--processes", type=click.IntRange(1), help="[default: one for each core]")
@click.option("--top", default=20, show_default=True, help="How many rows to list.")
def main(count: int, kinds: str | None, processes: int | None, top: int) -> None:
    known = [SHARED, *kind_names()]
    chosen = kinds.split(",") if kinds else known
    if unknown := set(chosen).difference(known):
        raise click.BadParameter(f"no kind is called {min(unknown)}", param_hint="--kinds")
    with ProcessPoolExecutor(processes) as pool:
        jobs = [pool.submit(rows_of, k, level, count) for k in chosen for level in get_args(Level)]
        rows = sorted((row for job in jobs for row in job.result()), reverse=True)
    print(f"\n| Kind, of {count:,} | Level | Profiles | Median ms | Slowest ms | Its seed |")
    print("|---|---|---|--:|--:|---|")
    for slowest, median, kind, level, profile, seed in rows[:top]:
        print(f"| {kind} | {level} | {profile} | {median:.1f} | {slowest:.1f} | {seed} |")


if __name__ == "__main__":
    main()
