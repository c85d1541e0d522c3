"""Whose search rules the visitor practises under. The browser remembers a choice."""

from typing import NamedTuple

from flask import session

from app.assessments.variants import profile_of
from app.courses.catalog import courses_of
from app.courses.rules import PROFILES
from app.web import db, visitor
from grader.solver.rules import Profile


class RulesOption(NamedTuple):
    label: str
    profile: Profile


def rules_on_offer() -> dict[str, RulesOption]:
    """A student has only their courses' rules. Courses that agree make one option."""
    places = courses_of(db(), who.id) if (who := visitor()) else []
    studied = [course for course, place in places if place.role == "student"]
    courses = studied or [course for course, _ in places]
    options = {}
    for course in courses:
        alike = [other for other in courses if profile_of(other) == profile_of(course)]
        label = f"As in {' and '.join(other.title for other in alike)}"
        options[f"course:{alike[0].name}"] = RulesOption(label, profile_of(course))
    named = {name: RulesOption(label, Profile(name)) for name, label in PROFILES.items()}
    return options if studied else options | named


def chosen(options: dict[str, RulesOption]) -> str:
    return str(session["rules"]) if session.get("rules") in options else next(iter(options))


def choose(key: str) -> None:
    if key in rules_on_offer():
        session["rules"] = key


def rules_in_use() -> Profile:
    options = rules_on_offer()
    return options[chosen(options)].profile
