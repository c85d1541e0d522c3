"""An assessment's sheets. Each is stored when it is first printed, and never changes."""

import re
import secrets
from collections.abc import Iterator
from math import ceil

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.assessments.extra_time import lock
from app.assessments.schedule import schedule_of
from app.assessments.seats import on_paper
from app.assessments.variants import profile_of
from app.courses.members import students
from app.courses.record import record
from app.models import Assessment, Course, Member, PrintJob, Script, Sheet
from app.paper.plan import Plan, label
from app.paper.sheet_codes import new_sheet_code, read_sheet_code
from app.printing.order import Copy, Cover, Stored
from app.quizzes import read_quiz
from app.refusal import Refusal
from grader.codec import dump_question


def cover_of(db: Session, assessment: Assessment) -> Cover:
    course = db.get_one(Course, assessment.course_id)
    day = assessment.opens_at and assessment.opens_at.astimezone(course.zone)
    date = f"{day.day} {day:%B %Y}" if day else ""
    instructions = read_quiz(assessment.quiz).summary
    return Cover(assessment.title, course.title, date, assessment.minutes, instructions)


def wanted(
    db: Session, course_id: int, assessment: Assessment | None, plan: Plan
) -> list[Member] | range:
    """The students in the order of printing, or the numbers of the copies."""
    if plan.kind != "student":
        return plan.numbers
    found = [
        each
        for each in students(db, course_id)
        if plan.member_id in (None, each.id)
        and (not plan.section or plan.section.casefold() == (each.section or "").casefold())
    ]
    if not found:
        where = f"The section {plan.section}" if plan.section else "This course"
        raise Refusal(f"{where} has no students. Import a roster, or print numbered copies.")
    if plan.on_paper and assessment:
        seated = on_paper(db, assessment)
        found = [each for each in found if each.id in seated]
        if not found:
            raise Refusal("None of these students sits it on paper. Choose who does, under Print.")
    return sorted(found, key=_section_order) if plan.by_section else found


def _section_order(student: Member) -> str:
    """Section 2 comes before section 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), (student.section or "").casefold())


def copies(db: Session, assessment: Assessment, plan: Plan) -> Iterator[Copy]:
    points = [task.points for task in read_quiz(assessment.quiz).tasks]
    seed, schedule = assessment.seed, schedule_of(db, assessment)
    for each in wanted(db, assessment.course_id, assessment, plan):
        student = each if isinstance(each, Member) else None
        which = {"member_id": student.id} if student else {"number": each}
        sheet = _stored(db, assessment, seed, {"kind": plan.kind, **which})
        questions = Stored(tuple(zip(sheet.questions, points, strict=True)))
        if not student:
            yield Copy(questions, sheet.code, label(sheet.kind, sheet.number))
            continue
        yield Copy(
            questions,
            sheet.code,
            name=student.name or "",
            student_id=student.student_id or "",
            email=student.email or student.login or "",
            section=student.section or "",
            extra_minutes=ceil(schedule.terms(student.id).extra.total_seconds() / 60),
        )


def _stored(db: Session, assessment: Assessment, seed: str, which: dict[str, object]) -> Sheet:
    query = select(Sheet).filter_by(assessment_id=assessment.id, **which).order_by(Sheet.id)
    if sheet := db.scalar(query):
        return sheet
    fresh = read_quiz(assessment.quiz).generate(secrets.token_hex(16), profile_of(assessment))
    questions = [dump_question(question) for question, _ in fresh]
    lock(db, assessment)
    if assessment.seed != seed:
        db.rollback()
        raise Refusal("The tasks were changed during the printing. Print again.")
    if not (sheet := db.scalar(query)):  # unless another job has just stored it
        sheet = Sheet(
            assessment_id=assessment.id, code=_unused_code(db), questions=questions, **which
        )
        db.add(sheet)
    db.commit()
    return sheet


def _unused_code(db: Session) -> str:
    codes = iter(lambda: new_sheet_code(secrets.token_hex(16)), None)
    return next(code for code in codes if not db.scalar(select(Sheet.id).filter_by(code=code)))


def find_sheet(db: Session, course: Course, typed: str) -> Sheet:
    ours = select(Sheet).join(Assessment).where(Assessment.course_id == course.id)
    if sheet := db.scalar(ours.where(Sheet.code == read_sheet_code(typed))):
        return sheet
    raise Refusal("No sheet of this course has that code. It may have been discarded.")


def discard(db: Session, assessment: Assessment, author: str) -> None:
    lock(db, assessment)
    begun = select(Script.id).where(Script.attempt_id.is_not(None) | Script.typed.is_not(None))
    if db.scalar(begun.join(Sheet).where(Sheet.assessment_id == assessment.id)):
        db.rollback()
        raise Refusal("Marking from these sheets has begun, so they cannot be discarded.")
    for table in (Sheet, PrintJob):
        db.execute(delete(table).filter_by(assessment_id=assessment.id))
    record(db, assessment.course_id, author, f"{assessment.title}: discarded the printed sheets.")
    db.commit()
