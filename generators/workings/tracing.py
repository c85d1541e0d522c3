"""What the trace kinds share: their parts, their answers, and a search told step by step."""

from collections.abc import Iterable, Iterator

from generators.parts import Wrong
from generators.wording import listed, path_cost
from grader.checks import NumberCheck, PathCheck, TraceCheck
from grader.checks.case import dashed
from grader.checks.follow import TraceResult
from grader.checks.traces.check import trace_of
from grader.checks.traces.rows import written_frontier
from grader.checks.traces.wrong_searches import forms_of
from grader.content import Frame, Replay
from grader.fields import Answer, NumberField, SequenceField, TraceField
from grader.numbers import show
from grader.question import Part
from grader.solver.rules import CAPPED
from grader.solver.search import Entry, Search, Step

# No trace that is asked for is nearly this long, and a wrong method may never end.
LONGEST = 16


def value_name(search: Search) -> str:
    if not search.g_weight and not search.h_weight:
        return "depth"
    return "f" if search.g_weight and search.h_weight else "g" if search.g_weight else "h"


def goal_of(search: Search) -> Entry:
    """The solution of a search that is known to have one."""
    goal = search.run().solution
    if goal is None:
        raise ValueError("the search finds no goal")
    return goal


def count_ties(search: Search) -> int:
    """How often the tie rule decides what is taken or what is pruned."""
    ties = 0
    for step in search.steps(LONGEST, brief=True):
        frontier = [] if search.solution or search.generated_goal else search.frontier
        ties += len(frontier) > 1 and frontier[0].rank == frontier[1].rank
        ties += bool(frontier and step.cut and frontier[-1].rank == step.cut[0].rank)
    return ties


def wrong_searches(codes: Iterable[str], right: Search) -> Iterator[tuple[str, Search]]:
    """The same search under each misconception, in every form that instances expose."""
    for code in codes:
        for search in forms_of(code, right):
            yield code, search


def go_astray(codes: Iterable[str], right: Search) -> Iterator[bool]:
    """Whether each wrong method expands other nodes, and so shows by more than its values."""
    for _, search in wrong_searches(codes, right):
        for _ in search.steps(len(right.expanded) + 1, brief=True):
            if search.expanded != right.expanded[: len(search.expanded)]:
                break
        yield search.expanded != right.expanded


def wrong_answers(codes: Iterable[str], right: Search) -> Iterator[Wrong]:
    for code, search in wrong_searches(codes, right):
        yield code, trace_answers(search)
    yield "order-as-path", {"path": dashed((*right.expanded, goal_of(right).node))}


def trace_answers(search: Search) -> dict[str, Answer]:
    """Run a search, and answer the parts `trace`, `path` and `cost` from it."""
    trace, goal = trace_of(search, LONGEST), search.solution
    path, cost = (dashed(goal.path), show(goal.g)) if goal else ("", "")
    return {"trace": trace, "path": path, "cost": cost}


def trace_part(search: Search, weight: int) -> Part:
    name, problem = value_name(search), search.problem
    ending = "The last row takes the goal and needs no frontier"
    after = "expanding it"
    if search.algorithm in CAPPED:
        after += " and after any pruning"
    if search.algorithm == "beam":
        ending = "End with a row that takes the goal, or with one whose frontier is “empty”"
    prompt = (
        f"Write one row for each step: the path taken, then the whole frontier after {after}, "
        f"each path with its {name}. The first row takes {problem.start}. {ending}."
    )
    field = TraceField(problem.nodes, problem.start, name)
    return Part("trace", prompt, field, TraceCheck(search.algorithm, search.rules), weight)


def result_parts(search: Search, path_weight: int, cost_weight: int) -> tuple[Part, Part]:
    problem, goal = search.problem, goal_of(search)
    return (
        Part(
            "path",
            "Which path does the search return?",
            SequenceField("path", problem.nodes),
            PathCheck(f"The search returns the goal entry that it takes, {dashed(goal.path)}."),
            path_weight,
            TraceResult(("trace",), "path"),
        ),
        Part(
            "cost",
            "What does that path cost?",
            NumberField(),
            NumberCheck(f"{dashed(goal.path)} costs {path_cost(problem, goal.path)}."),
            cost_weight,
            TraceResult(("trace",), "cost"),
        ),
    )


def replay(search: Search) -> Replay:
    """Run a search that keeps a frontier, with one frame for each step."""
    frames, before = [], search.frontier
    for step in search.steps():
        after = [] if search.solution else search.frontier
        frames.append(
            Frame(
                " ".join(_sentences(search, step, before, after)),
                (dashed(step.taken.path), "" if search.solution else written_frontier(after)),
                path=step.taken.path,
                open=tuple(dict.fromkeys(entry.node for entry in after)),
                done=tuple(dict.fromkeys(search.expanded)),
                flagged=tuple(entry.node for entry in step.cut),
            )
        )
        before = after
    return Replay(
        ("Take", f"Frontier afterwards, with {value_name(search)}"),
        tuple(frames),
        (("path", "taken"), ("open", "on the frontier"), ("done", "expanded"))
        + ((("flagged", "pruned"),) if search.algorithm in CAPPED else ()),
    )


def _sentences(
    search: Search, step: Step, before: list[Entry], after: list[Entry]
) -> Iterator[str]:
    taken, name = step.taken, value_name(search)
    path = dashed(taken.path)
    rivals = [dashed(e.path) for e in before if e.rank == taken.rank and e.path != taken.path]
    if len(taken.path) == 1:
        yield f"Start with {path}."
    elif search.solution and search.generated_goal:
        yield f"{path} was found to be a goal when it was made, so the search ends."
        return
    elif rivals:
        yield f"{path} ties with {listed(rivals)} at {name} = {show(taken.value)}, and goes first."
    elif search.algorithm == "dfs":
        yield f"{path} has the greatest depth, {show(taken.value)}."
    elif any(entry.value < taken.value for entry in before):
        yield f"{path} is the best that is left of this level."
    else:
        yield f"{path} has the least {name}, {show(taken.value)}."
    if search.solution:
        yield "It is a goal, so the search ends."
        return

    if step.added:
        yield f"Add {listed(with_working(search, e, dashed(e.path)) for e in step.added)}."
    elif not step.dropped:
        yield f"{taken.node} has no children."
    for child in step.added:
        if search.rules.repeats == "reopen" and child.node in search.expanded:
            yield f"{child.node} has been expanded, but this path is cheaper, so it is reopened."
    for child in step.dropped:
        yield f"Drop {dashed(child.path)}: {_why_dropped(search, child)}."
    for entry in before:
        if entry != taken and entry not in after and entry not in step.cut:
            reason = "has a cheaper path now" if search.rules.repeats == "reopen" else "is expanded"
            yield f"{dashed(entry.path)} goes, because {entry.node} {reason}."
    if step.cut:
        pruned = listed(dashed(entry.path) for entry in step.cut)
        yield f"Only the best {search.rules.width} stay, so prune {pruned}."
    if not after:
        yield "The frontier is empty, so the search fails."


def with_working(search: Search, child: Entry, called: str) -> str:
    name, value = value_name(search), show(child.value)
    if name == "f":
        value = f"{show(child.g)} + {show(child.value - child.g)} = {value}"
    return f"{called} ({name} = {value})"


def _why_dropped(search: Search, child: Entry) -> str:
    return {
        "path": f"it visits {child.node} twice",
        "closed": f"{child.node} has been expanded",
        "reached": f"{child.node} has been on the frontier before",
        "reopen": f"at g = {show(child.g)} it is no cheaper than an earlier path to {child.node}",
    }[search.rules.repeats]
