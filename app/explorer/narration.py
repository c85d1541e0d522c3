"""Any search as a replay. Those that no worked solution tells on a graph are told here."""

from collections.abc import Iterator

from generators.wording import listed
from generators.workings import tracing
from generators.workings.passes import pass_replay
from grader.checks.case import dashed
from grader.checks.traces.rows import written_frontier
from grader.content import Frame, Replay
from grader.numbers import show
from grader.solver.search import Search, Step


def replay(search: Search) -> Replay:
    if search.algorithm == "idastar":
        return pass_replay(search)
    if not search.passes and search.algorithm != "hill-climbing":
        return tracing.replay(search)
    name = tracing.value_name(search)
    return Replay(
        (*["Bound"] * bool(search.passes), "Take", f"Frontier afterwards, with {name}"),
        tuple(_frames(search)),
        (
            ("path", "taken"),
            ("open", "on the frontier"),
            ("done", "expanded"),
            ("flagged", "cut off"),
        ),
    )


def _frames(search: Search) -> Iterator[Frame]:
    passes, first = search.passes[-1:], 0  # the pass under way, and its first expansion
    for step in search.steps():
        is_over = passes != search.passes[-1:]
        after = [] if search.solution or is_over else search.frontier
        sentences = list(_sentences(search, step))
        if is_over:
            sentences.append(
                f"The pass is over. The next bound is {show(search.passes[-1].bound)}."
            )
        elif not after and not search.solution:
            sentences.append("Nothing is left to take, so the search fails.")
        frontier = "" if search.solution else written_frontier(after)
        yield Frame(
            " ".join(sentences),
            (*(show(each.bound) for each in passes), dashed(step.taken.path), frontier),
            step.taken.path,
            tuple(dict.fromkeys(entry.node for entry in after)),
            tuple(dict.fromkeys(search.expanded[first:])),
            tuple(entry.node for entry in step.cut),
        )
        if is_over:
            passes, first = search.passes[-1:], len(search.expanded)


def _sentences(search: Search, step: Step) -> Iterator[str]:
    path = dashed(step.taken.path)
    if search.solution:
        yield f"{path} reaches a goal, so the search ends."
        return
    choice = "is the deepest path" if search.passes else "is the best child that is left"
    yield f"{path} {choice}." if step.taken.path[1:] else f"Start with {path}."
    kept = [entry for entry in step.added if entry not in step.cut]
    for verb, entries in (("Add", kept), ("Cut off" if search.passes else "Forget", step.cut)):
        if entries:
            valued = (tracing.with_working(search, e, dashed(e.path)) for e in entries)
            yield f"{verb} {listed(valued)}."
    if step.dropped:
        yield f"Drop {listed(dashed(entry.path) for entry in step.dropped)} as a repeat."
    if step.added and not kept and not search.passes:
        yield f"No child has a lower h than {step.taken.node}."
