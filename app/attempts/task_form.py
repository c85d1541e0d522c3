"""A task's answer form, together with what its page knows of the stored draft."""

from dataclasses import dataclass, field
from typing import Self

from werkzeug.datastructures import MultiDict

from app.attempts.merging import Edit, Work, fingerprint
from app.rendering.forms import PartForm
from app.rendering.text import tidy_trace
from grader.fields import TraceField
from grader.question import QuestionView

MAX_PAGE_NAME = 40
MAX_SECONDS = 24 * 60 * 60


@dataclass
class TaskForm:
    parts: list[PartForm]
    seen: dict[str, str]
    edit: Edit = field(default_factory=lambda: Edit({}, {}))
    refused: bool = False  # some part breaks a limit, and is left out of the edit
    seconds: int = 0  # for which the task has been in view, by the page's own count

    @classmethod
    def showing(cls, view: QuestionView, work: Work, rows: int = 0) -> Self:
        parts = [PartForm.showing(part, work.answers.get(part.id), rows) for part in view.parts]
        return cls(parts, {part.id: fingerprint(work.answers.get(part.id)) for part in view.parts})

    @classmethod
    def posted(cls, view: QuestionView, data: MultiDict[str, str]) -> Self:
        parts = [PartForm.posted(part, data) for part in view.parts]
        seen = {part.id: data[f"seen-{part.id}"] for part in view.parts}
        answers = {form.part.id: form.answer for form in parts if not form.faults}
        page = "".join(filter(str.isalnum, data.get("page", "")[:MAX_PAGE_NAME]))
        edit = Edit(answers, dict(seen), page, data.get("sequence", 0, type=int))
        seconds = min(data.get("seconds", 0, type=int), MAX_SECONDS)
        return cls(parts, seen, edit, len(answers) < len(parts), seconds)

    def acknowledge(self, work: Work) -> None:
        """Note the parts on which the page and the store now agree."""
        for part in self.edit.answers.keys() - self.edit.differing(work):
            self.seen[part] = fingerprint(work.answers.get(part))

    def tidy_traces(self) -> dict[str, list[tuple[str, str]] | None]:
        return {
            form.part.id: tidy_trace(form.answer, form.part.field)
            for form in self.parts
            if isinstance(form.part.field, TraceField)
        }

    def problems(self) -> dict[str, str]:
        return {name: text for form in self.parts for name, text in form.problems.items()}
