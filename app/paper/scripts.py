"""Marking what a student wrote on a sheet. The result is an attempt like any other."""

import json
import secrets
from dataclasses import dataclass, field
from fractions import Fraction

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.assessments.extra_time import lock
from app.assessments.sitting import attempts_of, next_number
from app.attempts import drafts
from app.attempts.issuing import task_for
from app.attempts.marked import marked_tasks
from app.attempts.merging import Work
from app.attempts.outlines import outlines
from app.attempts.submitting import marking_of
from app.courses.record import record
from app.models import Assessment, Attempt, Draft, Marking, Member, Script, Sheet, Submission, now
from app.quizzes import read_quiz
from app.refusal import Refusal
from grader.codec import load_question
from grader.fields import Answers
from grader.marking import mark
from grader.numbers import rounded
from grader.question import Question

BY_HAND = "Marked on your sheet."


@dataclass(frozen=True)
class Keyed:
    """One task of a script."""

    answers: Answers = field(default_factory=dict)
    points: Fraction | None = None  # given directly, in place of the grader's
    mark_id: int | None = field(default=None, compare=False)  # if this is what was last marked


Tasks = list[tuple[Question, Keyed, Fraction]]  # each with what it is worth


def scripts_of(db: Session, sheet: Sheet) -> list[Script]:
    return list(db.scalars(select(Script).filter_by(sheet_id=sheet.id)))


def script_for(db: Session, assessment: Assessment, sheet: Sheet, member_id: int) -> Script:
    """A version has a script for each student. Any other sheet has only one."""
    lock(db, assessment)
    known = (
        s for s in scripts_of(db, sheet) if sheet.kind != "version" or s.member_id == member_id
    )
    script = next(known, None) or Script(sheet_id=sheet.id, member_id=member_id)
    # SQLite would reuse a removed script's id, and a page left open would then mark this one.
    script.id = script.id or secrets.randbelow(10**9 - 1) + 1
    db.add(script)
    db.commit()
    return script


def reassign(db: Session, assessment: Assessment, script: Script, to: Member, author: str) -> None:
    lock(db, assessment)
    sheet, before = db.get_one(Sheet, script.sheet_id), db.get_one(Member, script.member_id)
    if any(other.member_id == to.id for other in scripts_of(db, sheet)):
        raise Refusal(f"This sheet is down for {to.label} already.")
    if script.attempt_id:
        place = _place_for(db, assessment, to)
        db.execute(update(Attempt).filter_by(id=script.attempt_id).values(place))
    script.member_id = to.id
    text = f"{assessment.title}: moved the sheet {sheet.code} from {before.label} to {to.label}."
    record(db, assessment.course_id, author, text)
    db.commit()


def remove(db: Session, assessment: Assessment, script: Script, author: str) -> None:
    """For one that was keyed in by mistake. The sheet can be keyed in afresh."""
    lock(db, assessment)
    sheet, student = db.get_one(Sheet, script.sheet_id), db.get_one(Member, script.member_id)
    text = f"{assessment.title}: removed what was keyed in from {sheet.code} for {student.label}."
    for attempt in outlines(db, Attempt.id == script.attempt_id):
        text += f" Its score was {rounded(attempt.score.earned)}."
    db.execute(delete(Attempt).filter_by(id=script.attempt_id))
    db.execute(delete(Script).filter_by(id=script.id))
    record(db, assessment.course_id, author, text)
    db.commit()


def _place_for(db: Session, assessment: Assessment, student: Member) -> dict[str, int | None]:
    """Room for one more attempt, in place of any that was issued ahead."""
    made = attempts_of(db, assessment, student)
    if not all(attempt.finished_at for attempt in made):
        raise Refusal(f"{student.label} is sitting this online just now.")
    own = delete(Attempt).filter_by(assessment_id=assessment.id, member_id=student.id)
    db.execute(own.filter_by(started_at=None))
    return {"member_id": student.id, "user_id": student.user_id, "number": next_number(made)}


