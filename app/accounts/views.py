"""Signing up, in and out, and which browser belongs to whom."""

from flask import Blueprint, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, login_user, logout_user

from app import guards, limits
from app.access import allow, load_visitor
from app.accounts import users
from app.accounts.forms import PasswordForm, SignInForm, SignUpForm
from app.models import User
from app.web import db, local, see, user, visitor

pages = Blueprint("accounts", __name__)
pages.add_app_template_global(visitor)

login_manager = LoginManager()
# It ties a cookie to an address, and laptops change theirs in the middle of a quiz.
login_manager.session_protection = None
login_manager.user_loader(load_visitor)


def reserve_guest_key() -> str:
    """Settle a newcomer's key before they start, so both halves of a double click are one guest."""
    return str(session.setdefault("guest_key", users.new_login_key()))


def expect_a_start() -> None:
    """For a page with a start button."""
    if visitor() is None:
        reserve_guest_key()


def visitor_or_new_guest(tasks: int) -> User:
    """Who is about to get this many new tasks."""
    guards.count_new_tasks(visitor(), tasks)
    return visitor() or remember(users.guest_with(db(), reserve_guest_key()))


def remember(who: User) -> User:
    session.pop("guest_key", None)
    session.permanent = True
    login_user(who)
    if who.username:
        guards.become_familiar(who.username)
    return who


def account_in_use() -> User | None:
    return who if (who := visitor()) and who.username else None


def signed_up(form: SignUpForm) -> User | None:
    """The new account, signed in. If there is none, the form says why."""
    try:
        return remember(
            users.create_account(db(), form.username.data, form.password.data, visitor())
        )
    except users.UsernameTaken:
        form.username.errors.append("That username is taken. Choose another, or sign in.")
        return None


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
