"""What is kept about a person: giving it to them, and deleting it."""

import json
from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from app.attempts.outlines import Outline
from app.models import Attempt, Course, Draft, Member, Task, User, now
from grader.numbers import rounded

GUEST_LIFETIME = timedelta(days=90)
GUESTS_AT_ONCE = 100
_PRACTICE = Attempt.mode.in_(("practice", "preview"))


def note_visit(db: Session, guest: User) -> None:
    if not guest.seen_at or now() - guest.seen_at > timedelta(days=1):
        with suppress(OperationalError):  # a page can be read even when nothing can be stored
            guest.seen_at = now()
            db.commit()
        db.rollback()


def expire_guests(db: Session) -> None:
    # A visit is noted only once a day.
    idle = User.username.is_(None) & (User.seen_at < now() - GUEST_LIFETIME - timedelta(days=1))
    for guest_id in db.scalars(select(User.id).where(idle).limit(GUESTS_AT_ONCE)).all():
        db.execute(delete(User).where(User.id == guest_id, idle))
        db.commit()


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
