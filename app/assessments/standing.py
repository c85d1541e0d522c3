"""Where the visitor stands in their course's assessments."""

from dataclasses import dataclass

from app.access import member, own_exam
from app.assessments.release import Released, released_of
from app.assessments.schedule import Terms, schedule_of
from app.assessments.seats import is_on_paper
from app.assessments.sitting import hand_in_overdue, next_number, obstacle
from app.attempts.outlines import Outline, outlines
from app.marks.gradebook import Row
from app.models import Assessment, Attempt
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


def standings(assessments: list[Assessment]) -> list[Standing]:
    own = Attempt.member_id == member().id
    hand_in_overdue(db(), own)
    made, shown = outlines(db(), own), {} if own_exam() else released_of(db(), assessments)
    return [
        _standing(each, made, shown.get(each.id, Released(False, False))) for each in assessments
    ]


def _standing(assessment: Assessment, made: list[Outline], shown: Released) -> Standing:
    its_own = (attempt for attempt in made if attempt.assessment_id == assessment.id)
    row = Row.of(member(), its_own, assessment.counts)
    terms = schedule_of(db(), assessment, member().id).terms(member().id)
    attempts = {attempt.id: attempt.as_released(*shown) for attempt in row.attempts}
    on_paper = is_on_paper(db(), assessment, member())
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
