"""What solving a job finds, as plain data with exact numbers, and that data as JSON."""

import json
from dataclasses import asdict
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

from grader.numbers import INFINITY, show
from grader.solver.games import GameSearch, Moves, Visit
from grader.solver.heuristics import (
    is_admissible,
    is_consistent,
    overestimates,
    true_costs,
    violations,
)
from grader.solver.jobs.job import AnyJob, GameJob, PuzzleJob
from grader.solver.problem import Problem
from grader.solver.puzzles import PuzzleSearch
from grader.solver.search import Entry, Search, Step
from grader.solver.tiles import BLANK

# A trace ends at its last whole row within both bounds. The search itself goes on.
MAX_TRACE_ROWS = 1_000
MAX_TRACE_CHARACTERS = 500_000

Report = dict[str, Any]


def report(job: AnyJob, trace: bool = True) -> Report:
    heading: Report = {} if job.id is None else {"id": job.id}
    heading["algorithm"] = job.algorithm
    if isinstance(job, GameJob):
        return heading | _game(job, trace)
    if isinstance(job, PuzzleJob):
        return heading | _puzzle(job)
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
    result = _outcome(search.run())
    omitted = len(search.expanded) + bool(search.solution) - len(rows)
    return result | {"steps": rows, "steps_omitted": omitted}


def _outcome(search: Search) -> Report:
    found = search.solution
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
    return result


def _puzzle(job: PuzzleJob) -> Report:
    search = PuzzleSearch(job.problem, job.algorithm, job.rules).run()
    result, boards = _outcome(search), search.boards
    result["rules"]["heuristic"] = job.problem.heuristic
    result["expansions"] = len(result.pop("expanded"))
    if not job.problem.is_solvable:
        result["message"] = "The puzzle is unsolvable: no moves lead from this board to the goal."
    slid = [before[after.index(BLANK)] for before, after in pairwise(boards)]
    return result | {
        "path": boards or None,
        "moves": slid if boards else None,
        "solvable": job.problem.is_solvable,
    }


def _game(job: GameJob, trace: bool) -> Report:
    game = job.problem
    search = GameSearch[Moves](game, (), job.algorithm, prune_on_equal=job.prune_on_equal)
    visits = search.steps()
    rows = [_visit(job, visit) for visit in islice(visits, MAX_TRACE_ROWS * trace)]
    omitted = sum(1 for _ in visits)
    places = {leaf: place for place, leaf in enumerate(game.leaves)}
    return {
        "rules": {"prune_on_equal": job.prune_on_equal},
        "value": search.value,
        "best_move": search.best_move,
        "visited_leaves": [places[leaf] for leaf in search.evaluated],
        "steps": rows,
        "steps_omitted": omitted,
    }


def _visit(job: GameJob, visit: Visit[Moves]) -> Report:
    names = job.problem.names
    numbers = {"value": visit.value}
    if job.algorithm == "alpha-beta":
        numbers |= {"alpha": visit.alpha, "beta": visit.beta}
    row: Report = {"event": visit.event, "node": names[visit.moves]}
    row |= {key: None if abs(number) == INFINITY else number for key, number in numbers.items()}
    return row | {"cut": [names[*visit.moves, n] for n in visit.pruned]} if visit.pruned else row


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
