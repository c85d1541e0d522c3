"""The forms that change marks."""

from wtforms import BooleanField, SelectField

from app.forms import MAX_COMMENT, Form, comment, exact, radios, text
from app.marks.changing import RULINGS
from app.quizzes.quiz_file import MAX_POINTS


class OverrideForm(Form):
    points = exact("Points", 0, MAX_POINTS)
    reason = comment("Comment", "The student sees this.")


class RulingForm(Form):
    ruling = radios("This task", {name: words.capitalize() for name, words in RULINGS.items()})
    reason = comment("Reason", "Students see this.")


class RegradeForm(Form):
    task = SelectField("Tasks", coerce=int, default=0)
    fresh_keys = BooleanField(
        "Work out the keys again",
        description="After an upgrade that corrects a key. A question that would now read "
        "differently keeps its old key.",
    )
    may_lower = BooleanField("Let marks go down")
    replace_overrides = BooleanField("Replace marks that the staff gave by hand")
    reason = text("Reason", most=MAX_COMMENT, description="Students whose marks change see this.")
