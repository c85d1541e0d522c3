"""The form and the fields that the course pages share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import IntegerField, RadioField, SelectChoice, SelectField, StringField
from wtforms.validators import DataRequired, InputRequired, Length, NumberRange, Optional

from app.refusal import Refusal
from app.web import db
from grader.numbers import rounded
from grader.reading import read_number

MAX_TEXT, MAX_COMMENT = 254, 2000


class Form(FlaskForm):
    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """A refusal goes above the fields, and what was typed stays in them."""
        try:
            yield
        except Refusal as refusal:
            db().rollback()
            self.form_errors.append(str(refusal))

    @property
    def typed(self) -> dict[str, Any]:
        return {name: value for name, value in self.data.items() if name != "csrf_token"}

    @property
    def edited(self) -> dict[str, Any]:
        """Only what differs from what the page first showed, so a stale tab undoes nothing."""
        sent = request.form
        return {n: v for n, v in self.typed.items() if sent.get(n) != sent.get(f"was-{n}")}


def _tidy(text: str | None) -> str | None:
    return " ".join((text or "").replace("\0", "").split()) or None


def text(label: str, needed: bool = False, most: int = MAX_TEXT, **options: Any) -> StringField:
    """One line, which is None when it is left empty."""
    presence = DataRequired("Fill this in.") if needed else Optional()
    length = Length(max=most, message="Use at most %(max)d characters.")
    return StringField(label, [presence, length], filters=[_tidy], **options)


def comment(label: str, description: str) -> StringField:
    return text(label, needed=True, most=MAX_COMMENT, description=description)


def _between(least: int, most: int) -> NumberRange:
    return NumberRange(least, most, f"Enter a number from {least:,} to {most:,}.")


def whole(label: str, least: int, most: int, needed: bool = True, **options: Any) -> IntegerField:
    presence = InputRequired("Fill this in.") if needed else Optional()
    return IntegerField(label, [presence, _between(least, most)], **options)


def choices(names: Mapping[Any, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in names.items()]


def choice(label: str, names: Mapping[Any, str], **options: Any) -> SelectField:
    return SelectField(label, choices=choices(names), **options)


def radios(label: str, names: Mapping[Any, str], **options: Any) -> RadioField:
    return RadioField(label, choices=choices(names), **options)


class ExactField(StringField):
    """A number as people type it (1.5, 1,5 or 3/2), kept as a fraction."""

    def process_formdata(self, valuelist: list[str]) -> None:
        number = read_number(valuelist[0][:MAX_TEXT].strip()) if valuelist else None
        self.data = Fraction(number) if isinstance(number, int | Fraction) else None
        if self.data is None:
            raise ValueError("Enter a number, such as 1.5.")

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        if self.data is None:
            return ""
        short = rounded(self.data, 3)
        return short if Fraction(short) == self.data else str(self.data)


def exact(label: str, least: int, most: int, **options: Any) -> ExactField:
    checks = [InputRequired("Fill this in."), _between(least, most)]
    return ExactField(label, checks, render_kw={"inputmode": "decimal"}, **options)
