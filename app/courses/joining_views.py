"""Entering a code: a course's, a personal one, or a reset code."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.access import allow
from app.accounts.browsers import account_in_use, remember, signed_up
from app.accounts.forms import ResetForm, SignUpForm
from app.courses import joining
from app.courses.codes import read_code
from app.courses.forms import CodeForm, JoinForm
from app.forms import Form
from app.guards import guessing_a_code
from app.models import Course, Member, User
from app.refusal import Refusal
from app.web import db, see

pages = Blueprint("joining", __name__, url_prefix="/join")


@pages.route("", methods=["GET", "POST"])
@allow("anyone")
def ask() -> ResponseReturnValue:
    form = CodeForm()
    if form.validate_on_submit():
        with form.showing_refusals(), guessing_a_code():
            joining.look_up(db(), form.code.data)
            return see(url_for(".use", code=read_code(form.code.data)))
    return render_template("joining/ask.html", form=form)


@pages.route("/<code>", methods=["GET", "POST"])
@allow("anyone")
def use(code: str) -> ResponseReturnValue:
    try:
        with guessing_a_code():
            course, place = joining.look_up(db(), code)
    except Refusal as refusal:
        flash(str(refusal), "warning")
        return see(url_for(".ask"))
    account = account_in_use()
    owner = joining.resettable_account(db(), place) if place else None
    if place and owner and account in (None, owner):
        return _reset(course, place, owner)
    if not account:
        return _sign_up(course, place)
    return _claim(course, place, account) if place else _join(course, account)


def _enter(course: Course) -> ResponseReturnValue:
    return see(url_for("courses.show", course=course.name))


def _sign_up(course: Course, place: Member | None) -> ResponseReturnValue:
    form = SignUpForm()
    if not (form.validate_on_submit() and (account := signed_up(form))):
        return render_template("joining/sign_up.html", to_join=course, place=place, form=form)
    if not place:  # their details come next
        return see(request.path)
    joining.claim(db(), place, account)
    return _enter(course)


def _join(course: Course, account: User) -> ResponseReturnValue:
    if own := joining.place_of(db(), account, course.id):
        if own.dropped:
            raise Refusal(f"You were taken off {course.title}. Ask its staff to restore you.")
        return _enter(course)
    form = JoinForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            joining.join(db(), course, account, form.typed)
            return _enter(course)
    return render_template("joining/join.html", to_join=course, form=form)


def _claim(course: Course, place: Member, account: User) -> ResponseReturnValue:
    form = Form()
    if form.validate_on_submit():
        with form.showing_refusals():
            joining.claim(db(), place, account)
            return _enter(course)
    return render_template("joining/claim.html", to_join=course, place=place, form=form)


def _reset(course: Course, place: Member, owner: User) -> ResponseReturnValue:
    form = ResetForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            joining.reset_password(db(), place, owner, form.password.data)
            remember(owner)
            flash("Your password is changed, and every other browser is signed out.")
            return _enter(course)
    return render_template("joining/reset.html", to_join=course, owner=owner, form=form)
