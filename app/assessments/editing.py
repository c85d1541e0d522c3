"""Creating an assessment, and changing it."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.assessments.extra_time import lock, move_deadlines
from app.assessments.variants import profile_of, withdraw
from app.courses.names import unused_name
from app.courses.record import record
from app.courses.rules import in_words
from app.courses.times import show_time
from app.models import Assessment, Attempt, Course, Sheet
from app.quizzes import Quiz, read_quiz, write_quiz
from app.refusal import Refusal
from grader.solver.rules import Profile

SETTINGS = {
    "title": "title",
    "mode": "type",
    "opens_at": "opens",
    "closes_at": "closes",
    "minutes": "time limit",
    "attempts": "attempts",
    "counts": "attempt that counts",
    "release_scores": "scores released",
    "release_solutions": "solutions released",
}
RELEASE_SETTINGS = ("release_scores", "release_solutions")
_TIMES = {"opens_at", "closes_at", "minutes"}


def assessments_of(db: Session, course: Course) -> list[Assessment]:
    return list(db.scalars(select(Assessment).filter_by(course_id=course.id).order_by("id")))


def find_assessment(db: Session, course: Course, name: str) -> Assessment:
    known = {each.name: each for each in assessments_of(db, course)}
    if name.casefold() not in known:
        listed = f"It has {', '.join(known)}." if known else "It has none yet."
        raise Refusal(f"{course.name} has no assessment called {name}. {listed}")
    return known[name.casefold()]


def create(
    db: Session, course: Course, quiz: Quiz, author: str, settings: Mapping[str, Any]
) -> Assessment:
    """A draft. Unless the settings say otherwise, a quiz shows its results at once."""
    quiz.check(profile_of(course))
    taken = {each.name for each in assessments_of(db, course)}
    release = "hand-in" if settings.get("mode") == "quiz" else "closed"
    assessment = Assessment(
        course_id=course.id,
        name=unused_name(quiz.title, taken, "assessment"),
        title=quiz.title,
        quiz=write_quiz(quiz),
        profile=course.profile,
        overrides=course.overrides,
        seed=secrets.token_hex(32),
        **dict.fromkeys(RELEASE_SETTINGS, release) | dict(settings),
    )
    _check_window(db, assessment)
    db.add(assessment)
    record(db, course.id, author, f"Created {quiz.title}.")
    db.commit()
    return assessment


def has_started(db: Session, assessment: Assessment) -> bool:
    started = select(Attempt.id).where(Attempt.started_at.is_not(None))
    return db.scalar(started.filter_by(assessment_id=assessment.id).limit(1)) is not None


def has_sheets(db: Session, assessment: Assessment) -> bool:
    return db.scalar(select(Sheet.id).filter_by(assessment_id=assessment.id).limit(1)) is not None


def is_fixed(db: Session, assessment: Assessment) -> bool:
    """Whether its tasks and rules can no longer change."""
    return has_started(db, assessment) or has_sheets(db, assessment)


def set_tasks(db: Session, assessment: Assessment, quiz: Quiz, author: str) -> None:
    quiz.check(profile_of(assessment))
    _lock_unless_started(db, assessment, "its tasks cannot change")
    _refuse_if_printed(db, assessment)
    text = write_quiz(replace(quiz, title=assessment.title))
    if text != assessment.quiz:
        assessment.quiz, assessment.rulings = text, {}
        _withdraw_variants(db, assessment)
        record(db, assessment.course_id, author, f"{assessment.title}: changed the tasks.")
    db.commit()


def change_course(db: Session, course: Course, settings: Mapping[str, Any], author: str) -> None:
    """New rules go to each assessment that is neither started nor printed."""
    rules = {key: settings.get(key, getattr(course, key)) for key in ("profile", "overrides")}
    _check_own_graphs(db, course, Profile(*rules.values()))
    changed = {key: value for key, value in settings.items() if getattr(course, key) != value}
    for key, value in changed.items():
        setattr(course, key, value)
        if key not in rules:
            record(db, course.id, author, f"Set the {key.replace('_', ' ')}: {value}.")
    if changed.keys() & rules.keys():
        record(db, course.id, author, f"Set the search rules: {in_words(*rules.values())}.")
    db.flush()
    for assessment in assessments_of(db, course):
        differs = (assessment.profile, assessment.overrides) != (course.profile, course.overrides)
        if differs and not is_fixed(db, assessment):
            assessment.profile, assessment.overrides = course.profile, course.overrides
            _withdraw_variants(db, assessment)
    db.commit()


def _check_own_graphs(db: Session, course: Course, profile: Profile) -> None:
    for assessment in assessments_of(db, course):
        try:
            if profile != profile_of(assessment) and not is_fixed(db, assessment):
                read_quiz(assessment.quiz).check(profile)
        except Refusal as refusal:
            advice = "Change or remove that task first."
            raise Refusal(
                f"These rules do not suit {assessment.title}. {refusal} {advice}"
            ) from refusal


def _withdraw_variants(db: Session, assessment: Assessment) -> None:
    assessment.seed = secrets.token_hex(32)
    withdraw(db, assessment)


def change(db: Session, assessment: Assessment, settings: Mapping[str, Any], author: str) -> str:
    """New times apply to those who are sitting it. It says if they reopened any attempts."""
    lock(db, assessment)
    if assessment.mode == "quiz" and settings.get("mode", "quiz") != "quiz":
        # An exam must not inherit a quiz's habit of showing its solutions at once.
        settings = {
            key: "closed" for key in RELEASE_SETTINGS if getattr(assessment, key) == "hand-in"
        } | dict(settings)
    changed = {key: value for key, value in settings.items() if getattr(assessment, key) != value}
    for key, value in changed.items():
        setattr(assessment, key, value)
    _check_window(db, assessment)
    attempts = update(Attempt).filter_by(assessment_id=assessment.id)
    if "title" in changed:
        assessment.quiz = write_quiz(replace(read_quiz(assessment.quiz), title=assessment.title))
        db.execute(attempts.values(title=assessment.title))
    if changed.get("mode") in ("exam", "quiz"):
        db.execute(attempts.where(Attempt.mode != "paper").values(mode=assessment.mode))
    reopened = move_deadlines(db, assessment) if changed.keys() & _TIMES else ""
    if changed:
        zone = db.get_one(Course, assessment.course_id).zone
        shown = {
            k: show_time(v, zone) if v and k.endswith("_at") else v for k, v in changed.items()
        }
        text = "; ".join(f"{SETTINGS[key]}: {value or 'none'}" for key, value in shown.items())
        record(
            db, assessment.course_id, author, f"{assessment.title}: set {text}. {reopened}".strip()
        )
    db.commit()
    return reopened


def _check_window(db: Session, assessment: Assessment) -> None:
    if assessment.opens_at and assessment.closes_at and assessment.closes_at <= assessment.opens_at:
        db.rollback()
        raise Refusal("It must close after it opens.")


def set_published(db: Session, assessment: Assessment, published: bool, author: str) -> None:
    if not published:
        _lock_unless_started(db, assessment, "it cannot be withdrawn. Close it instead")
    assessment.published = published
    verb = "Published" if published else "Withdrew"
    record(db, assessment.course_id, author, f"{verb} {assessment.title}.")
    db.commit()


def remove(db: Session, assessment: Assessment, author: str) -> None:
    _lock_unless_started(db, assessment, "it cannot be deleted")
    _refuse_if_printed(db, assessment)
    record(db, assessment.course_id, author, f"Deleted {assessment.title}.")
    withdraw(db, assessment)
    db.delete(assessment)
    db.commit()


def _lock_unless_started(db: Session, assessment: Assessment, consequence: str) -> None:
    lock(db, assessment)
    if has_started(db, assessment):
        db.rollback()
        raise Refusal(f"A student has started this assessment, so {consequence}.")


def _refuse_if_printed(db: Session, assessment: Assessment) -> None:
    if has_sheets(db, assessment):
        db.rollback()
        raise Refusal("Sheets have been printed. Discard them first, on the Print page.")
