"""A job: a problem, with the algorithm and the rules to solve it by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.solver.jobs.documents import read_documents
from grader.solver.jobs.edge_list import read_edge_list
from grader.solver.jobs.json_problem import read_object, read_problem
from grader.solver.jobs.options import Method, read_method, read_profile, read_rules
from grader.solver.jobs.values import InputError, at, cited
from grader.solver.problem import Problem
from grader.solver.rules import DEEPENING, DEEPENING_REPEATS, Profile, Rules


@dataclass(frozen=True)
class Job:
    problem: Problem
    algorithm: Method
    rules: Rules
    id: str | int | None = None


@dataclass(frozen=True)
class Overrides:
    """What is asked for outside the file. It wins over what a job says."""

    algorithm: Method | None = None
    profile: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)


class Batch(NamedTuple):
    jobs: list[Job]
    is_list: bool  # whether they came as one JSON list


def read_jobs(text: str, overrides: Overrides, is_json: bool = False) -> Batch:
    """One JSON job, a list of them, one a line, or (unless `is_json`) an edge list."""
    if not text.strip():
        raise InputError("it is empty")
    if not is_json and not text.lstrip().startswith(("{", "[")):
        return Batch([_job(read_edge_list(text), {}, overrides)], False)
    documents = list(read_documents(text))
    jobs = []
    for line, document in documents:
        with at(f"line {line}" if len(documents) > 1 else ""):
            if isinstance(document, list):
                jobs += [read_job(job, overrides, f"job {n}") for n, job in enumerate(document, 1)]
            else:
                jobs.append(read_job(document, overrides))
    return Batch(jobs, len(documents) == 1 and isinstance(documents[0][1], list))


def read_job(value: object, overrides: Overrides, place: str = "") -> Job:
    with at(place):
        given = read_object(value, "a job")
    with at(f"{place or 'job'} ({cited(given['id'])})" if "id" in given else place):
        # A problem by itself is a job with no wishes.
        if given.keys().isdisjoint(("problem", "edges", "tiles", "tree")):
            cause = "this question is not about one graph: it" if "kind" in given else "the job"
            raise InputError(f'{cause} has no "problem"')
        return _job(read_problem(given.get("problem", given)), given, overrides)


def _job(problem: Problem, given: dict[str, Any], overrides: Overrides) -> Job:
    algorithm = overrides.algorithm or read_method(given.get("algorithm", "astar"))
    profile = overrides.profile or read_profile(given.get("profile", "standard"))
    own_rules = read_object(given.get("rules", {}), "rules")
    with at("rules"):
        chosen = {**read_rules(own_rules.items()), **overrides.rules}
    if algorithm in DEEPENING and chosen.get("repeats", "path") not in DEEPENING_REPEATS:
        raise InputError(
            f"{algorithm} remembers only its current path, so the rule repeats must be "
            f"{' or '.join(DEEPENING_REPEATS)}, not {chosen['repeats']}"
        )
    rules = Rules() if algorithm == "check" else Profile(profile, chosen).rules(algorithm)
    name = given.get("id")
    return Job(problem, algorithm, rules, name if isinstance(name, str | int) else None)
