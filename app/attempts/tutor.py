"""The tutor's remarks on a page: a verdict on each row of a trace, a hint, then the answer."""

import re

from flask import render_template

from app.attempts.drafts import IssuedTask
from grader.fields import Answers, TraceField
from grader.tutoring import tutor

# What a button asks for: "trace.3.check" or "trace.3.answer".
_ASK = re.compile(r"(\w+)\.([0-9]{1,2})\.(check|answer)")


def can_tutor(task: IssuedTask) -> bool:
    has_trace = any(isinstance(part.field, TraceField) for part in task.view.parts)
    return has_trace and task.mode == "practice"


def remarks(task: IssuedTask, answers: Answers, ask: str, page_url: str) -> dict[str, str]:
    """HTML, by the name of the place that it goes in."""
    asked_part, number, wish = found.groups() if (found := _ASK.fullmatch(ask)) else ("", "0", "")
    question, html = task.question, {}
    for part in question.parts:
        asked = int(number) if part.id == asked_part else 0
        for verdict in tutor(question, answers, part.id, asked):
            html[f"tutor-{part.id}-{verdict.row - 1}-row"] = render_template(
                "attempts/tutor.html",
                verdict=verdict,
                part=part.id,
                page_url=page_url,
                reveal=verdict.row == asked and wish == "answer",
            )
    return html
