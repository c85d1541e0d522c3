"""The visitor's own attempts, as far as they may see them now.

Someone else's attempt looks just like one that does not exist. One whose time is up is handed in
before anything else is done with it.
"""

from flask import abort
from sqlalchemy import select

from app.access import login_key, refuse_during_an_exam
from app.assessments.release import released_of
from app.attempts import drafts, outlines, submitting
from app.attempts.drafts import IssuedTask
from app.attempts.outlines import Outline
from app.models import Assessment, Mode
from app.web import connection, db, user


def own_outline(attempt_id: str) -> Outline:
    attempt = outlines.find_outline(db(), user().id, attempt_id) or abort(404)
    if not attempt.finished_at and drafts.has_passed(attempt.deadline):
        submitting.hand_in(db(), attempt_id, by_clock=True)
        attempt = outlines.find_outline(db(), user().id, attempt_id) or abort(404)
    _keep_from_an_exam(attempt.mode, bool(attempt.finished_at))
    return as_released([attempt])[0]


def own_practice(attempt_id: str) -> Outline:
    attempt = own_outline(attempt_id)
    return attempt if attempt.mode == "practice" else abort(404)


def own_task(attempt_id: str, number: int) -> IssuedTask:
    """An exam's save never loads its user, who is only needed to tell a 401 from a 404."""
    task = drafts.find_task(connection(), login_key(), attempt_id, number)
    if task and task.is_overdue and not task.closed:
        submitting.hand_in(db(), attempt_id, by_clock=True)
        task = drafts.find_task(connection(), login_key(), attempt_id, number)
    if not task:
        user()
        abort(404)
    _keep_from_an_exam(task.mode, task.closed)
    return task


def as_released(attempts: list[Outline]) -> list[Outline]:
    sat = {each.assessment_id for each in attempts if each.assessment_id and each.finished_at}
    found = db().scalars(select(Assessment).where(Assessment.id.in_(sat))).all() if sat else []
    shown = released_of(db(), found)

    def one(attempt: Outline) -> Outline:
        if attempt.assessment_id is None:
            return attempt
        if not attempt.finished_at:
            return attempt.as_released(scores=False, solutions=False)
        return attempt.as_released(*shown[attempt.assessment_id])

    return list(map(one, attempts))


def _keep_from_an_exam(mode: Mode, is_marked: bool) -> None:
    """Only an assessment that is still being answered gives nothing away."""
    if is_marked or mode not in ("exam", "quiz"):
        refuse_during_an_exam()
