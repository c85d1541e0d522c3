"""The home page."""

from flask import Blueprint, render_template

from app.access import allow, own_exam
from app.accounts.browsers import expect_a_start
from app.attempts.outlines import unfinished
from app.courses.catalog import courses_of
from app.practice.mastery import progress_of
from app.practice.syllabus import kinds
from app.quizzes import built_in_quizzes
from app.web import db, visitor

pages = Blueprint("home", __name__)

FIRST_QUIZ = "informed-search"
UNFINISHED_SHOWN = 3


@pages.get("/")
@allow("anyone")
def index() -> str:
    user, exam = visitor(), own_exam()
    expect_a_start()
    return render_template(
        "home.html",
        quizzes=sorted(built_in_quizzes().items(), key=lambda pair: pair[0] != FIRST_QUIZ),
        progress=progress_of(db(), None if exam else user),
        exam=exam,
        in_exam=bool(exam),
        kinds=kinds(),
        unfinished=unfinished(db(), user.id, UNFINISHED_SHOWN) if user and not exam else [],
        courses=courses_of(db(), user.id) if user else [],
    )
