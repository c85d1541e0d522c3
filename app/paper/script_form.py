"""The form in which a whole sheet is keyed in. Its fields are those that students use."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from werkzeug.datastructures import MultiDict

from app.forms import MAX_TEXT
from app.paper.scripts import Keyed
from app.rendering.forms import PartForm
from grader.numbers import rounded, show
from grader.question import PartView, QuestionView
from grader.reading import read_number


def _on_the_page(number: int, part: PartView) -> PartView:
    """Many tasks have a part called `path`."""
    return replace(part, id=f"t{number}_{part.id}")


@dataclass
class TaskEntry:
    number: int
    view: QuestionView
    worth: Fraction
    parts: list[PartForm]
    points: str

    @classmethod
    def showing(
        cls, number: int, view: QuestionView, worth: Fraction, typed: dict[str, Any], rows: int
    ) -> Self:
        answers = typed["answers"]
        parts = [
            PartForm.showing(_on_the_page(number, p), answers.get(p.id), rows) for p in view.parts
        ]
        return cls(number, view, worth, parts, typed["points"])

    @classmethod
    def posted(
        cls, number: int, view: QuestionView, worth: Fraction, sent: MultiDict[str, str]
    ) -> Self:
        parts = [PartForm.posted(_on_the_page(number, part), sent) for part in view.parts]
        return cls(number, view, worth, parts, sent.get(f"points-{number}", "").strip()[:MAX_TEXT])

    @cached_property
    def _valid(self) -> dict[str, PartForm]:
        pairs = zip(self.view.parts, self.parts, strict=True)
        return {part.id: form for part, form in pairs if form.validate()}

    @cached_property
    def keyed(self) -> Keyed:
        answers = {
            part: form.answer for part, form in self._valid.items() if form.answer is not None
        }
        points = read_number(self.points) if self.points else None
        return Keyed(
            answers, Fraction(points) if points is not None and 0 <= points <= self.worth else None
        )

    @property
    def typed(self) -> dict[str, Any]:
        return {"answers": self.keyed.answers, "points": self.points}

    @property
    def bad_points(self) -> bool:
        return bool(self.points) and self.keyed.points is None

    @property
    def is_refused(self) -> bool:
        return self.bad_points or len(self._valid) < len(self.parts)

    @property
    def problems(self) -> dict[str, str]:
        found = {}
        if self.bad_points:
            found[f"points-{self.number}"] = f"Enter a number from 0 to {rounded(self.worth, 3)}."
        return found | {name: text for form in self.parts for name, text in form.problems.items()}


def as_typed(keyed: Keyed) -> dict[str, Any]:
    return {"answers": keyed.answers, "points": "" if keyed.points is None else show(keyed.points)}
