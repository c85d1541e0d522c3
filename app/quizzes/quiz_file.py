"""A quiz as a TOML file."""

import tomllib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Any, get_args

import tomli_w

from app.quizzes.own_graph import KINDS, tidy
from app.quizzes.quiz import Quiz, QuizTask
from app.refusal import Refusal
from generators.catalog import find_kind, kind_names
from grader.question import Level
from grader.reading import read_number
from grader.solver.jobs.values import InputError, cited, read_choice

MAX_TASKS, MAX_POINTS, MAX_TITLE, MAX_SUMMARY = 100, 1000, 120, 2000
QUIZ_KEYS = ("title", "summary", "level", "tasks", "settings")


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not a TOML file: {error}.") from error


@lru_cache(maxsize=64)
def read_quiz(text: str) -> Quiz:
    table = read_table(read_toml(text), QUIZ_KEYS)
    tasks = table.get("tasks")
    if not isinstance(tasks, list) or not 0 < len(tasks) <= MAX_TASKS:
        raise Refusal(f"A quiz needs `tasks`, a list of 1 to {MAX_TASKS} of them.")
    title, summary = str(table.get("title", "")).strip(), str(table.get("summary", "")).strip()
    if not 0 < len(title) <= MAX_TITLE or len(summary) > MAX_SUMMARY:
        raise Refusal(
            f"A quiz needs a `title` of up to {MAX_TITLE} characters, "
            f"and its `summary` may have up to {MAX_SUMMARY:,}."
        )
    level = _level(table.get("level")) or "medium"
    return Quiz(title, read_tasks(tasks), level, summary)


def read_tasks(given: Iterable[object]) -> tuple[QuizTask, ...]:
    tasks = tuple(_read_task(*pair) for pair in enumerate(given, 1))
    sharing = [(number, task) for number, task in enumerate(tasks, 1) if task.shared_graph]
    for (first, one), (number, other) in combinations(sharing, 2):
        if one.level != other.level:
            raise Refusal(f"Tasks {first} and {number} share a graph, so they need the same level.")
        if one.kind == other.kind:
            raise Refusal(f"Tasks {first} and {number} share a graph, and would be the same.")
    return tasks


def _read_task(number: int, given: object) -> QuizTask:
    try:
        table = read_table(given, ("kind", "points", "level", "shared_graph", "graph"))
        kind = read_choice(table.get("kind", ""), kind_names(), "kind")
        points, level = _points(table.get("points", "")), _level(table.get("level"))
        shares = _shares(kind, table.get("shared_graph", False))
        graph = _graph(kind, table["graph"], shares) if "graph" in table else ""
        return QuizTask(kind, points, level, shares, graph)
    except (Refusal, InputError) as error:
        raise Refusal(f"Task {number}: {error}") from error


def read_table(given: object, keys: tuple[str, ...]) -> dict[str, Any]:
    """A table by its keys' own spellings. A misspelt key would silently lose its value."""
    if not isinstance(given, dict):
        raise Refusal(f"expected a table with {', '.join(keys)}.")
    try:
        return {read_choice(key, keys, "key"): value for key, value in given.items()}
    except InputError as error:
        raise Refusal(str(error)) from error


def _level(given: object) -> Level | None:
    try:
        return read_choice(given, get_args(Level), "level") if given else None
    except InputError as error:
        raise Refusal(str(error)) from error


def _shares(kind: str, given: object) -> bool:
    if not isinstance(given, bool):
        raise Refusal(f"`shared_graph` is true or false, not {cited(str(given))}.")
    if given and not find_kind(kind).on_graph:
        able = ", ".join(name for name in kind_names() if find_kind(name).on_graph)
        raise Refusal(f"{kind} needs its own graph. These kinds can share one: {able}.")
    return given


def _graph(kind: str, given: object, shares: bool) -> str:
    """Whether it makes a question depends on the rules, so `Quiz.check` decides that."""
    if not isinstance(given, str) or not tidy(given):
        raise Refusal("`graph` is an edge list, as text.")
    if kind not in KINDS:
        raise Refusal(f"{kind} cannot be asked about your graph. These can: {', '.join(KINDS)}.")
    if shares:
        raise Refusal("it cannot have both its own `graph` and the shared one.")
    return tidy(given)


def _points(given: object) -> Fraction:
    points = read_number(str(given))
    if points is None or not 0 < points <= MAX_POINTS or points * 1000 % 1:
        raise Refusal(
            f"the points must be above 0 and at most {MAX_POINTS:,}, "
            f"with up to three decimals, not {cited(str(given))}."
        )
    return Fraction(points)


def write_quiz(quiz: Quiz, settings: Mapping[str, object] | None = None) -> str:
    tasks = [
        {"kind": task.kind, "points": _plain(task.points)}
        | ({"level": task.level} if task.level else {})
        | ({"shared_graph": True} if task.shared_graph else {})
        | ({"graph": task.graph} if task.graph else {})
        for task in quiz.tasks
    ]
    table: dict[str, object] = {
        "title": quiz.title,
        "summary": quiz.summary,
        "level": quiz.level,
        "tasks": tasks,
    }
    table |= {"settings": settings} if settings else {}
    return tomli_w.dumps(table, multiline_strings=True)


def _plain(points: Fraction) -> int | float:
    return points.numerator if points.denominator == 1 else float(points)
