"""The worked examples: real questions with the solver's solutions, and a comparison."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from random import Random
from typing import Any, NamedTuple

from app.notes.texts import Note
from app.practice.syllabus import topics
from app.quizzes import built_in_quizzes
from generators.catalog import STANDARD, generate
from generators.facts.algorithms import NAMES
from generators.graphs.numbering import Graph, consistent, graphs
from generators.graphs.shapes import Plan
from generators.sampling import first_good
from generators.wording import arrowed, route
from grader.content import Block, Frame, Replay, Text
from grader.numbers import show
from grader.solver.heuristics import costs_to
from grader.solver.rules import Algorithm, Profile
from grader.solver.search import Search

SEED = "notes"  # every issued question's seed has a slash, so none is this


class Example(NamedTuple):
    kind: str | None
    statement: tuple[Block, ...]
    conventions: tuple[str, ...]
    prompts: tuple[str, ...]
    solution: tuple[Block, ...]


def example_of(kind: str, profile: Profile) -> Example:
    return _solved(kind, profile.name, tuple(profile.overrides.items()))


@lru_cache(maxsize=256)
def _solved(kind: str, profile: str, overrides: tuple[tuple[str, Any], ...]) -> Example:
    question = generate(kind, SEED, "easy", Profile(profile, dict(overrides)))
    prompts = tuple(part.prompt for part in question.parts)
    return Example(kind, question.statement, question.conventions, prompts, question.solution)


def first_example(note: Note, profile: Profile) -> Example:
    """Of the topic's kinds that have a replay, the one that the built-in quizzes value most."""
    if note.compares:
        return comparison(tuple(each for each in NAMES if each in note.algorithms))
    names = sorted(topics()[note.topic], key=_worth, reverse=True)
    examples = (example_of(name, profile) for name in names)
    played = (e for e in examples if any(isinstance(block, Replay) for block in e.solution))
    return next(played, None) or example_of(names[0], profile)


@cache
def _worth(kind: str) -> Fraction:
    tasks = (task for quiz in built_in_quizzes().values() for task in quiz.tasks)
    return sum((task.points for task in tasks if task.kind == kind), Fraction(0))


@cache
def comparison(algorithms: tuple[Algorithm, ...]) -> Example:
    """Each algorithm on one graph, which is chosen so that they disagree."""

    def run(graph: Graph, algorithm: Algorithm) -> Search:
        return Search(graph.problem, algorithm, STANDARD.rules(algorithm)).run()

    def wishes(graph: Graph) -> Iterator[bool]:
        found = {name: run(graph, name) for name in algorithms}
        yield len({search.solution.path for search in found.values() if search.solution}) >= 4
        yield len(run(graph, "astar").expanded) + 2 <= len(run(graph, "ucs").expanded)

    graph = first_good(graphs(Random(SEED), Plan(inner=6, edges=13), consistent), wishes)
    problem = graph.problem
    cheapest = costs_to(problem.goals, problem.arcs)[problem.start]
    frames = []
    for algorithm in algorithms:
        search = run(graph, algorithm)
        goal, verdict = search.solution, "It stops without reaching the goal."
        if goal:
            other = f"A path of cost {show(cheapest)} is missed."
            verdict = other if goal.g > cheapest else "No path is cheaper."
        outcome = f"{arrowed(goal.path)}, cost {show(goal.g)}" if goal else "None"
        frames.append(
            Frame(
                f"It expands {', '.join(search.expanded)}. {verdict}",
                (NAMES[algorithm], outcome),
                path=goal.path if goal else (),
                done=tuple(dict.fromkeys(search.expanded)),
            )
        )
    rules = STANDARD.rules("weighted-astar")
    return Example(
        None,
        (
            Text(f"Each algorithm searches this graph {route(problem)}. h is consistent."),
            graph.figure,
        ),
        (
            "Ties are broken alphabetically, and the goal is tested when it is taken.",
            f"The weight is {show(rules.weight)}, and the beam's width is {rules.width}.",
        ),
        (),
        (
            Replay(
                ("Algorithm", "Path"), tuple(frames), (("path", "its path"), ("done", "expanded"))
            ),
        ),
    )
