"""What is kept about a person: giving it to them, and deleting it."""

import json
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.attempts.outlines import Outline
from app.models import Attempt, Course, Draft, Member, Task, User
from grader.numbers import rounded

_PRACTICE = Attempt.mode.in_(("practice", "preview"))


def delete_practice(db: Session, user: User) -> None:
    """One at a time, so that a long history holds up nobody's save."""
    for attempt_id in db.scalars(
        select(Attempt.id).filter_by(user_id=user.id).where(_PRACTICE)
    ).all():
        db.execute(delete(Attempt).filter_by(id=attempt_id))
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
    whole["attempts"] = [_attempt(db, attempt) for attempt in attempts]
    return json.dumps(whole, default=str, ensure_ascii=False, indent=1)


def _attempt(db: Session, attempt: Outline) -> dict[str, Any]:
    stored = (
        select(Draft.work).join(Task).where(Task.attempt_id == attempt.id).order_by(Task.number)
    )
    tasks = [
        {
            "title": task.title,
            "level": task.level,
            "answers": json.loads(work).get("answers", {}),
            "seconds": task.seconds,
            "points": task.score and rounded(task.score.earned),
            "out_of": rounded(task.points),
            "comment": task.comment,
            "misconceptions": task.misconceptions,
        }
        for task, work in zip(attempt.tasks, db.scalars(stored), strict=False)
    ]
    facts = ("title", "mode", "started_at", "finished_at")
    return {name: getattr(attempt, name) for name in facts} | {"tasks": tasks}
