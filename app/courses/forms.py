"""The forms of a course and its people."""

from typing import Any

from wtforms import SelectField
from wtforms.validators import ValidationError

from app.courses.names import MAX_NAME
from app.courses.times import zone_names
from app.forms import Form, choice, radios, text
from app.quizzes.quiz_file import MAX_TITLE
from grader.solver.rules import COURSE_RULES

PROFILES = {
    "standard": "Standard: A* and uniform cost keep the cheapest path to each node",
    "aima": "Russell and Norvig: a table of reached states; breadth-first tests children",
    "berkeley": "Berkeley CS188: graph search with a closed set",
    "mit": "MIT 6.034: a queue of paths, with an extended set for A*",
    "paths": "A queue of paths, which drops only those with a loop",
}
_AS_PROFILE = {"": "As in the profile"}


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


class NewCourseForm(CourseForm):
    name = text(
        "Short name",
        most=MAX_NAME,
        description="For addresses and commands, such as ai-101. Left empty, it follows the title.",
    )


class CourseSettingsForm(CourseForm):
    repeats = choice(
        "Repeated states",
        _AS_PROFILE
        | {
            "none": "No check (tree search)",
            "path": "Drop a child that is on its own path",
            "closed": "Expand no node twice",
            "reached": "Drop a child that was ever on the frontier",
            "reopen": "Keep the cheapest path to each node",
        },
    )
    goal_test = choice(
        "Goal test",
        _AS_PROFILE | {"expand": "When a path is taken", "generate": "When a child is made"},
    )
    ties = choice(
        "Ties",
        _AS_PROFILE
        | {
            "alphabetical": "Alphabetical, by whole path",
            "alphabetical-last": "Alphabetical, by last node",
            "fifo": "The oldest entry first",
            "lifo": "The newest entry first",
            "any": "Any choice earns full marks",
        },
    )
    beam = choice(
        "Beam search",
        _AS_PROFILE | {"queue": "Prune after each expansion", "level": "Prune level by level"},
    )
    backtrack = choice(
        "Hill climbing at a dead end", _AS_PROFILE | {"True": "Backtracks", "False": "Fails"}
    )
    must_improve = choice(
        "Hill climbing with no better child", _AS_PROFILE | {"True": "Stops", "False": "Goes on"}
    )
    prune_on_equal = choice(
        "Alpha-beta cuts off", _AS_PROFILE | {"True": "At α ≥ β", "False": "Only at α > β"}
    )
    negative_marking = choice(
        "A wrong true or false", {"": "Counts as a blank", "True": "Costs half of a right one"}
    )

    @property
    def overrides(self) -> dict[str, Any]:
        chosen = {rule: self[rule].data for rule in COURSE_RULES if self[rule].data}
        return {rule: {"True": True, "False": False}.get(v, v) for rule, v in chosen.items()}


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
