"""The forms for signing up, signing in and changing a password."""

from flask_wtf import FlaskForm
from wtforms import PasswordField, StringField
from wtforms.validators import EqualTo, InputRequired, Length, ValidationError

from app.accounts.users import USERNAME_RULE, is_username
from app.forms import Form

MIN_PASSWORD, MAX_PASSWORD = 8, 200


def _one_word(_form: FlaskForm, field: StringField) -> None:
    if not is_username(field.data):
        raise ValidationError(USERNAME_RULE)


def _username(description: str = "") -> StringField:
    return StringField(
        "Username",
        [InputRequired("Enter a username."), _one_word],
        description=description,
        render_kw={"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"},
    )


def _known_password(label: str) -> PasswordField:
    required = InputRequired("Enter your password.")
    return PasswordField(label, [required], render_kw={"autocomplete": "current-password"})


def _new_password(label: str) -> PasswordField:
    length = Length(MIN_PASSWORD, MAX_PASSWORD, "Use from %(min)d to %(max)d characters.")
    return PasswordField(
        label,
        [InputRequired("Choose a password."), length],
        description=f"At least {MIN_PASSWORD} characters.",
        render_kw={"autocomplete": "new-password"},
    )


def _repeated(label: str) -> PasswordField:
    same = EqualTo("password", "The two passwords differ.")
    return PasswordField(label, [same], render_kw={"autocomplete": "new-password"})


class SignUpForm(FlaskForm):
    username = _username("A name or an email address. No mail is ever sent.")
    password = _new_password("Password")
    again = _repeated("Password again")


class SignInForm(FlaskForm):
    username = _username()
    password = _known_password("Password")


class ResetForm(Form):
    password = _new_password("New password")
    again = _repeated("New password again")


class PasswordForm(FlaskForm):
    current = _known_password("Current password")
    password = _new_password("New password")
    again = _repeated("New password again")
