"""Any search as a replay. Best-first and beam searches are told as in a worked solution."""

from collections.abc import Iterator

from generators import tracing
from generators.wording import listed
from grader.checks.case import dashed
from grader.checks.trace_rows import written_frontier
from grader.content import Frame, Replay
from grader.numbers import show
from grader.solver.search import Search, Step

_CHOICE = {
    "bfs": "has the fewest edges",
    "dfs": "has the most edges",
    "hill-climbing": "is the best child that is left",
}


def replay(search: Search) -> Replay:
    if not search.passes and search.algorithm not in _CHOICE:
        return tracing.replay(search)
    is_informed = search.algorithm in ("idastar", "hill-climbing")
    name = tracing.value_name(search) if is_informed else "depth"
    return Replay(
        (*["Bound"] * bool(search.passes), "Take", f"Frontier afterwards, with {name}"),
        tuple(_frames(search, name)),
        (("path", "taken"), ("open", "on the frontier"), ("done", "expanded"))
        + ((("flagged", "cut off"),) if search.passes or is_informed else ()),
    )


def _frames(search: Search, name: str) -> Iterator[Frame]:
    passes, first = search.passes[-1:], 0  # the pass under way, and its first expansion
    for step in search.steps():
        is_over = passes != search.passes[-1:]
        after = [] if search.solution or is_over else search.frontier
        sentences = list(_sentences(search, step, name))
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


def _sentences(search: Search, step: Step, name: str) -> Iterator[str]:
    path = dashed(step.taken.path)
    if search.solution:
        yield f"{path} reaches a goal, so the search ends."
        return
    choice = _CHOICE.get(search.algorithm, _CHOICE["dfs"])
    yield f"{path} {choice}." if step.taken.path[1:] else f"Start with {path}."
    kept = [entry for entry in step.added if entry not in step.cut]
    for verb, entries in (("Add", kept), ("Cut off" if search.passes else "Forget", step.cut)):
        if entries:
            valued = (f"{dashed(entry.path)} ({name} = {show(entry.value)})" for entry in entries)
            yield f"{verb} {listed(valued)}."
    if step.dropped:
        yield f"Drop {listed(dashed(entry.path) for entry in step.dropped)} as a repeat."
    if step.added and not kept and not search.passes:
        yield f"No child has a lower h than {step.taken.node}."