def as_marked(db: Session, assessment: Assessment, script: Script) -> Tasks:
    """Each question, with any correction to its key, and what it was last marked from."""
    if not script.attempt_id:
        printed, tasks = (
            db.get_one(Sheet, script.sheet_id).questions,
            read_quiz(assessment.quiz).tasks,
        )
        return [(load_question(q), Keyed(), t.points) for q, t in zip(printed, tasks, strict=True)]
    found = []
    for task in sorted(marked_tasks(db, Attempt.id == script.attempt_id), key=lambda t: t.number):
        points = task.share * task.points if task.source == "override" else None
        found.append((task.question, Keyed(task.answers, points, task.mark_id), task.points))
    return found


def keep_typed(
    db: Session, script: Script, typed: dict[str, object], seen: int, page: str, sequence: int
) -> int | None:
    """The revision that now holds this page's typing, or None if it would overwrite another's.

    A page may write over what it has seen, and over its own earlier requests.
    """
    stored, revision = dict(script.typed or {}), script.revision
    writer, last, written = stored.pop("by", ("", 0, None))
    is_own = bool(page) and (writer, written) == (page, revision)
    if is_own and sequence <= last:
        return revision
    if seen != revision and not is_own:
        return None
    if typed == stored and not is_own:
        return revision
    kept = typed | {"by": (page, sequence, revision + 1)} if typed else None
    current = update(Script).filter_by(id=script.id, revision=revision)
    changed = db.connection().execute(current.values(typed=kept, revision=revision + 1)).rowcount
    db.commit()
    return revision + 1 if changed else None


def mark_script(
    db: Session,
    assessment: Assessment,
    script: Script,
    revision: int,
    keyed: list[Keyed],
    author: str,
) -> None:
    """All or nothing. In a correction, a task that was not touched keeps its mark."""
    before = as_marked(db, assessment, script)
    markings = {
        number: _marking(question, new, worth, author)
        for number, ((question, old, worth), new) in enumerate(zip(before, keyed, strict=True), 1)
        if new != old or not script.attempt_id
    }
    lock(db, assessment)
    if script.revision != revision:
        raise Refusal("This sheet has been marked since you opened it. Open it again.")
    sheet, student = db.get_one(Sheet, script.sheet_id), db.get_one(Member, script.member_id)
    verb = f"corrected task {', '.join(map(str, markings))} of" if script.attempt_id else "marked"
    if not script.attempt_id:
        script.attempt_id = _attempt(db, assessment, student, before).id
    corrected = marked_tasks(
        db, Attempt.id == script.attempt_id, Marking.corrected_question.is_not(None)
    )
    for task in list(corrected):
        if task.number in markings:
            markings[task.number].corrected_question = task.stored_question
    for number, draft in enumerate(drafts.drafts_of(db, script.attempt_id), 1):
        if number in markings:
            _store(db, draft, before[number - 1][0], keyed[number - 1], markings[number])
    script.revision, script.typed = revision + 1, None
    if markings:
        text = f"{assessment.title}: {verb} the sheet {sheet.code} of {student.label}."
        record(db, assessment.course_id, author, text)
    db.commit()


def _marking(question: Question, keyed: Keyed, worth: Fraction, author: str) -> Marking:
    marking = marking_of(mark(question, keyed.answers))
    marking.author = author
    if keyed.points is not None:
        marking.score, marking.source, marking.reason = keyed.points / worth, "override", BY_HAND
    return marking


def _attempt(db: Session, assessment: Assessment, student: Member, tasks: Tasks) -> Attempt:
    attempt = Attempt(id=secrets.token_hex(12), mode="paper", **_place_for(db, assessment, student))
    attempt.assessment_id, attempt.title = assessment.id, assessment.title
    attempt.profile, attempt.overrides = assessment.profile, assessment.overrides
    attempt.started_at = attempt.finished_at = now()
    attempt.tasks = [task_for(n, asked, worth) for n, (asked, _, worth) in enumerate(tasks, 1)]
    db.add(attempt)
    db.flush()
    return attempt


def _store(db: Session, draft: Draft, question: Question, keyed: Keyed, marking: Marking) -> None:
    draft.revision += 1
    answers = json.dumps(keyed.answers)
    marking.submission = Submission(task_id=draft.task_id, revision=draft.revision, answers=answers)
    db.add(marking)
    db.flush()
    draft.mark_id, draft.closed = marking.id, True
    draft.work = json.dumps(vars(Work(keyed.answers)))
    draft.progress = "answered" if keyed.points else drafts.progress(question.view(), keyed.answers)
