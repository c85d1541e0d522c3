"""A practice quiz as a PDF."""

import secrets
from io import BytesIO

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from app.access import allow, refuse_during_an_exam
from app.attempts.own import own_practice
from app.attempts.starting import at_chosen_level
from app.courses.names import short_name
from app.guards import count_new_tasks
from app.models import Task
from app.practice.rules import rules_in_use
from app.printing.order import Copy, Cover, Fresh, Options, Stored
from app.quizzes import built_in_quizzes
from app.web import db, visitor

pages = Blueprint("practice_sheets", __name__)


@pages.post("/quizzes/<name>/print")
@allow("anyone")
def fresh(name: str) -> ResponseReturnValue:
    refuse_during_an_exam()
    quiz = at_chosen_level(built_in_quizzes().get(name) or abort(404))
    return _pdf(quiz.title, len(quiz.tasks), Fresh(quiz, secrets.token_hex(16), rules_in_use()))


@pages.post("/attempts/<attempt_id>/print")
@allow("visitor")
def of_attempt(attempt_id: str) -> ResponseReturnValue:
    attempt = own_practice(attempt_id)
    tasks = (
        select(Task.question, Task.points).filter_by(attempt_id=attempt_id).order_by(Task.number)
    )
    return _pdf(
        attempt.title,
        len(attempt.tasks),
        Stored(tuple((text, points) for text, points in db().execute(tasks))),
    )


def _pdf(title: str, tasks: int, questions: Fresh | Stored) -> ResponseReturnValue:
    from app.printing.pdf import practice_pdf  # most servers never need Typst in memory

    count_new_tasks(visitor(), tasks)
    options = Options(
        "letter" if request.form.get("paper") == "letter" else "a4", "large" in request.form
    )
    pdf = practice_pdf(Cover(title), Copy(questions, ""), options, "solutions" in request.form)
    return send_file(BytesIO(pdf), "application/pdf", True, f"{short_name(title) or 'quiz'}.pdf")
