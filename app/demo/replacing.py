"""Telling the demo's own data from everything else, and removing it.

The demo's accounts are all created at the instant of the first line in its course's record.
Nobody can change either time, whereas a real person can take a demo-like name or a demo place.
"""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.models import Change, Course, Member, User, now
from app.refusal import Refusal

NAME = "demo"


def check_name_is_free(db: Session) -> None:
    if db.scalar(select(Course.id).filter_by(name=NAME, is_demo=False)):
        raise Refusal(
            f"A real course is called {NAME}, and is left as it is. "
            "Set FRONTIER_DATA to another folder to build the demo there."
        )


def found(db: Session, course: Course) -> datetime:
    """Begin the course's record, and return the time that its own accounts must carry."""
    moment, text = now(), "Built this course of invented people."
    db.add(Change(course_id=course.id, made_at=moment, author="frontier demo", text=text))
    return moment


def remove_demo(db: Session) -> None:
    """An account that has since entered another course, or become an instructor's, stays."""
    is_demo = (Course.name == NAME) & Course.is_demo
    founded = db.scalar(select(Change.made_at).join(Course).where(is_demo).order_by(Change.id))
    db.execute(delete(Course).where(is_demo))
    has_a_place = select(Member.id).where(Member.user_id == User.id).exists()
    db.execute(delete(User).where(User.created_at == founded, ~User.is_instructor, ~has_a_place))
