"""Starting an attempt."""

import hashlib
import secrets
from datetime import timedelta
from fractions import Fraction

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.attempts.drafts import IssuedTask
from app.attempts.repeats import earlier_copies
from app.models import Attempt, Draft, Mode, Task, User, now
from app.quizzes import Quiz, QuizTask
from generators.catalog import STANDARD
from grader.codec import dump_question
from grader.question import Question
from grader.solver.rules import Profile


def new_ticket() -> str:
    """What a start button sends. However often one ticket is sent, it starts one attempt."""
    return secrets.token_urlsafe(16)


def new_shared_seed() -> str:
    """The only form of seed that a link can name. Each question adds a slash and its number."""
    return f"shared:{secrets.token_hex(8)}"


def start(
    db: Session,
    user: User,
    quiz: Quiz,
    ticket: str,
    profile: Profile = STANDARD,
    mode: Mode = "practice",
    limit: timedelta | None = None,
) -> str:
    """Issue fresh questions that count for no course, and return the attempt's id."""
    seed = new_shared_seed() if mode == "practice" else secrets.token_hex(16)
    attempt = Attempt(mode=mode, title=quiz.title, tasks=issue_tasks(quiz, seed, profile))
    attempt.deadline = now() + limit if limit else None
    return store(db, user, attempt, repr((ticket, quiz)), profile)


def store(db: Session, user: User, attempt: Attempt, ticket: str, profile: Profile) -> str:
    """Start an attempt whose tasks are made, and return its id."""
    # The user's secret key keeps the id unguessable, whatever the ticket.
    attempt_id = hashlib.sha256(repr((user.login_key, ticket)).encode()).hexdigest()[:24]
    attempt.id, attempt.user_id, attempt.started_at = attempt_id, user.id, now()
    if attempt.mode == "practice" and len(attempt.tasks) == 1:
        attempt.number = 1 + len(earlier_copies(db, user.id, attempt.tasks[0]))
    attempt.profile, attempt.overrides = profile.name, dict(profile.overrides)
    db.add(attempt)
    try:
        db.commit()
    except IntegrityError:  # the ticket's first request got there first
        db.rollback()
    return attempt_id


def another_like(task: IssuedTask) -> Quiz:
    question = task.question
    return Quiz(question.title, (QuizTask(question.kind, task.points),), question.level)


def issue_tasks(quiz: Quiz, seed: str, profile: Profile) -> list[Task]:
    return [task_for(number, *task) for number, task in enumerate(quiz.generate(seed, profile), 1)]


def task_for(number: int, question: Question, points: Fraction) -> Task:
    return Task(
        number=number,
        level=question.level,
        title=question.title,
        topic=question.topic,
        points=points,
        question=dump_question(question),
        draft=Draft(),
    )
