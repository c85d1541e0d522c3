"""Copies of stored attempts, which cost far less than generating and marking as many."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Column, ColumnElement, FromClause, Integer, MetaData, String, Table, select
from sqlalchemy.orm import Session

from app.models import Base

_ATTEMPTS, _TASKS, _DRAFTS, _SUBMISSIONS, _MARKS = (
    Base.metadata.tables[name] for name in ("attempts", "tasks", "drafts", "submissions", "marks")
)
_COPIES = Table(
    "copies",
    MetaData(),
    Column("position", Integer, primary_key=True),
    Column("id", String),
    Column("original", String),
    prefixes=["TEMPORARY"],
)


def copy_attempts(db: Session, wanted: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
    """Each is an attempt's id, and what differs in its copy. A task has at most one mark."""
    originals = {row["id"]: row for row in db.execute(select(_ATTEMPTS)).mappings()}
    copies = [(old, {**originals[old], **own, "id": secrets.token_hex(12)}) for old, own in wanted]
    if not copies:
        return
    _COPIES.create(db.connection())
    db.execute(_ATTEMPTS.insert(), [new for _, new in copies])
    db.execute(_COPIES.insert(), [{"id": new["id"], "original": old} for old, new in copies])

    def copy(table: Table, rows: FromClause, **own: ColumnElement[Any]) -> None:
        values = {each.name: each for each in table.c if each.name != "id"} | own
        # Attempt by attempt, as a real class's rows lie.
        query = select(*values.values()).select_from(rows)
        in_order = query.order_by(_COPIES.c.position, _TASKS.c.number)
        db.execute(table.insert().from_select(list(values), in_order))

    # The new rows' ids. Given these as joins, SQLite chooses a plan that takes quadratic time.
    task, submission, mark = _TASKS.alias(), _SUBMISSIONS.alias(), _MARKS.alias()
    is_the_copy = (task.c.attempt_id == _COPIES.c.id) & (task.c.number == _TASKS.c.number)
    task_id = select(task.c.id).where(is_the_copy)
    submission_id = task_id.join_from(task, submission).with_only_columns(submission.c.id)
    mark_id = submission_id.join_from(submission, mark).with_only_columns(mark.c.id)

    tasks = _COPIES.join(_TASKS, _TASKS.c.attempt_id == _COPIES.c.original)
    copy(_TASKS, tasks, attempt_id=_COPIES.c.id)
    copy(_SUBMISSIONS, tasks.join(_SUBMISSIONS), task_id=task_id.scalar_subquery())
    marks = tasks.join(_SUBMISSIONS).join(_MARKS)
    copy(_MARKS, marks, submission_id=submission_id.scalar_subquery())
    ids = {"task_id": task_id.scalar_subquery(), "mark_id": mark_id.scalar_subquery()}
    copy(_DRAFTS, tasks.join(_DRAFTS), **ids)
    _COPIES.drop(db.connection())
    db.commit()
