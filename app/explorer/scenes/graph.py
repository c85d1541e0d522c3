"""One or two searches of a graph, and a verdict on its heuristic."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random

from app.explorer.classics import CLASSICS
from app.explorer.edge_lists import pieces, write_edge_list
from app.explorer.limits import Bounded, Opening
from app.explorer.narration import replay
from app.explorer.scene import Lane, Scene, Settings, counted
from app.layout.graphs import draw_edge_list
from generators.facts.algorithms import NAMES
from generators.graphs.numbering import consistent, graphs
from generators.graphs.shapes import Plan
from generators.sampling import first_good
from generators.wording import arrowed, search_rules
from generators.workings.tracing import go_astray
from grader.content import Table
from grader.figures import GraphFigure
from grader.numbers import Extended, show
from grader.solver.heuristics import overestimates, true_costs, violations
from grader.solver.jobs.options import read_rules
from grader.solver.jobs.values import some
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Profile, Rules
from grader.solver.search import Search

PLAN = Plan(inner=8, edges=16, columns=(3,))
_PARAMETERS = {"weighted-astar": "weight", "beam": "width", "idastar": "delta"}


def example(settings: Settings) -> str:
    return write_edge_list(_example(settings["example"], settings["seed"]))


@lru_cache(maxsize=64)
def _example(name: str, seed: int) -> Problem:
    """A generated graph is one on which A*, greedy and uniform-cost search all differ."""

    def wishes(problem: Problem) -> Iterator[bool]:
        search = Search(problem, "astar", Profile().rules("astar")).run()
        yield len(search.expanded) >= 5
        yield from go_astray(("ignores-g", "ignores-h"), search)

    drawn = (graph.problem for graph in graphs(Random(seed), PLAN, consistent))
    return CLASSICS.get(name) or first_good(drawn, wishes)


def scene(text: str, settings: Settings) -> Scene:
    problem, figure = draw_edge_list(text, _example(settings["example"], settings["seed"]))
    true = true_costs(problem)
    lanes = (
        _lane(problem, figure, algorithm, _rules(algorithm, settings[rules]), true[problem.start])
        for algorithm, rules in ((settings["first"], "a"), (settings["second"], "b"))
        if algorithm
    )
    estimates = Table(
        ("Node", *true),
        (
            ("h", *(show(problem.h.get(node, 0)) for node in true)),
            ("h*", *map(show, true.values())),
        ),
    )
    return Scene(tuple(lanes), tuple(_verdicts(problem, true)), (estimates,), list(pieces(problem)))


def _rules(algorithm: Algorithm, typed: Settings) -> Rules:
    chosen = ((rule, str(value)) for rule, value in typed.items() if rule != "profile")
    overrides = read_rules(pair for pair in chosen if pair[1])
    return Profile(typed["profile"], overrides).rules(algorithm)


def _lane(
    problem: Problem, figure: GraphFigure, algorithm: Algorithm, rules: Rules, least: Extended
) -> Lane:
    title = NAMES[algorithm]
    if (rule := _PARAMETERS.get(algorithm)) and (value := getattr(rules, rule)):
        title += f", {rule} {show(value)}"
    opening = Opening(problem, algorithm, rules)
    steps = replay(opening)
    if opening.gave_up:
        *frames, last = steps.frames
        text = f"{last.text} The replay ends here, at {opening.limit_reached()}."
        steps = replace(steps, frames=(*frames, replace(last, text=text)))
    outcome = _outcome(Bounded(problem, algorithm, rules).run(), least)
    # Here children come in the order of the list, which in a question is alphabetical.
    wording = (s.replace("in alphabetical order", "as listed") for s in search_rules(rules))
    return Lane(title, outcome, figure, steps, tuple(wording))


def _outcome(search: Bounded, least: Extended) -> str:
    if search.gave_up:
        return search.why_stopped()
    work = counted(len(search.expanded), "expansion")
    if search.passes:
        work += f", with bounds {some(show(each.bound) for each in search.passes)}"
    if goal := search.solution:
        quality = "the cheapest" if goal.g == least else f"but the cheapest is {show(least)}"
        return f"{arrowed(goal.path)} costs {show(goal.g)}, {quality}. {work}."
    if isinstance(least, float):
        return f"No path leads to a goal. {work}."
    return f"It finds no path, though one costs {show(least)}. {work}."


def _verdicts(problem: Problem, true: dict[str, Extended]) -> Iterator[tuple[bool, str]]:
    h = problem.h
    if not h:
        yield True, "No h is given, and h = 0 is admissible and consistent"
        return
    too_high = [
        f"h({n}) = {show(h[n])} > h*({n}) = {show(true[n])}" for n in overestimates(h, true)
    ]
    broken = [f"h({goal}) = {show(h[goal])} at a goal" for goal in problem.goals if h.get(goal)]
    broken += [
        f"{a} → {b} has {show(h[a])} > {show(problem.successors[a][b])} + {show(h[b])}"
        for a, b in violations(problem, h)
    ]
    for word, faults in (("admissible", too_high), ("consistent", broken)):
        yield not faults, f"h is not {word}: {some(faults, 4)}" if faults else f"h is {word}"
