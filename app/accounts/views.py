"""Signing up, in and out, and changing a password."""

from flask import Blueprint, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import logout_user

from app import guards, limits
from app.access import allow
from app.accounts import users
from app.accounts.browsers import account_in_use, remember, signed_up
from app.accounts.forms import PasswordForm, SignInForm, SignUpForm
from app.models import User
from app.web import db, local, see, user, visitor

pages = Blueprint("accounts", __name__)
pages.add_app_template_global(visitor)


def _authenticated(username: str, password: str) -> User | None:
    budgets = guards.password_budgets(users.normal_username(username))
    limits.check(db(), budgets)
    account = users.authenticate(db(), username, password)
    if not account:
        limits.spend(db(), budgets)
    return account


def _onward() -> ResponseReturnValue:
    return see(local(request.args.get("next"), url_for("home.index")))


@pages.route("/sign-up", methods=["GET", "POST"])
@allow("anyone")
def sign_up() -> ResponseReturnValue:
    if account_in_use():
        return _onward()
    form = SignUpForm()
    if form.validate_on_submit() and signed_up(form):
        flash("Your account is ready.")
        return _onward()
    return render_template("accounts/sign_up.html", form=form)


@pages.route("/sign-in", methods=["GET", "POST"])
@allow("anyone")
def sign_in() -> ResponseReturnValue:
    if account_in_use():
        return _onward()
    form = SignInForm()
    if form.validate_on_submit():
        if account := _authenticated(form.username.data, form.password.data):
            if guest := visitor():
                users.absorb_guest(db(), guest, account)
                flash("The attempts that you made as a guest are now in your history.")
            remember(account)
            return _onward()
        form.password.errors.append("That username and password do not match.")
    return render_template("accounts/sign_in.html", form=form)


@pages.post("/sign-out")
@allow("anyone")
def sign_out() -> ResponseReturnValue:
    logout_user()
    session.clear()
    flash("You are signed out.")
    return see(url_for("home.index"))


@pages.route("/account", methods=["GET", "POST"])
@allow("visitor")
def account() -> ResponseReturnValue:
    if not user().username:
        return see(url_for(".sign_up"))
    form = PasswordForm()
    if form.validate_on_submit():
        if _authenticated(user().username or "", form.current.data):
            users.change_password(db(), user(), form.password.data)
            remember(user())
            flash("Your password is changed, and every other browser is signed out.")
            return see(url_for(".account"))
        form.current.errors.append("That is not your current password.")
    return render_template("accounts/account.html", form=form)
