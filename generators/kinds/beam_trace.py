from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from generators.graphs.numbering import Graph, graphs, rough
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import YES_NO, Wrong, traps
from generators.sampling import first_good
from generators.wording import listed, route, search_rules
from generators.workings import tracing
from grader.checks import ChoiceCheck, NumberCheck
from grader.checks.case import dashed
from grader.checks.follow import TraceResult
from grader.checks.traces.check import trace_of
from grader.checks.traces.wrong_searches import forms_of
from grader.content import Bullets, Text
from grader.fields import Answer, ChoiceField, NumberField
from grader.question import Level, Part, Question
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

WIDTH, WIDEST = 2, 6
PLANS = {
    "easy": Plan(inner=7, edges=10, columns=(2,), dead_ends=3, stranded=2, tallest=4),
    "medium": Plan(inner=9, edges=13, columns=(3,), dead_ends=3, stranded=3, tallest=4),
    "hard": Plan(inner=10, edges=14, columns=(3,), dead_ends=3, stranded=5, tallest=4),
}
ROWS = {"easy": (5, 6), "medium": (5, 6), "hard": (6, 7)}
BEAM = {
    "queue": (
        "Take the entry with the least h. After each expansion keep only the w entries with the "
        "least h, old and new together, and forget the rest for good."
    ),
    "level": (
        "Work level by level: take the paths with the fewest edges first, and among them the one "
        "with the least h. Once a whole level is expanded, keep only the w of its children with "
        "the least h, and forget the rest for good. Until then, they all wait on the frontier."
    ),
}


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    rules = profile.rules("beam", width=WIDTH)
    # Chosen first, so that the beam finds the goal half of the time.
    wanted = rng.choice(((1,), (2,), (3, 4), (3, 4)))
    # The nearer a dead end looks, the wider a beam must be to get past it.
    hops = 4 - wanted[0]
    candidates = graphs(rng, PLANS[level], partial(rough, dead_end_hops=hops), reuse=6)
    graph = first_good(candidates, lambda graph: _wishes(graph, level, rules, wanted))
    problem = graph.problem
    search = Search(problem, "beam", rules)
    key = _answers(search)
    outcomes = tuple(_outcome(run) for run in _widening(search))
    # Where the beam never runs empty, going back would show only in one number, like any slip.
    codes = KIND.targets + (() if search.solution else KIND.varied_targets)
    wrong: list[Wrong] = [
        (code, _answers(other)) for code, other in tracing.wrong_searches(codes, search)
    ]
    return Question(
        statement=(Text(f"Run beam search with width w = {WIDTH} {route(problem)}."), graph.figure),
        conventions=(BEAM[rules.beam], *search_rules(rules), "An empty frontier is failure."),
        parts=(
            tracing.trace_part(search, 3),
            Part(
                "found",
                f"Does beam search with w = {WIDTH} find the goal?",
                ChoiceField(YES_NO),
                ChoiceCheck(_outcome(search)),
                follow=TraceResult(("trace",), "found"),
            ),
            Part(
                "least_width",
                "What is the least width w ≥ 1 with which beam search finds the goal here?",
                NumberField(),
                NumberCheck(" ".join(outcomes)),
            ),
        ),
        key=key,
        solution=(
            tracing.replay(Search(problem, "beam", rules)),
            Text("For the least width, try each in turn."),
            Bullets(outcomes),
        ),
        traps=traps(key, wrong),
        problem=problem,
        algorithm="beam",
        rules=rules,
    )


def _answers(search: Search) -> dict[str, Answer]:
    trace = trace_of(search, tracing.LONGEST)
    found = "yes" if search.solution else "no"
    return {"trace": trace, "found": found, "least_width": str(len(_widening(search)))}


def _widening(search: Search) -> list[Search]:
    """The same kind of search with width 1, 2 … up to the first that finds the goal."""
    runs = []
    for width in range(1, WIDEST + 1):
        run = search
        if width != search.rules.width:
            run = type(search)(search.problem, "beam", replace(search.rules, width=width))
        runs.append(run.run(tracing.LONGEST))
        if run.solution:
            break
    return runs


def _outcome(run: Search) -> str:
    ending = f"finds {dashed(run.solution.path)}" if run.solution else "runs out of entries"
    return f"With w = {run.rules.width} it expands {listed(run.expanded)}, and {ending}."


def _wishes(graph: Graph, level: Level, rules: Rules, wanted: tuple[int, ...]) -> Iterator[bool]:
    problem = graph.problem
    search = Search(problem, "beam", rules)
    steps = list(search.steps(max(ROWS[level]) + 1, brief=True))
    yield len(steps) in ROWS[level]
    yield any(step.cut for step in steps) and bool(search.solution) == (wanted[0] <= WIDTH)
    runs = _widening(search)
    yield bool(runs[-1].solution) and len(runs) in wanted and not any(r.gave_up for r in runs)
    for run in {run.rules.width: run for run in (search, *runs)}.values():
        yield not tracing.count_ties(Search(problem, "beam", run.rules))
    yield from tracing.go_astray(KIND.targets, search)
    for _, other in tracing.wrong_searches(KIND.targets, search):
        theirs = _widening(other)
        yield len(theirs) != len(runs) and not any(run.gave_up for run in theirs)
    # Cutting in mid-level must not cost the least width without showing in the trace.
    if rules.beam == "level":
        other = next(forms_of("prunes-too-early", search, aimed_at=False)).run(tracing.LONGEST)
        yield other.expanded != search.expanded or len(_widening(other)) == len(runs)


KIND = Kind(
    "Trace beam search",
    "Beam and local search",
    "traces beam search, says whether it finds the goal, and gives the least width that does",
    generate,
    targets=("prunes-too-early",),
    varied_targets=("revives-pruned",),
)
