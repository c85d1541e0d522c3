"""`frontier solve`: run the reference solver on a file."""

from collections.abc import Iterator
from typing import Any

import click

from app.cli.inputs import json_option, opened, profile_option, read_by, rule_option
from app.cli.terminal import paragraph, progress, table
from grader.numbers import INFINITY, show
from grader.solver.jobs.job import AnyJob, GameJob, Job, Overrides, PuzzleJob, read_jobs
from grader.solver.jobs.options import METHODS, Method, read_method
from grader.solver.jobs.values import some
from grader.solver.report import Report, exact_json, report

MAX_MEGABYTES = 20
MOST_LISTED = 200

# The rules that only one algorithm reads, and what each writes beside a path if not its depth.
_OWN_RULES = {
    "beam": ("beam", "width"),
    "hill-climbing": ("backtrack", "must_improve"),
    "weighted-astar": ("weight",),
    "bounded-astar": ("width",),
    "idastar": ("delta",),
}
_VALUES = {
    "ucs": "g",
    "astar": "f",
    "bounded-astar": "f",
    "idastar": "f",
    "weighted-astar": "g + w·h",
} | dict.fromkeys(("greedy", "beam", "hill-climbing"), "h")


@click.command()
@click.argument("file")
@click.option(
    "--algorithm",
    metavar="NAME",
    callback=read_by(read_method),
    help=f"One of {', '.join(METHODS)}.  [default: the job's, or astar (alpha-beta for a tree)]",
)
@profile_option
@rule_option
@click.option("--trace/--no-trace", default=True, help="List the steps (the default), or not.")
@json_option
def solve(
    file: str,
    algorithm: Method | None,
    profile: str | None,
    rules: dict[str, Any],
    trace: bool,
    as_json: bool,
) -> None:
    """Search a graph, a tile puzzle or a game tree, or check a graph's heuristic.

    FILE (- for standard input) holds a JSON job, a list of jobs, one job a line, or an edge list:

    \b
        S A 1
        A G 3
        h: S=3, A=2, G=0
    """
    with opened(file, MAX_MEGABYTES) as text:
        is_json = file.casefold().endswith((".json", ".jsonl"))
        jobs, is_list = read_jobs(text, Overrides(algorithm, profile, rules), is_json)
    results = [report(job, trace) for job in progress(jobs, len(jobs), "Solving")]
    if as_json:
        click.echo(exact_json(results) if is_list else "\n".join(map(exact_json, results)))
    else:
        click.echo("\n\n\n".join(map(_for_people, jobs, results)))


def _for_people(job: AnyJob, result: Report) -> str:
    if isinstance(job, GameJob):
        sections = _game(job, result)
    elif isinstance(job, PuzzleJob):
        sections = _puzzle(job, result)
    else:
        sections = _check(job, result) if job.algorithm == "check" else _search(job, result)
    return ("" if job.id is None else f"{job.id}: ") + "\n\n".join(sections)


def _graph(job: Job) -> str:
    problem = job.problem
    kind = "directed" if problem.directed else "undirected"
    size = f"{len(problem.successors):,} nodes, {len(problem.edges):,} {kind} edges"
    return f"from {problem.start} to {some(problem.goals)} ({size}{'' if problem.h else ', h = 0'})"


def _rules(result: Report, *more: str) -> str:
    names = ("repeats", "goal_test", "ties", *_OWN_RULES.get(result["algorithm"], ()), *more)
    rules = (f"{name}={exact_json(result['rules'][name])}".replace('"', "") for name in names)
    return f"Rules: {', '.join(rules)}"


def _steps(steps: list[Report], titles: dict[str, str], omitted: int) -> Iterator[str]:
    if steps:
        keys = [key for key in titles if any(key in step for step in steps)]
        rows = [
            [str(number), *(_cell(step.get(key, "")) for key in keys)]
            for number, step in enumerate(steps, 1)
        ]
        yield table([["Step", *map(titles.__getitem__, keys)], *rows])
        if omitted:
            yield f"{omitted:,} more steps are left out."


