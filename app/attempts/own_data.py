"""What is kept about a person: giving it to them, and deleting it."""

import json
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.attempts.outlines import Outline
from app.models import Attempt, Course, Draft, Member, Task, User
from grader.numbers import rounded

DELETED_AT_ONCE = 20
_PRACTICE = Attempt.mode.in_(("practice", "preview"))


def delete_practice(db: Session, user: User) -> None:
    """A few attempts at a time, so that a long history holds up nobody's save."""
    ids = db.scalars(select(Attempt.id).filter_by(user_id=user.id).where(_PRACTICE)).all()
    for start in range(0, len(ids), DELETED_AT_ONCE):
        db.execute(delete(Attempt).where(Attempt.id.in_(ids[start : start + DELETED_AT_ONCE])))
        db.commit()


def as_json(db: Session, user: User, attempts: list[Outline]) -> str:
    details = ("role", "name", "email", "student_id", "login", "section", "dropped")
    places = db.execute(select(Course.title, Member).join(Member).where(Member.user_id == user.id))
    courses = [
        {"course": title} | {d: getattr(place, d) for d in details} for title, place in places
    ]
    whole: dict[str, Any] = {
        "username": user.username,
        "created_at": user.created_at,
        "courses": courses,
    }
    stored = select(Task.attempt_id, Task.number, Draft.work).join_from(Attempt, Task).join(Draft)
    rows = db.execute(stored.where(Attempt.user_id == user.id))
    work = {(attempt_id, number): text for attempt_id, number, text in rows}
    whole["attempts"] = [_attempt(attempt, work) for attempt in attempts]
    # One fact a line. With `indent`, Python would not use its encoder in C, and take twice as long.
    return json.dumps(whole, default=str, ensure_ascii=False, separators=(",\n", ": "))


def _attempt(attempt: Outline, work: dict[tuple[str, int], str]) -> dict[str, Any]:
    tasks = [
        {
            "title": task.title,
            "level": task.level,
            "answers": json.loads(work.get((attempt.id, task.number), "{}")).get("answers", {}),
            "seconds": seconds,
            "points": task.score and rounded(task.score.earned),
            "out_of": rounded(task.points),
            "comment": task.comment,
            "misconceptions": task.misconceptions,
        }
        for task, seconds in zip(attempt.tasks, attempt.seconds, strict=True)
    ]
    facts = ("title", "mode", "started_at", "finished_at")
    return {name: getattr(attempt, name) for name in facts} | {"tasks": tasks}
