"""The kinds of question, arranged as practice looks them up."""

from functools import cache
from typing import get_args

from app.quizzes import built_in_quizzes
from generators.catalog import find_kind, kind_names
from generators.kind import Kind, Topic


@cache
def kinds() -> dict[str, Kind]:
    """By name, in the order in which the built-in quizzes teach them."""
    longest_first = sorted(built_in_quizzes().values(), key=lambda quiz: -len(quiz.tasks))
    taught = [task.kind for quiz in longest_first for task in quiz.tasks]
    return {name: find_kind(name) for name in (*taught, *kind_names())}


@cache
def topics() -> dict[str, list[str]]:
    """The names of each topic's kinds."""
    found = {
        t: [name for name, kind in kinds().items() if kind.topic == t] for t in get_args(Topic)
    }
    return {topic: names for topic, names in found.items() if names}


@cache
def kinds_by_title() -> dict[str, str]:
    """A stored task has its kind's title in a column, and its name only inside the question."""
    return {kind.title: name for name, kind in kinds().items()}


@cache
def kinds_targeting(code: str) -> list[str]:
    return [name for name, kind in kinds().items() if code in kind.targets + kind.varied_targets]
