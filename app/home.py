"""The home page."""

from flask import Blueprint, render_template

from app.access import allow
from app.accounts.views import reserve_guest_key
from app.attempts.outlines import unfinished
from app.courses.catalog import courses_of
from app.quizzes import built_in_quizzes
from app.web import db, visitor

pages = Blueprint("home", __name__)

UNFINISHED_SHOWN = 3


@pages.get("/")
@allow("anyone")
def index() -> str:
    user = visitor()
    if user is None:
        reserve_guest_key()
    return render_template(
        "home.html",
        quizzes=built_in_quizzes(),
        unfinished=unfinished(db(), user.id, UNFINISHED_SHOWN) if user else [],
        courses=courses_of(db(), user.id) if user else [],
    )
