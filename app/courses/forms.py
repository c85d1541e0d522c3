"""The forms of a course and its people."""

from typing import Any

from wtforms import SelectField
from wtforms.validators import ValidationError

from app.courses.names import MAX_NAME
from app.courses.rules import OF_A_COURSE, PROFILES, RULES
from app.courses.times import zone_names
from app.forms import Form, choice, radios, text
from app.quizzes.quiz_file import MAX_TITLE


def _rule(key: str, usual: object = None) -> SelectField:
    """`usual` is the value that every profile has, where that is plainer to name."""
    label, values = RULES[key]
    others = {str(value): words for value, words in values.items() if value != usual}
    return choice(label, {"": values.get(usual, "As chosen above")} | others, default="")


class CourseForm(Form):
    title = text("Title", True, MAX_TITLE, description="Students see this.")
    time_zone = SelectField(
        "Time zone",
        choices=zone_names,
        default="UTC",
        description="For opening and closing times.",
    )
    profile = radios(
        "Search rules",
        PROFILES,
        default="standard",
        description="Choose those that you teach. Every question states the rules that it uses.",
    )
    repeats = _rule("repeats")
    goal_test = _rule("goal_test")
    ties = _rule("ties")
    beam = _rule("beam")
    prune_on_equal = _rule("prune_on_equal")
    negative_marking = _rule("negative_marking", usual=False)

    @property
    def rules(self) -> list[SelectField]:
        return [self[key] for key in OF_A_COURSE]

    @property
    def overrides(self) -> dict[str, Any]:
        values = ((key, value) for key in OF_A_COURSE for value in RULES[key].values)
        return {key: value for key, value in values if str(value) == self[key].data}

    @property
    def settings(self) -> dict[str, Any]:
        own = {name: value for name, value in self.typed.items() if name not in RULES}
        return own | {"overrides": self.overrides}


class NewCourseForm(CourseForm):
    name = text(
        "Short name",
        most=MAX_NAME,
        description="For addresses and commands, such as ai-101. Left empty, it follows the title.",
    )


class CodeForm(Form):
    code = text(
        "Code",
        needed=True,
        description="Ten letters and digits, such as 7K3QD-9XW2M.",
        render_kw={"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"},
    )


class _PersonForm(Form):
    name = text("Full name", needed=True)
    email = text("Email address", render_kw={"inputmode": "email", "autocapitalize": "none"})
    student_id = text("Student number")

    def validate_email(self, field: Any) -> None:
        local_part, _, domain = (field.data or "").rpartition("@")
        if not local_part or not domain or " " in field.data:
            raise ValidationError("This does not look like an email address.")


class JoinForm(_PersonForm):
    """The details are the visitor's own, so a browser may fill them in."""

    def __init__(self) -> None:
        super().__init__()
        for field in (self.name, self.email):
            field.render_kw = {**(field.render_kw or {}), "autocomplete": field.name}


class StudentForm(_PersonForm):
    login = text("LMS username")
    section = text("Section")


class StaffForm(Form):
    name = text("Name", needed=True)
    role = choice(
        "Role", {"assistant": "Assistant: marks and views", "instructor": "Instructor: does all"}
    )
