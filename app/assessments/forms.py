"""The forms of an assessment."""

from datetime import datetime
from typing import Any

from flask_wtf.file import FileField
from wtforms import BooleanField, DateTimeLocalField
from wtforms.validators import Optional

from app.access import course
from app.courses.times import from_wall_clock
from app.forms import MAX_COMMENT, Form, choice, exact, radios, text, whole
from app.quizzes import built_in_quizzes
from app.quizzes.quiz_file import MAX_SUMMARY, MAX_TITLE
from app.refusal import Refusal

MAX_MINUTES, MAX_ATTEMPTS = 7 * 24 * 60, 100
MODES = {
    "exam": "Exam: online, or printed for some. Practice is closed while it is sat",
    "quiz": "Quiz: students may practise alongside it",
    "paper": "Paper: everyone sits it on printed sheets",
}
RELEASES = {
    "hand-in": "On handing in",
    "closed": "Once nobody can still be sitting it",
    "withheld": "Not until you change this",
}


class MomentField(DateTimeLocalField):
    """Typed and shown in the course's time zone, and kept in UTC."""

    def __init__(self, label: str, **options: Any) -> None:
        spellings = [f"%Y-%m-%d{gap}%H:%M{seconds}" for gap in "T " for seconds in ("", ":%S")]
        super().__init__(label, [Optional()], format=spellings, **options)

    def process_formdata(self, valuelist: list[str]) -> None:
        # An untouched time stays as it is, even in the hour that happens twice.
        if valuelist and valuelist[0] == self._shown(self.object_data):
            return
        self.data = None
        super().process_formdata(valuelist)
        if self.data:
            if not 2000 <= self.data.year < 2200:
                raise ValueError("Check the year.")
            try:
                self.data = from_wall_clock(self.data, course().zone)
            except Refusal as refusal:
                raise ValueError(str(refusal)) from refusal

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else self._shown(self.data)

    def _shown(self, moment: datetime | None) -> str:
        return moment.astimezone(course().zone).strftime(self.format[0]) if moment else ""


def _sources() -> dict[str, str]:
    built_in = {
        name: f"{quiz.title}: {len(quiz.tasks)} tasks, {quiz.points} points"
        for name, quiz in built_in_quizzes().items()
    }
    return built_in | {"own": "My own choice of tasks"}


class _BasicsForm(Form):
    title = text("Title", True, MAX_TITLE)
    mode = radios("Type", MODES, default="exam")
    opens_at = MomentField("Opens", description="Left empty, it opens when it is published.")
    closes_at = MomentField("Closes", description="Whoever is still working is handed in then.")
    minutes = whole(
        "Time limit in minutes", 1, MAX_MINUTES, False, description="From each student's start."
    )


class NewForm(_BasicsForm):
    source = radios("Start from", _sources(), default="informed-search")


class FileForm(Form):
    file = FileField("Assessment file", render_kw={"accept": ".toml", "required": True})


class SettingsForm(_BasicsForm):
    attempts = whole("Attempts", 1, MAX_ATTEMPTS, description="Each has fresh questions.")
    counts = choice(
        "The attempt that counts", {"best": "The best", "last": "The last", "first": "The first"}
    )
    release_scores = choice("Students see their scores", RELEASES)
    release_solutions = choice("Students see the solutions", RELEASES)


class QuizForm(Form):
    """What the task editor has besides its rows."""

    level = choice("The usual level", {"easy": "Easy", "medium": "Medium", "hard": "Hard"})
    summary = text("Instructions", most=MAX_SUMMARY, description="Shown before the start.")


class AllowanceForm(Form):
    multiplier = exact("Multiply the time by", 1, 10, default=1, description="Such as 1.25.")
    minutes = whole(
        "Extra minutes", 0, MAX_MINUTES, default=0, description="The total, with any given before."
    )
    days = whole("Close later by days", 0, 365, default=0, description="For a late sitting.")
    attempts = whole("Extra attempts", 0, MAX_ATTEMPTS, default=0)
    reason = text("Reason", most=MAX_COMMENT, description="For the course's record. Optional.")
    reopen = BooleanField("Reopen their attempt all the same")


class EveryoneForm(Form):
    minutes = whole("More minutes", 1, MAX_MINUTES, default=10)
    looking_back = whole(
        "Reopen those that ran out in the last",
        0,
        MAX_MINUTES,
        default=120,
        description="Minutes. Their extra time runs from now.",
    )
