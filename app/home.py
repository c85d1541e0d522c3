"""The home page."""

from flask import Blueprint, render_template

from app.accounts.views import reserve_guest_key
from app.attempts.outlines import unfinished
from app.quizzes import built_in_quizzes
from app.web import db, visitor

pages = Blueprint("home", __name__)

UNFINISHED_SHOWN = 3


@pages.get("/")
def index() -> str:
    user = visitor()
    if user is None:
        reserve_guest_key()
    waiting = unfinished(db(), user.id, UNFINISHED_SHOWN) if user else []
    return render_template("home.html", quizzes=built_in_quizzes(), unfinished=waiting)
