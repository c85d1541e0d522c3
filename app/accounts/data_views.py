"""Downloading one's own data, and deleting one's practice."""

from io import BytesIO

from flask import Blueprint, flash, send_file, url_for
from flask.typing import ResponseReturnValue

from app.access import allow, refuse_during_an_exam
from app.accounts.guests import GUEST_LIFETIME
from app.attempts import own_data
from app.attempts.outlines import outlines
from app.attempts.own import as_released
from app.models import Attempt
from app.web import db, see, user

pages = Blueprint("own_data", __name__, url_prefix="/account")
pages.add_app_template_global(lambda: GUEST_LIFETIME.days, "guest_days")


@pages.get("/data")
@allow("visitor")
def download() -> ResponseReturnValue:
    refuse_during_an_exam()
    attempts = as_released(outlines(db(), Attempt.user_id == user().id))
    saved = BytesIO(own_data.as_json(db(), user(), attempts).encode())
    return send_file(saved, "application/json", True, "frontier-data.json")


@pages.post("/delete-practice")
@allow("visitor")
def delete_practice() -> ResponseReturnValue:
    own_data.delete_practice(db(), user())
    flash("Your practice history is deleted.")
    return see(url_for("attempts.history"))
