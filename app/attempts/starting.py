"""What a start button does: a practice attempt for the visitor, who may be new."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import get_args

from flask import request, url_for
from werkzeug import Response

from app.access import refuse_during_an_exam
from app.accounts.browsers import visitor_or_new_guest
from app.attempts import issuing
from app.models import Attempt
from app.quizzes import Quiz
from app.web import db, see
from grader.question import Level, Question
from grader.solver.rules import Profile

LEAST_POINTS = 10  # of a question on its own
_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}


def chosen_level() -> Level | None:
    return _LEVELS.get(request.form.get("level", ""))


def at_chosen_level(quiz: Quiz) -> Quiz:
    return replace(quiz, level=chosen_level() or quiz.level)


def points_alone(question: Question) -> Fraction:
    """A multiple of the parts' weights, so that no part is worth 6.15 points."""
    weights = Fraction(sum(part.weight for part in question.parts))
    return weights * ceil(LEAST_POINTS / weights)


def begin_quiz(quiz: Quiz, profile: Profile) -> Response:
    refuse_during_an_exam()
    ticket, who = request.form["ticket"], visitor_or_new_guest(len(quiz.tasks))
    return _first_task(issuing.start(db(), who, at_chosen_level(quiz), ticket, profile))


def begin_questions(
    title: str, wanted: Sequence[tuple[Callable[[], Question], Fraction | None]], profile: Profile
) -> Response:
    """The questions are made only once the visitor is allowed that many more."""
    ticket, who = repr((request.form["ticket"], title)), visitor_or_new_guest(len(wanted))
    made = [(make(), points) for make, points in wanted]
    tasks = [
        issuing.task_for(number, question, points or points_alone(question))
        for number, (question, points) in enumerate(made, 1)
    ]
    attempt = Attempt(mode="practice", title=title, tasks=tasks)
    return _first_task(issuing.store(db(), who, attempt, ticket, profile))


def _first_task(attempt_id: str) -> Response:
    return see(url_for("tasks.show", attempt_id=attempt_id, number=1))
