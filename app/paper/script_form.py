"""The form in which a whole sheet is keyed in. Its fields are those that students use."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from werkzeug.datastructures import MultiDict

from app.forms import MAX_TEXT
from app.paper.scripts import Keyed, Tasks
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
        return {part.id: form for part, form in pairs if not form.faults}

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


@dataclass
class ScriptForm:
    entries: list[TaskEntry]
    marked: list[Keyed]

    @classmethod
    def showing(cls, tasks: Tasks, typed: dict[str, Any], rows: int) -> Self:
        """What was typed for a task is stale once its mark has been changed elsewhere."""
        entries = []
        for number, (question, keyed, worth) in enumerate(tasks, 1):
            its = typed.get(str(number))
            if not its or its["mark"] != keyed.mark_id:
                points = "" if keyed.points is None else show(keyed.points)
                its = {"answers": keyed.answers, "points": points}
            entries.append(TaskEntry.showing(number, question.view(), worth, its, rows))
        return cls(entries, [keyed for _, keyed, _ in tasks])

    @classmethod
    def posted(cls, tasks: Tasks, sent: MultiDict[str, str]) -> Self:
        entries = [
            TaskEntry.posted(number, question.view(), worth, sent)
            for number, (question, _, worth) in enumerate(tasks, 1)
        ]
        return cls(entries, [keyed for _, keyed, _ in tasks])

    @property
    def unmarked(self) -> dict[str, object]:
        """The tasks that differ from what was last marked."""
        return {
            str(e.number): {"answers": e.keyed.answers, "points": e.points, "mark": old.mark_id}
            for e, old in zip(self.entries, self.marked, strict=True)
            if e.keyed != old or e.bad_points
        }

    @property
    def problems(self) -> dict[str, str]:
        return {name: text for entry in self.entries for name, text in entry.problems.items()}