def _outcome(result: Report, expanded: str, found: str) -> str:
    lines = [paragraph(expanded, "Expanded: ")]
    if "bounds" in result:
        lines.append(paragraph(some(map(show, result["bounds"]), MOST_LISTED), "Bounds:   "))
    if result["path"]:
        lines += found, f"Cost:     {show(result['cost'])}"
    else:
        lines.append(f"No path was found. {result.get('message', '')}".strip())
    return "\n".join(lines)


def _search(job: Job, result: Report) -> Iterator[str]:
    yield f"{job.algorithm} {_graph(job)}\n{_rules(result)}"
    frontier = f"Frontier afterwards, with {_VALUES.get(job.algorithm, 'depth')}"
    titles = {"bound": "Bound", "take": "Take", "frontier": frontier, "cut": "Cut off"}
    yield from _steps(result["steps"], titles, result["steps_omitted"])
    expanded = some(result["expanded"], MOST_LISTED) or "nothing"
    yield _outcome(result, expanded, f"Path:     {'-'.join(result['path'] or ())}")


def _puzzle(job: PuzzleJob, result: Report) -> Iterator[str]:
    tiles = len(job.problem.goal) - 1
    yield f"{job.algorithm} on the {tiles}-puzzle\n{_rules(result, 'heuristic')}"
    slid = paragraph(", ".join(map(str, result["moves"] or ["nothing"])), "Slide:    ")
    yield _outcome(result, f"{result['expansions']:,} boards", slid)


def _game(job: GameJob, result: Report) -> Iterator[str]:
    names, leaves = job.problem.names, job.problem.leaves
    rule = f"\nRules: prune_on_equal={exact_json(job.prune_on_equal)}"
    size = f"{len(names):,} nodes, with MAX at the root A"
    yield f"{job.algorithm} on a game tree of {size}{rule * (job.algorithm == 'alpha-beta')}"
    unset = {"alpha": -INFINITY, "beta": INFINITY, "value": ""}
    steps = [
        {key: unset[key] if value is None else value for key, value in step.items()}
        | ({"cut": some(step["cut"])} if "cut" in step else {})
        for step in result["steps"]
    ]
    titles = {"event": "Event", "node": "Node", "value": "Value", "alpha": "α", "beta": "β"}
    yield from _steps(steps, titles | {"cut": "Cut off"}, result["steps_omitted"])
    visited, move = [names[leaves[n]] for n in result["visited_leaves"]], result["best_move"]
    yield (
        paragraph(
            f"{some(visited, MOST_LISTED)} ({len(visited):,} of {len(leaves):,})", "Leaves:    "
        )
        + f"\nBest move: to {names[move,]}\nValue:     {show(result['value'])}"
    )


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else show(value)


def _check(job: Job, result: Report) -> Iterator[str]:
    problem = job.problem
    h = {node: show(problem.h.get(node, 0)) for node in problem.nodes}
    too_high = set(result["overestimates"])
    yield f"check {_graph(job)}"
    rows = [
        (n, h[n], show(INFINITY if cost is None else cost), "overestimates" * (n in too_high))
        for n, cost in result["true_costs"].items()
    ]
    yield table([("Node", "h", "h*", ""), *rows])
    verdicts = [
        f"{name.capitalize()}: {'yes' if result[name] else 'no'}"
        for name in ("admissible", "consistent")
    ]
    faults = [f"  h({goal}) = {h[goal]}, but a goal's h is 0" for goal in result["nonzero_goals"]]
    for a, b in result["violations"]:
        cost = show(problem.successors[a][b])
        faults.append(f"  {a} → {b}: h({a}) = {h[a]} > {cost} + {h[b]} = c({a}, {b}) + h({b})")
    yield "\n".join(verdicts + faults)
