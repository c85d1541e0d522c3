"""The page from which a student starts an assessment."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, assessment, member
from app.assessments import sitting
from app.assessments.standing import standings
from app.marks.gradebook import columns
from app.quizzes import read_quiz
from app.web import db, see

pages = Blueprint("sitting", __name__, url_prefix="/courses/<course>/assessments/<assessment>")


@pages.get("")
@allow("member")
def front() -> ResponseReturnValue:
    if member().role != "student":
        return see(url_for("assessments.show"))
    quiz = read_quiz(assessment().quiz)
    worth = sum(column.points for column in columns(assessment()))
    return render_template(
        "assessments/front.html", standing=standings([assessment()])[0], quiz=quiz, worth=worth
    )


@pages.post("/start")
@allow("student")
def start() -> ResponseReturnValue:
    attempt_id = sitting.start(db(), assessment(), member(), request.form.get("number", 1, int))
    return see(url_for("attempts.show", attempt_id=attempt_id))
