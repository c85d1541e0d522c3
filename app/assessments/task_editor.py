"""The rows of the page on which an assessment's tasks are chosen. It needs no JavaScript."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from app.quizzes import Quiz, QuizTask
from app.quizzes.quiz_file import MAX_TASKS, read_tasks
from app.refusal import Refusal
from generators.catalog import find_kind, kind_names
from grader.numbers import rounded

Row = Mapping[str, str | bool]
FIELDS = ("kind", "level", "points")
FIRST_ROW = {"kind": "astar-trace", "level": "", "points": "10"}


def kinds_by_topic() -> dict[str, dict[str, str]]:
    topics: dict[str, dict[str, str]] = {}
    for name in kind_names():
        topics.setdefault(find_kind(name).topic, {})[name] = find_kind(name).title
    return topics


def rows_of(quiz: Quiz) -> list[Row]:
    return [
        {"kind": task.kind, "level": task.level or "", "points": rounded(task.points, 3)}
        | {"shared_graph": task.shared_graph}
        | ({"graph": task.graph} if task.graph else {})
        for task in quiz.tasks
    ]


def posted_rows(sent: MultiDict[str, str]) -> list[Row]:
    """As they were typed, after the change that the pressed button asks for."""
    columns = (sent.getlist(name) for name in ("kind", "level_of", "points"))
    sharing = sent.getlist("shared_graph", type=int)
    rows: list[Row] = [
        {**dict(zip(FIELDS, row, strict=True)), "shared_graph": index in sharing}
        | ({"graph": graph} if (graph := sent.get(f"graph-{index}")) else {})
        for index, row in enumerate(zip(*columns, strict=False))
    ]
    if "add" in sent:
        rows.append({"kind": sent.get("added", ""), "level": "", "points": "5"})
    if 0 <= (index := sent.get("remove", -1, type=int)) < len(rows):
        del rows[index]
    if 0 < (index := sent.get("up", 0, type=int)) < len(rows):
        rows.insert(index - 1, rows.pop(index))
    return rows


def tasks_of(rows: list[Row]) -> tuple[QuizTask, ...]:
    if not 0 < len(rows) <= MAX_TASKS:
        raise Refusal(f"An assessment has from 1 to {MAX_TASKS} tasks.")
    return read_tasks(rows)
