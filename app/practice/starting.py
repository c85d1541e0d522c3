"""Starting an attempt at questions that practice has chosen."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from flask import request, url_for
from werkzeug import Response

from app.accounts.views import visitor_or_new_guest
from app.attempts import issuing
from app.models import Attempt
from app.web import db, see
from grader.question import Question
from grader.solver.rules import Profile

POINTS = Fraction(10)


def begin(
    title: str, wanted: Sequence[tuple[Callable[[], Question], Fraction]], profile: Profile
) -> Response:
    """The questions are made only once the visitor is allowed that many more."""
    ticket, who = repr((request.form["ticket"], title)), visitor_or_new_guest(len(wanted))
    tasks = [issuing.task_for(n, make(), points) for n, (make, points) in enumerate(wanted, 1)]
    attempt = Attempt(mode="practice", title=title, tasks=tasks)
    attempt_id = issuing.store(db(), who, attempt, ticket, profile)
    return see(url_for("tasks.show", attempt_id=attempt_id, number=1))
