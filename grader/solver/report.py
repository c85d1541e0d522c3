"""What solving a job finds, as plain data with exact numbers, and that data as JSON."""

import json
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from grader.numbers import INFINITY, show
from grader.solver.heuristics import (
    is_admissible,
    is_consistent,
    overestimates,
    true_costs,
    violations,
)
from grader.solver.jobs.job import Job
from grader.solver.problem import Problem
from grader.solver.search import Entry, Search, Step

# A trace ends at its last whole row within both bounds. The search itself goes on.
MAX_TRACE_ROWS = 1_000
MAX_TRACE_CHARACTERS = 500_000

Report = dict[str, Any]


def report(job: Job, trace: bool = True) -> Report:
    heading: Report = {} if job.id is None else {"id": job.id}
    heading["algorithm"] = job.algorithm
    if job.algorithm == "check":
        return heading | _check(job.problem)
    return heading | _search(Search(job.problem, job.algorithm, job.rules), trace)


def _check(problem: Problem) -> Report:
    true, h = true_costs(problem), problem.h
    return {
        "true_costs": {node: None if cost == INFINITY else cost for node, cost in true.items()},
        "admissible": is_admissible(problem, h),
        "overestimates": overestimates(h, true),
        "consistent": is_consistent(problem, h),
        "violations": violations(problem, h),
        "nonzero_goals": sorted(goal for goal in problem.goals if h.get(goal)),
    }


def _search(search: Search, trace: bool) -> Report:
    rows = _trace(search) if trace else []
    found = search.run().solution
    result: Report = {
        "rules": asdict(search.rules),
        "path": found.path if found else None,
        "cost": found.g if found else None,
        "expanded": search.expanded,
        "stopped": search.gave_up,
    }
    if search.gave_up:
        result["message"] = (
            f"The search was stopped at its limit of {search.limit_reached()}. It may never end."
        )
    if search.passes:
        result["bounds"] = [each.bound for each in search.passes]
    result["steps"] = rows
    result["steps_omitted"] = len(search.expanded) + bool(found) - len(rows)
    return result


def _trace(search: Search) -> list[Report]:
    """Start the search, and write its rows as a student would, for as long as there is room."""
    rows: list[Report] = []
    room, passes = MAX_TRACE_CHARACTERS, len(search.passes)
    for step in search.steps():
        is_over = search.solution or len(search.passes) > passes
        frontier = [] if is_over else search.frontier
        # Counted before anything is written, since one frontier can be huge.
        paths = [entry.path for entry in (step.taken, *frontier, *step.cut)]
        room -= sum(len(path) + sum(map(len, path)) for path in paths)
        if room < 0 or len(rows) == MAX_TRACE_ROWS:
            break
        rows.append(_row(step, frontier))
        if passes:
            rows[-1]["bound"], passes = search.passes[passes - 1].bound, len(search.passes)
    return rows


def _row(step: Step, frontier: list[Entry]) -> Report:
    row = {"take": "-".join(step.taken.path), "frontier": _entries(frontier)}
    return row | {"cut": _entries(step.cut)} if step.cut else row


def _entries(entries: list[Entry]) -> str:
    return ", ".join(f"{'-'.join(entry.path)} {show(entry.value)}" for entry in entries)


def exact_json(value: object) -> str:
    """JSON in which a fraction is a number if its decimal ends (10.4), and else text ("1/3")."""
    if isinstance(value, Fraction):
        text = show(value)
        return f'"{text}"' if "/" in text else text
    if isinstance(value, dict):
        pairs = (f"{exact_json(key)}: {exact_json(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return f"[{', '.join(map(exact_json, value))}]"
    return json.dumps(value, ensure_ascii=False)
