"""The app is served from this process, so that the sweep sees which templates each page used."""

import secrets
import threading
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from faker import Faker
from flask import request
from sqlalchemy.orm import Session
from werkzeug.serving import make_server

from app.database import migrate
from app.factory import create_app
from config import Settings
from tests.app.school import School
from tests.browser.conftest import lacking
from tests.browser.sweep.inspector import Inspector

AXE = Path(__file__).parents[3] / ".venv" / "axe-core" / "axe.min.js"


@pytest.fixture(autouse=True)
def same_every_time(monkeypatch):
    """The same names and practice questions, so that a fault can be seen again."""
    Faker.seed(0)
    rng = Random(0)
    seeded = SimpleNamespace(
        token_hex=lambda size: rng.randbytes(size).hex(), token_urlsafe=secrets.token_urlsafe
    )
    monkeypatch.setattr("app.attempts.issuing.secrets", seeded)
    monkeypatch.setattr("app.practice.views.Random", lambda: Random(0))


@pytest.fixture
def inspect():
    if not AXE.exists():
        lacking("the sweep needs axe-core, which `make test-accessibility` fetches with npm")
    return Inspector(AXE.read_text())


@pytest.fixture
def app(tmp_path, inspect, monkeypatch):
    settings = Settings.in_folder(tmp_path / "data")
    migrate(settings.database_url)
    app = create_app(settings)
    load = app.jinja_env.get_template

    def noting(name, *others):
        inspect.rendered.add(name)
        return load(name, *others)

    @app.before_request
    def leave_the_last_page():
        if request.headers.get("Sec-Fetch-Dest") == "document":
            inspect.rendered.clear()

    monkeypatch.setattr(app.jinja_env, "get_template", noting)
    yield app
    app.extensions["engine"].dispose()


@pytest.fixture
def server(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{server.port}")
    server.shutdown()


@pytest.fixture
def db(app):
    with Session(app.extensions["engine"]) as session:
        yield session


@pytest.fixture
def school(app, db):
    return School(app, db)


@pytest.fixture
def page_of(open_browser, school, server):
    """A page on which a member of a course is signed in."""

    def page_of(member):
        page, cookie = open_browser(), school.browser(member).get_cookie("frontier")
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server.url}])
        return page

    return page_of
