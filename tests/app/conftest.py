import shutil
from copy import copy
from datetime import timedelta

import pytest
from click.testing import CliRunner
from faker import Faker
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.cli import main
from app.database import connect, migrate
from app.factory import create_app
from app.models import Task, now
from app.quizzes import Quiz, QuizTask
from config import Settings
from grader.codec import load_question
from tests.app.pages import visit
from tests.app.school import School

SHORT_QUIZ = Quiz("Two tasks", (QuizTask("astar-trace", 13), QuizTask("admissibility", 6)))


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    settings = Settings.in_folder(tmp_path_factory.mktemp("migrated"))
    migrate(settings.database_url)
    settings.secret_key()
    return settings.data


@pytest.fixture
def settings(migrated, tmp_path, request, monkeypatch):
    url = request.getfixturevalue("postgresql") if request.config.getoption("postgresql") else ""
    monkeypatch.setenv("FRONTIER_DATA", str(shutil.copytree(migrated, tmp_path / "data")))
    monkeypatch.setenv("FRONTIER_DATABASE_URL", url)
    return Settings.from_environment()


@pytest.fixture(scope="session")
def built_app(migrated):
    return create_app(Settings.in_folder(migrated))


@pytest.fixture
def app(built_app, settings, monkeypatch):
    """One app, since its routes and templates are slow to compile, over a new database."""
    app = built_app
    monkeypatch.setattr(app, "config", copy(app.config))
    app.extensions["engine"] = connect(settings.database_url)
    yield app
    app.extensions["engine"].dispose()


@pytest.fixture
def db(app):
    with Session(app.extensions["engine"]) as session:
        yield session


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def school(app, db):
    return School(app, db)


@pytest.fixture
def frontier(app, tmp_path, monkeypatch):
    """Runs a command line on the app's database, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


@pytest.fixture
def wait(time_machine):
    """Moves the server's clock on, as in `wait(minutes=5)`."""
    time_machine.move_to(now(), tick=True)
    return lambda **span: time_machine.shift(timedelta(**span))


@pytest.fixture
def short_quiz(monkeypatch):
    for module in ("app.home", "app.attempts.views", "app.attempts.print_views"):
        monkeypatch.setattr(f"{module}.built_in_quizzes", lambda: {"short": SHORT_QUIZ})


@pytest.fixture
def task(client, short_quiz):
    """A guest's page of an A* trace, whose parts are `trace`, `path` and `cost`."""
    return visit(client, "/").press("Start the quiz")


@pytest.fixture
def question_of(db):
    def question_of(page):
        _, _, attempt_id, _, number = page.path.split("/")
        query = select(Task.question).filter_by(attempt_id=attempt_id, number=int(number))
        return load_question(db.scalar(query))

    return question_of


@pytest.fixture
def person():
    fake = Faker()
    password = fake.password()
    return {"username": fake.email(), "password": password, "again": password}
