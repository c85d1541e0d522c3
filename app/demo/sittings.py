"""Simulated attempts: worked out without the database, and stored afterwards."""

import json
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from sqlalchemy.orm import Session

from app.attempts.drafts import progress
from app.attempts.issuing import issue_tasks
from app.attempts.merging import Work
from app.attempts.submitting import marking_of
from app.demo.students import Student
from app.models import Assessment, Attempt, Marking, Member, Submission
from app.quizzes import Quiz
from generators.catalog import STANDARD
from grader.codec import load_question
from grader.marking import mark


@dataclass(frozen=True)
class Sitting:
    """An attempt that is to be simulated."""

    assessment: str
    quiz: Quiz
    place: int  # the student's position in the class
    student: Student
    started_at: datetime
    deadline: datetime
    number: int = 1
    pauses_after: int | None = None  # this many tasks, and has not handed in


@dataclass(frozen=True)
class Script:
    """The attempt as it was sat, with a mark for each task if it was handed in."""

    assessment: str
    place: int
    attempt: Attempt
    markings: list[Marking]


def sit(sitting: Sitting) -> Script:
    student, clock = sitting.student, sitting.started_at
    seed = f"{student.seed}/{sitting.assessment}/{sitting.number}"
    rng, tasks, markings = Random(seed), issue_tasks(sitting.quiz, seed, STANDARD), []
    for task in tasks[: sitting.pauses_after]:
        question, draft = load_question(task.question), task.draft
        answers = student.answer(question, rng)
        needed = timedelta(seconds=student.seconds(float(task.points), not answers, rng))
        spent = min(needed, sitting.deadline - clock)
        clock += spent
        draft.seconds = int(spent.total_seconds())
        if spent < needed:  # the time ran out
            answers = {}
        if answers:
            draft.work, draft.revision, draft.saved_at = json.dumps(vars(Work(answers))), 1, clock
            draft.progress = progress(question.view(), answers)
        if sitting.pauses_after is None:
            markings.append(marking_of(mark(question, answers)))
            markings[-1].submission = Submission(
                revision=draft.revision or 0, answers=json.dumps(answers)
            )
    attempt = Attempt(number=sitting.number, tasks=tasks, timed_out=clock == sitting.deadline)
    attempt.started_at, attempt.deadline = sitting.started_at, sitting.deadline
    attempt.finished_at = clock if markings else None
    for marking in markings:
        marking.marked_at = marking.submission.submitted_at = clock
    return Script(sitting.assessment, sitting.place, attempt, markings)


def store(db: Session, script: Script, assessment: Assessment, member: Member) -> None:
    attempt = script.attempt
    attempt.id, attempt.assessment_id = secrets.token_hex(12), assessment.id
    attempt.mode, attempt.title = assessment.mode, assessment.title
    attempt.member_id, attempt.user_id = member.id, member.user_id
    db.add(attempt)
    db.flush()
    marked = list(zip(attempt.tasks, script.markings, strict=False))
    for task, marking in marked:
        marking.submission.task_id = task.id
    db.add_all(script.markings)
    db.flush()
    for task, marking in marked:
        task.draft.closed, task.draft.mark_id = True, marking.id
    db.flush()
