"""An assessment as a TOML file: a quiz file with a table of settings. The seed stays out of it."""

from datetime import date, datetime
from typing import Any

from werkzeug.datastructures import MultiDict

from app.access import course
from app.assessments.editing import SETTINGS
from app.assessments.forms import SettingsForm
from app.models import Assessment
from app.quizzes import Quiz, read_quiz, write_quiz
from app.quizzes.quiz_file import QUIZ_KEYS, read_table, read_toml
from app.refusal import Refusal

KEYS = tuple(key for key in SETTINGS if key != "title")


def write_assessment(assessment: Assessment) -> str:
    settings = {key: value for key in KEYS if (value := getattr(assessment, key)) is not None}
    for key in settings.keys() & {"opens_at", "closes_at"}:
        settings[key] = settings[key].astimezone(course().zone).replace(microsecond=0)
    return write_quiz(read_quiz(assessment.quiz), settings)


def read_assessment(saved: bytes) -> tuple[Quiz, dict[str, Any]]:
    """The settings pass the same checks as those that are typed."""
    try:
        text = saved.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("A TOML file has to be saved as UTF-8, and this one is not.") from error
    quiz = read_quiz(text)
    given = read_table(read_table(read_toml(text), QUIZ_KEYS).get("settings", {}), KEYS)
    form = SettingsForm(MultiDict({key: _as_typed(value) for key, value in given.items()}))
    for key in given:
        if not form[key].validate(form):
            choices = ", ".join(each.value for each in getattr(form[key], "choices", ()))
            advice = f"Choose from {choices}." if choices else form[key].errors[0]
            raise Refusal(f"The setting {key} cannot be {given[key]}. {advice}")
    return quiz, {key: form[key].data for key in given}


def _as_typed(value: object) -> str:
    if isinstance(value, datetime):
        local = value.astimezone(course().zone) if value.tzinfo and 1 < value.year < 9999 else value
        return local.strftime("%Y-%m-%dT%H:%M:%S")
    if isinstance(value, date):
        raise Refusal(f"The date {value} needs a time of day, as in {value}T09:00:00.")
    return str(value).strip().lower()
