from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Final

from generators.graphs.numbering import Graph, hops_to
from generators.graphs.scattering import scattered_graphs
from generators.graphs.shapes import Plan
from generators.kind import Kind
from generators.parts import Wrong, traps
from generators.sampling import first_good
from generators.wording import DEEPENING_REPEATS, listed, route
from generators.workings import orders, tracing
from generators.workings.trace_tasks import DEPTH, under
from grader.checks.case import dashed
from grader.content import Frame, Replay, Text
from grader.fields import Answer
from grader.question import Level, Part, Question
from grader.solver.problem import Path, Problem
from grader.solver.rules import Profile, Rules
from grader.solver.search import Search

PLANS = {
    "easy": Plan(inner=8, edges=14, columns=(3,)),
    "medium": Plan(inner=8, edges=15, columns=(3,), back_arcs=1),
    "hard": Plan(inner=9, edges=16, columns=(3,), directed=False),
}
GOALS = {"easy": (1,), "medium": (1, 2), "hard": (2,)}
VISITS = {"easy": (17, 18), "medium": (20, 21), "hard": (25, 26)}  # over all the passes
WEIGHTS = {1: 1, 2: 3, 3: 4}  # of each pass that is asked for, by its limit
DEEPEST = max(WEIGHTS)
LEGEND: Final = ("path", "current path"), ("done", "visited in this pass")
TARGETS = ("queue-for-stack", "children-reversed", "limit-counts-nodes")


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    backwards = profile.rules("iddfs").ties == "lifo"
    # Testing children would look one level past the limit, and the lists would not show it.
    rules = profile.rules("iddfs", goal_test="expand", ties="lifo" if backwards else "alphabetical")
    plan = under(rules, replace(PLANS[level], goals=rng.choice(GOALS[level])))
    graph = first_good(scattered_graphs(rng, plan), lambda g: _wishes(g, rules, level))
    problem = replace(graph.problem, edges=tuple((a, b, 1) for a, b, _ in graph.problem.edges))
    figure = graph.figure
    search = Search(problem, "iddfs", rules)
    replay, goal = _replay(search), tracing.goal_of(search)
    passes = _passes(search)
    key = _answers(problem, passes) | {"path": dashed(goal.path)}
    *lists, last = (_part(search, limit, passes[limit]) for limit in WEIGHTS)
    return Question(
        statement=(
            Text(f"Run iterative deepening search {route(problem)}."),
            replace(figure, edges=tuple(replace(edge, cost="") for edge in figure.edges)),
        ),
        conventions=(
            "Each pass is a depth-first search from the start, with the depth limit 0, then 1, "
            "and so on. A node at the limit is visited, but its children are not.",
            DEPTH,
            f"Visit children in {'reverse ' * backwards}alphabetical order.",
            DEEPENING_REPEATS[rules.repeats],
            "Test for the goal when a node is visited. The search ends at the first goal.",
            "List a node each time that a path arrives at it, but not on backing up to it.",
        ),
        parts=(*lists, last, orders.results_of(last, search, 2)[0]),
        key=key,
        solution=(
            replay,
            Text(
                f"The search returns {key['path']}. No shallower pass found a goal, so no path to "
                f"one has fewer edges. In all it makes {len(replay.frames)} visits."
            ),
        ),
        traps=traps(key, _wrong(problem, rules)),
        problem=problem,
        algorithm="iddfs",
        rules=rules,
    )


def _part(search: Search, limit: int, paths: list[Path]) -> Part:
    prompt = f"Which nodes are visited in the pass with limit {limit}? List them in order."
    why = f"The pass visits {listed(map(dashed, paths))}."
    return orders.order_part(f"limit_{limit}", prompt, search, why, WEIGHTS[limit], limit)


def _passes(search: Search) -> list[list[Path]]:
    """The paths that each pass visits, as far as the deepest pass that is asked for."""
    for _ in search.steps(brief=True):
        if len(search.passes) > DEEPEST + 1:
            break
    passes = [[entry.path for entry in one.expanded] for one in search.passes]
    passes[-1] += [search.solution.path] if search.solution else []
    return passes[: DEEPEST + 1]


def _answers(problem: Problem, passes: Iterable[list[Path]]) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for limit, paths in enumerate(passes):
        nodes = [path[-1] for path in paths]
        end = next((n for n, node in enumerate(nodes, 1) if node in problem.goals), None)
        answers |= {f"limit_{limit}": ", ".join(nodes[:end])} if limit else {}
    return answers


def _wrong(problem: Problem, rules: Rules) -> Iterator[Wrong]:
    """Each wrong method rearranges or thins out the paths of passes that stop at no goal."""
    endless = replace(problem, goals=())
    passes = _passes(Search(endless, "iddfs", rules))
    reverse = replace(rules, ties="alphabetical" if rules.ties == "lifo" else "lifo")
    yield "children-reversed", _answers(problem, _passes(Search(endless, "iddfs", reverse)))
    yield "queue-for-stack", _answers(problem, (sorted(paths, key=len) for paths in passes))
    yield "limit-counts-nodes", _answers(problem, [[], *passes[:-1]])
    right, thinned = _answers(problem, passes), _answers(problem, map(_first_visits, passes))
    # To leave out one node is anyone's slip.
    gaps = sum(abs(str(right[n]).count(",") - str(thinned[n]).count(",")) for n in right)
    yield "skips-visited", thinned if gaps > 1 else {}


def _first_visits(paths: list[Path]) -> list[Path]:
    kept = {paths[0][-1]: paths[0]}
    for path in paths[1:]:
        if path[:-1] in kept.values():
            kept.setdefault(path[-1], path)
    return list(kept.values())


def _wishes(graph: Graph, rules: Rules, level: Level) -> Iterator[bool]:
    problem = graph.problem
    # The pass that finds the goal is the one whose limit is the fewest steps to it.
    hops = hops_to(problem.goals, tuple((a, b) for a, b, _ in problem.arcs))
    yield hops.get(problem.start) == DEEPEST
    passes = _passes(Search(problem, "iddfs", rules))
    yield sum(map(len, passes)) in VISITS[level]
    # The last pass has to back up, and some node has to be reached in two ways.
    yield len(passes[-1]) >= DEEPEST + 3
    yield any(len({path[-1] for path in paths}) < len(paths) for paths in passes)
    # On the figure, a second click on the same node takes it back.
    yield all(a[-1] != b[-1] for paths in passes for a, b in pairwise(paths))


def _replay(search: Search) -> Replay:
    frames, limit = [], -1
    for step in search.steps():
        path, node = step.taken.path, step.taken.node
        limit += len(path) == 1
        if search.solution:
            text = f"{node} is a goal, so the search ends."
        elif step.added:
            children = (child.node for child in sorted(step.added))
            text = f"{node} is not at the limit, so try {listed(children, 'and then')}."
        elif step.cut:
            text = f"{node} is at the limit, so its children are not visited."
        else:
            text = f"{node} has no child to try."
        if len(search.passes) > limit + 1:
            text += f" The pass is over, so start again with the limit {limit + 1}."
        done = tuple(dict.fromkeys(entry.node for entry in search.passes[limit].expanded))
        frames.append(Frame(text, (str(limit), dashed(path)), path, done=done))
    return Replay(("Limit", "Visit"), tuple(frames), LEGEND)


KIND = Kind(
    "Trace iterative deepening",
    "Uninformed search",
    "lists the nodes that each pass of iterative deepening visits, then the path",
    generate,
    targets=TARGETS,
    varied_targets=("skips-visited",),
)
