"""Making and using the links that make an account an instructor's."""

from flask import Blueprint, flash, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from app.access import allow
from app.accounts import invitations
from app.accounts.browsers import account_in_use, signed_up
from app.accounts.forms import SignUpForm
from app.web import db, see

pages = Blueprint("invitations", __name__, url_prefix="/invitations")


@pages.post("")
@allow("site-instructor")
def create() -> str:
    address = url_for(".accept", token=invitations.invite(db()), _external=True)
    return render_template("accounts/invited.html", address=address, days=invitations.LIFETIME.days)


@pages.route("/<token>", methods=["GET", "POST"])
@allow("anyone")
def accept(token: str) -> ResponseReturnValue:
    if not invitations.is_valid(db(), token):
        title, advice = "This link does not work", invitations.NOT_VALID
        return render_template("error.html", title=title, advice=advice, exam=None), 404
    account = account_in_use()
    form = FlaskForm() if account else SignUpForm()
    if form.validate_on_submit() and (account := account or signed_up(form)):
        invitations.accept(db(), token, account)
        flash("You are an instructor now.")
        return see(url_for("courses.new"))
    return render_template("accounts/invitation.html", form=form, account=account)
