"""Changing marks by hand: one student's task, or one task for the whole class."""

from fractions import Fraction
from typing import Literal

from sqlalchemy import update
from sqlalchemy.orm import Session

from app.assessments.extra_time import lock
from app.attempts.marked import MarkedTask
from app.courses.record import record
from app.marks.gradebook import columns
from app.models import Assessment, Draft, Marking, Member, Script
from app.refusal import Refusal
from grader.numbers import rounded

Ruling = Literal["dropped", "credited", "marked"]
RULINGS: dict[Ruling, str] = {
    "marked": "counts as marked",
    "credited": "gives everyone full credit",
    "dropped": "is dropped from the total",
}


def add_mark(db: Session, task: MarkedTask, marking: Marking) -> bool:
    """Make this the mark that counts, unless another has come since the task was read."""
    its_draft = (Draft.task_id == task.id) & Draft.closed
    unchanged = update(Draft).where(its_draft, Draft.mark_id == task.mark_id)
    if not db.connection().execute(unchanged.values(mark_id=Draft.mark_id)).rowcount:
        return False
    marking.submission_id = task.submission_id
    if task.is_corrected and not marking.corrected_question:
        marking.corrected_question = task.stored_question
    db.add(marking)
    db.flush()
    db.connection().execute(unchanged.values(mark_id=marking.id))
    if task.mode == "paper":  # so that a page that is open for keying in cannot undo this
        its_script = update(Script).filter_by(attempt_id=task.attempt_id)
        db.execute(its_script.values(revision=Script.revision + 1))
    return True


def override(
    db: Session, assessment: Assessment, task: MarkedTask, points: Fraction, author: str, why: str
) -> None:
    if not 0 <= points <= task.points:
        raise Refusal(f"The points must be from 0 to {rounded(task.points, 3)}.")
    codes = " ".join(task.mark.misconceptions)
    marking = Marking(score=points / task.points, misconceptions=codes, detail=task.stored_mark)
    marking.source, marking.author, marking.reason = "override", author, why
    if not add_mark(db, task, marking):
        db.rollback()
        raise Refusal("This mark has just been changed by someone else. Look at it again.")
    student = db.get_one(Member, task.member_id).label
    move = f"from {rounded(task.share * task.points)} to {rounded(points)}"
    text = f"{assessment.title}: changed task {task.number} of {student} {move}."
    record(db, assessment.course_id, author, text, why)
    db.commit()


def rule(
    db: Session, assessment: Assessment, number: int, ruling: Ruling, author: str, why: str
) -> None:
    """No mark is touched, so a ruling can be taken back, and it covers those who sit later."""
    lock(db, assessment)
    rulings = {key: value for key, value in assessment.rulings.items() if key != str(number)}
    if ruling != "marked":
        rulings[str(number)] = {"ruling": ruling, "reason": why}
    assessment.rulings = rulings
    if not any(column.points for column in columns(assessment)):
        db.rollback()
        raise Refusal("At least one task has to count.")
    text = f"{assessment.title}: task {number} {RULINGS[ruling]}."
    record(db, assessment.course_id, author, text, why)
    db.commit()
