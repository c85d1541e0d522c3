"""`frontier audit`: the quality of instances and of marking, measured with simulated students."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, get_args

import click

from app.cli.inputs import json_option, profile_option, read_by, rule_option
from app.cli.terminal import paragraph, progress, table
from generators import catalog
from generators.audit.measures import Example, Measure
from generators.audit.results import Report, Result
from generators.audit.running import examine_all, instances, reports
from grader.question import Level
from grader.solver.jobs.values import read_choice
from grader.solver.rules import Profile

MOST_GROUPS, MOST_NOTES, LONGEST_ANSWER = 4, 5, 600
VERDICTS = {True: "ok", False: "MISSED", None: "not applicable"}


@click.command()
@click.argument(
    "kind",
    required=False,
    callback=read_by(lambda v: read_choice(v, catalog.kind_names(), "kind")),
)
@click.option(
    "--count",
    type=click.IntRange(1, 100_000),
    default=100,
    help="Instances of each kind.  [default: 100]",
)
@click.option(
    "--level",
    type=click.Choice(get_args(Level), case_sensitive=False),
    help="Only this level.  [default: each in turn]",
)
@profile_option
@rule_option
@click.option("--seed", type=int, default=0, help="The first instance's seed.  [default: 0]")
@json_option
def audit(
    kind: str | None,
    count: int,
    level: Level | None,
    profile: str | None,
    rules: dict[str, Any],
    seed: int,
    as_json: bool,
) -> None:
    """Measure the questions and the marking of one KIND, or of all.

    Simulated students answer rightly, wrongly, carelessly and blindly. The exit status is 1 if a
    measure misses its mark.
    """
    kinds = [kind] if kind else catalog.kind_names()
    levels = [level] if level else get_args(Level)
    todo = instances(kinds, count, levels, Profile(profile or "standard", rules), seed)
    found = reports(progress(examine_all(todo), len(todo), "Auditing"))
    if as_json:
        for report in found:
            click.echo(json.dumps(_as_json(report), ensure_ascii=False))
    else:
        overview = _one_kind(found[0]) if kind else _all_kinds(found)
        click.echo("\n\n".join([overview, *_unworked(found), *_misses(found), _verdict(found)]))
    if not all(report.passed for report in found):
        raise SystemExit(1)


def _as_json(report: Report) -> dict[str, object]:
    measures = {
        measure.id: asdict(result) | {"measure": measure.value.title}
        for measure, result in report.results.items()
    }
    head = {"kind": report.kind, "instances": report.instances, "passed": report.passed}
    return head | {"unworked_parts": report.unworked, "measures": measures}


def _number(measure: Measure, value: float | None) -> str:
    if value is None:
        return "–"
    if measure.value.over == "count":
        return f"{value:.0f}"
    # A rare miss must not be rounded into a clean 0 or 100.
    return f"{100 * value:.{2 if 0 < min(value, 1 - value) < 0.001 else 1}f}".removesuffix(".0")


def _figure(measure: Measure, value: float | None) -> str:
    unit = "" if value is None or measure.value.over == "count" else "%"
    return _number(measure, value) + unit


def _mark(measure: Measure, mark: float) -> str:
    return f"{measure.value.side} {_figure(measure, mark)}"


def _one_kind(report: Report) -> str:
    rows = [
        (m.value.title, _figure(m, r.value), _mark(m, r.mark), str(r.samples), VERDICTS[r.passed])
        for m, r in report.results.items()
    ]
    return table([(report.kind, "Result", "Mark", "Samples", ""), *rows])


def _all_kinds(found: list[Report]) -> str:
    rows = [
        (
            report.kind,
            *(_number(m, r.value) + "!" * (r.passed is False) for m, r in report.results.items()),
        )
        for report in found
    ]
    legend = [(m.id, _mark(m, m.value.mark), m.value.title) for m in Measure]
    signs = "! misses its mark.  – does not apply."
    return "\n\n".join([table([("", *(m.id for m in Measure)), *rows]), table(legend), signs])


def _unworked(found: list[Report]) -> Iterator[str]:
    if kinds := [f"{r.kind} ({', '.join(r.unworked)})" for r in found if r.unworked]:
        yield paragraph(f"No simulated student confirms the keys of {'; '.join(kinds)}.")


def _misses(found: list[Report]) -> Iterator[str]:
    for report in found:
        for result in report.results.values():
            if result.passed is False:
                yield "\n".join(_miss(report.kind, result))


def _miss(kind: str, result: Result) -> Iterator[str]:
    measure = result.measure
    value, mark = _figure(measure, result.value), _mark(measure, result.mark)
    yield f"{kind}: {measure.value.title}: {value}, and must be {mark}"
    missed = [group for group in result.groups if not group.passed]
    for group in missed[:MOST_GROUPS]:
        yield f"  {group.name}: {_figure(measure, group.value)} ({group.samples} samples)"
        if group.example:
            yield from (paragraph(line, "    ") for line in _example(group.example, group.name))
    if missed[MOST_GROUPS:]:
        yield f"  and {len(missed) - MOST_GROUPS} more, which --json lists"


def _example(example: Example, group: str) -> Iterator[str]:
    what = "" if example.what == group else f": {example.what}"
    yield f"--level {example.level} --seed {example.seed}{what}"
    if example.answers:
        yield textwrap.shorten(json.dumps(example.answers, ensure_ascii=False), LONGEST_ANSWER)
    yield from example.response[:MOST_NOTES]


def _verdict(found: list[Report]) -> str:
    missed = sum(result.passed is False for r in found for result in r.results.values())
    outcome = (
        f"Marks missed: {missed}." if missed else "Every measure that applies reaches its mark."
    )
    return f"Instances of each kind: {found[0].instances}. {outcome}"
