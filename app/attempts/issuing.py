"""Starting an attempt."""

import hashlib
import secrets
from dataclasses import replace

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.attempts.drafts import IssuedTask
from app.models import Attempt, Draft, Task, User
from app.quizzes import Quiz, QuizTask
from generators.catalog import generate
from grader.codec import dump_question
from grader.question import Level


def new_ticket() -> str:
    """What a start button sends. However often one ticket is sent, it starts one attempt."""
    return secrets.token_urlsafe(16)


def start(db: Session, user: User, quiz: Quiz, ticket: str, level: Level | None = None) -> str:
    """Issue fresh questions, and return the attempt's id."""
    quiz = replace(quiz, level=level or quiz.level)
    # The user's secret key keeps the id unguessable, whatever the ticket.
    attempt_id = hashlib.sha256(repr((user.login_key, ticket, quiz)).encode()).hexdigest()[:24]
    tasks = [_issue(number, task, quiz.level) for number, task in enumerate(quiz.tasks, 1)]
    db.add(Attempt(id=attempt_id, user_id=user.id, mode="practice", title=quiz.title, tasks=tasks))
    try:
        db.commit()
    except IntegrityError:  # the ticket's first request got there first
        db.rollback()
    return attempt_id


def another_like(task: IssuedTask) -> Quiz:
    question = task.question
    return Quiz(question.title, (QuizTask(question.kind, task.points),), question.level)


def _issue(number: int, task: QuizTask, level: Level) -> Task:
    question = generate(task.kind, secrets.token_hex(16), task.level or level)
    return Task(
        number=number,
        level=question.level,
        title=question.title,
        topic=question.topic,
        points=task.points,
        question=dump_question(question),
        draft=Draft(),
    )
