"""Where the visitor stands in one of their course's assessments."""

from dataclasses import dataclass

from app.access import member, own_exam
from app.assessments.release import Released, released
from app.assessments.schedule import Terms, schedule_of
from app.assessments.seats import is_on_paper
from app.assessments.sitting import next_number, obstacle
from app.attempts.outlines import Outline
from app.marks.gradebook import gradebook
from app.models import Assessment
from app.web import db


@dataclass(frozen=True)
class Standing:
    assessment: Assessment
    terms: Terms
    attempts: list[Outline]  # without what is not released
    counted: Outline | None
    in_progress: Outline | None
    on_paper: bool
    obstacle: str
    next_number: int


def standing(assessment: Assessment) -> Standing:
    [row] = gradebook(db(), assessment, [member()]).rows
    terms = schedule_of(db(), assessment, member().id).terms(member().id)
    shown = Released(False, False) if own_exam() else released(db(), assessment)
    attempts = {attempt.id: attempt.as_released(*shown) for attempt in row.attempts}
    on_paper = is_on_paper(db(), assessment, member().id)
    return Standing(
        assessment,
        terms,
        list(attempts.values()),
        attempts[row.counted.id] if row.counted else None,
        attempts[row.in_progress.id] if row.in_progress else None,
        on_paper,
        obstacle(assessment, terms, len(attempts), on_paper),
        next_number(row.attempts),
    )
