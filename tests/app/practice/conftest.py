import itertools

import pytest

from app.models import User
from app.practice.mastery import progress_of
from app.rendering.forms import inputs_for
from tests.app.pages import visit


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = (f"shared:{number:016x}" for number in itertools.count())
    for module in ("app.practice.series", "app.attempts.issuing"):
        monkeypatch.setattr(f"{module}.new_shared_seed", seeds.__next__)


@pytest.fixture
def member(school):
    return school.add()


@pytest.fixture
def student(school, member):
    return school.browser(member)


@pytest.fixture
def progress(db, member):
    def progress():
        db.expire_all()
        return progress_of(db, db.get(User, member.user_id))

    return progress


@pytest.fixture
def practise():
    """Presses a button of the practice page, by its label."""
    return lambda client, label, **typed: visit(client, "/practice").press(label, typed)


@pytest.fixture
def answer(question_of):
    """Checks a task with its key or, given a misconception, with what that leads to."""

    def answer(page, code=None):
        question = question_of(page)
        wrong = next(t.answers for t in question.traps if t.code == code) if code else {}
        return page.press("Check this task", inputs_for(question.view(), question.key | wrong))

    return answer
