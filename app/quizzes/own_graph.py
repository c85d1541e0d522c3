"""A kind's question about an instructor's edge list, or the reason why there can be none."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from app.layout.limits import MAX_TEXT
from app.quizzes.own_drawing import check_figure, drawn
from app.refusal import Refusal
from generators.catalog import generate
from generators.graphs.numbering import Graph
from generators.workings.posing import check_graph, check_search
from generators.workings.trace_tasks import by_depth
from grader.fields import TRACE_ROWS, Answer
from grader.figures import GraphFigure
from grader.marking import mark
from grader.question import Question
from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.values import InputError
from grader.solver.problem import Problem
from grader.solver.rules import Algorithm, Profile

KINDS: dict[str, Algorithm] = {
    "astar-trace": "astar",
    "ucs-trace": "ucs",
    "bfs-trace": "bfs",
    "dfs-trace": "dfs",
}
SEED = "own-graph"  # no link to a practice question can name it


def tidy(text: str) -> str:
    """The same text, whichever browser or editor it has been through."""
    return "\n".join(text.replace("\0", "").splitlines()).rstrip()


def own_question(kind: str, text: str, profile: Profile) -> Question:
    """Raises a Refusal that names the cause, if the question would be ill-posed or unmarkable."""
    try:
        return _question(kind, text, profile.name, tuple(sorted(profile.overrides.items())))
    except InputError as error:
        message = str(error)
        raise Refusal(f"{message[0].upper()}{message[1:]}.") from error


def own_graph(text: str) -> Graph:
    if len(text) > MAX_TEXT:
        raise InputError(f"an edge list may have up to {MAX_TEXT:,} characters")
    problem = read_edge_list(text)
    check_graph(problem)
    return drawn(_alphabetical(problem))


def _alphabetical(problem: Problem) -> Problem:
    """The solver adds children as they are listed, and a question says that this is by name."""
    edges = [
        (a, b, cost) if problem.directed or a.casefold() < b.casefold() else (b, a, cost)
        for a, b, cost in problem.edges
    ]
    edges.sort(key=lambda edge: (edge[0].casefold(), edge[1].casefold()))
    return replace(problem, edges=tuple(edges))


@lru_cache(maxsize=128)  # every student gets the same
def _question(kind: str, text: str, name: str, overrides: tuple[tuple[str, Any], ...]) -> Question:
    graph, algorithm, profile = own_graph(text), KINDS[kind], Profile(name, dict(overrides))
    is_by_depth = algorithm in ("bfs", "dfs")
    rules = by_depth(profile, algorithm) if is_by_depth else profile.rules(algorithm)
    check_search(graph.problem, algorithm, rules, TRACE_ROWS)
    question = generate(kind, SEED, profile=profile, graph=graph)
    check_figure(next(block for block in question.statement if isinstance(block, GraphFigure)))
    for dash in ("-", ""):  # a sheet says that dashes are optional
        if mark(question, _spelled(question.key, dash), diagnose=False).score != 1:
            raise InputError("with these node names a right answer would be misread; rename them")
    return question


def _spelled(key: dict[str, Answer], dash: str) -> dict[str, Answer]:
    def respelled(answer: Any) -> Any:
        if isinstance(answer, list):
            return [{cell: respelled(text) for cell, text in row.items()} for row in answer]
        return answer.replace("-", dash)

    return {part: respelled(answer) for part, answer in key.items()}
