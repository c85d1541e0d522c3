"""A job: a problem, with the algorithm and the rules to solve it by."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from grader.solver.game_tree import GameTree
from grader.solver.games import GameAlgorithm
from grader.solver.jobs.documents import read_documents
from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.json_games import read_boards, read_tree
from grader.solver.jobs.json_problem import read_object, read_problem
from grader.solver.jobs.options import GraphMethod, Method, read_method, read_profile, read_rules
from grader.solver.jobs.values import InputError, at, cited
from grader.solver.problem import Problem
from grader.solver.puzzles import Puzzle
from grader.solver.rules import DEEPENING, DEEPENING_REPEATS, Algorithm, Profile, Rules


@dataclass(frozen=True)
class _Named:
    id: str | int | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Job(_Named):
    problem: Problem
    algorithm: GraphMethod
    rules: Rules


@dataclass(frozen=True)
class PuzzleJob(_Named):
    problem: Puzzle
    algorithm: Algorithm
    rules: Rules


@dataclass(frozen=True)
class GameJob(_Named):
    problem: GameTree
    algorithm: GameAlgorithm
    prune_on_equal: bool


AnyJob = Job | PuzzleJob | GameJob


@dataclass(frozen=True)
class Overrides:
    """What is asked for outside the file. It wins over what a job says."""

    algorithm: Method | None = None
    profile: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)


class Batch(NamedTuple):
    jobs: list[AnyJob]
    is_list: bool  # whether they came as one JSON list


def read_jobs(text: str, overrides: Overrides, is_json: bool = False) -> Batch:
    """One JSON job, a list of them, one a line, or (unless `is_json`) an edge list."""
    if not text.strip():
        raise InputError("it is empty")
    if not is_json and not text.lstrip().startswith(("{", "[")):
        return Batch([_job(read_edge_list(text), {}, overrides)], False)
    documents = list(read_documents(text))
    jobs: list[AnyJob] = []
    for line, document in documents:
        with at(f"line {line}" if len(documents) > 1 else ""):
            if isinstance(document, list):
                jobs += [read_job(job, overrides, f"job {n}") for n, job in enumerate(document, 1)]
            else:
                jobs.append(read_job(document, overrides))
    return Batch(jobs, len(documents) == 1 and isinstance(documents[0][1], list))


def read_job(value: object, overrides: Overrides, place: str = "") -> AnyJob:
    with at(place):
        given = read_object(value, "a job")
    with at(f"{place or 'job'} ({cited(given['id'])})" if "id" in given else place):
        # A problem by itself is a job with no wishes.
        if given.keys().isdisjoint(("problem", "edges", "tiles", "tree")):
            cause = "this question is not about one graph: it" if "kind" in given else "the job"
            raise InputError(f'{cause} has no "problem"')
        return _job(_problem(given.get("problem", given)), given, overrides)


def _problem(value: object) -> Problem | Puzzle | GameTree:
    given = read_object(value, "the problem")
    sorts = [f'"{key}"' for key in ("edges", "tiles", "tree") if key in given]
    if len(sorts) > 1:
        raise InputError(f"the problem has {' and '.join(sorts)}; give only one of them")
    if "tree" in given:
        return read_tree(given["tree"])
    return Puzzle(*read_boards(given)) if "tiles" in given else read_problem(given)


def _job(
    problem: Problem | Puzzle | GameTree, given: dict[str, Any], overrides: Overrides
) -> AnyJob:
    usual = "alpha-beta" if isinstance(problem, GameTree) else "astar"
    algorithm = overrides.algorithm or read_method(given.get("algorithm", usual))
    named = overrides.profile or read_profile(given.get("profile", "standard"))
    own_rules = read_object(given.get("rules", {}), "rules")
    with at("rules"):
        chosen = {**read_rules(own_rules.items()), **overrides.rules}
    profile, name = Profile(named, chosen), given.get("id")
    name = name if isinstance(name, str | int) else None

    if algorithm == "minimax" or algorithm == "alpha-beta":
        if not isinstance(problem, GameTree):
            raise InputError(
                f'{algorithm} needs a game tree, such as {{"tree": [[3, 12], [2, 4]]}}'
            )
        return GameJob(problem, algorithm, profile.prune_on_equal, id=name)
    if isinstance(problem, GameTree):
        raise InputError(f"a game tree is solved by minimax or alpha-beta, not by {algorithm}")
    if algorithm in DEEPENING and chosen.get("repeats", "path") not in DEEPENING_REPEATS:
        raise InputError(
            f"{algorithm} remembers only its current path, so the rule repeats must be "
            f"{' or '.join(DEEPENING_REPEATS)}, not {chosen['repeats']}"
        )
    if isinstance(problem, Puzzle):
        if algorithm == "check":
            raise InputError("check judges the h of a graph, and this is a tile puzzle")
        puzzle = replace(problem, heuristic=chosen.get("heuristic", problem.heuristic))
        return PuzzleJob(puzzle, algorithm, profile.rules(algorithm), id=name)
    if "heuristic" in chosen:
        raise InputError("the rule heuristic is for tile puzzles; a graph has its own h")
    return Job(
        problem, algorithm, Rules() if algorithm == "check" else profile.rules(algorithm), id=name
    )
