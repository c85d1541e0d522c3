"""Backing up, restoring, upgrading a filled database, and moving between engines."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.assessments import seats
from app.database import migrate
from app.database.copying import tables_of
from app.database.engine import connected
from app.database.migrating import SCRIPTS
from app.factory import create_app
from app.marks import regrade_jobs, regrading
from app.models import Base
from app.paper import sheets
from app.paper.plan import Plan
from config import file_url
from tests.app.pages import visit
from tests.app.school import School


@pytest.fixture
def filled(school, task, db):
    exam = school.set_exam()
    school.sit(exam, school.add(lms_keys={"canvas": "007"}), right=[1])
    list(sheets.copies(db, exam, Plan()))
    seats.move(db, exam, [school.add()], True, "test")
    regrade_jobs.try_out(db, exam, regrading.Options(), "test", "")
    task.press("Save", {"part-cost": "∞ ü"})
    db.rollback()
    return exam


def contents(url):
    with connected(url) as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
        }


def test_a_backup_restores_whole_into_an_empty_installation(
    frontier, filled, settings, monkeypatch
):
    assert "Wrote" in frontier("backup saved").stdout
    assert Path("saved").stat().st_mode & 0o077 == 0
    monkeypatch.setenv("FRONTIER_DATA", "elsewhere")
    monkeypatch.delenv("FRONTIER_DATABASE_URL")
    assert frontier("restore saved").exit_code == 0
    assert contents(file_url(Path("elsewhere/frontier.sqlite"))) == contents(settings.database_url)


def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(
    frontier, filled, school, settings
):
    frontier("backup saved")
    then = contents(settings.database_url)
    school.add()
    school.db.rollback()
    later = contents(settings.database_url)
    for line in ("backup saved", "restore saved"):
        assert "--overwrite" in frontier(line).stderr
    assert contents(settings.database_url) == later
    kept = frontier("restore saved --overwrite").stdout.split()[-1].removesuffix(".")
    assert (contents(settings.database_url), contents(file_url(Path(kept)))) == (then, later)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda saved: b"", "not a backup"),
        (lambda saved: b"Name,Email\n" * 100, "not a database"),
        (lambda saved: saved[: len(saved) // 2], "malformed"),
        ("DELETE FROM attempts", "is damaged"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(frontier, filled, settings, damage, words):
    frontier("backup saved")
    saved, before = Path("saved"), contents(settings.database_url)
    if callable(damage):
        saved.write_bytes(damage(saved.read_bytes()))
    else:
        with closing(sqlite3.connect(saved)) as backup, backup:
            backup.execute(damage)
    [error] = frontier("restore saved --overwrite").stderr.splitlines()
    assert words in error
    assert contents(settings.database_url) == before


def test_a_backup_taken_while_students_hand_in_is_consistent(frontier, school, app):
    exam, students = school.set_exam(), [school.add() for _ in range(8)]
    with ThreadPoolExecutor(1) as pool:
        sitting = pool.submit(lambda: [school.sit(exam, student) for student in students])
        while not sitting.done():
            frontier("backup saved --overwrite")
            rows = contents(file_url(Path("saved")))
            finished = sum(attempt.finished_at is not None for attempt in rows["attempts"])
            assert len(rows["marks"]) == len(rows["submissions"]) == 2 * finished
    assert len(sitting.result()) == 8


@pytest.mark.sqlite
def test_moving_to_postgresql_keeps_everything(frontier, filled, task, settings, new_database):
    url = new_database("moved")
    assert "Copied" in frontier(f"move {url}").stdout
    assert contents(url) == contents(settings.database_url)
    assert "set FRONTIER_DATABASE_URL" in frontier("backup stale").stderr
    (settings.data / "moved").unlink()
    assert "holds data already" in frontier(f"move {url}").stderr

    moved = create_app(replace(settings, database_url=url))
    client = moved.test_client()
    client.set_cookie("frontier", task.client.get_cookie("frontier").value)
    assert visit(client, task.path).fields()["part-cost"] == "∞ ü"
    with Session(moved.extensions["engine"]) as db:  # new rows get new ids
        other = School(moved, db, "other")
        assert other.sit(other.set_exam(), other.add())


@pytest.mark.sqlite
@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
@pytest.mark.parametrize(
    "revision", sorted(path.name[:4] for path in SCRIPTS.glob("versions/0*"))[:-1]
)
def test_a_filled_database_of_each_revision_upgrades_whole(
    filled, settings, tmp_path, request, engine, revision
):
    is_file = engine == "sqlite"
    url = file_url(tmp_path / "old") if is_file else request.getfixturevalue("new_database")("old")
    with connected(url) as old, connected(settings.database_url) as new:
        config = Config(attributes={"connection": old})
        config.set_main_option("script_location", str(SCRIPTS))
        command.upgrade(config, revision)
        before, current = {}, {table.name: table for table in tables_of(new)}
        for table in tables_of(old):
            query = select(*(current[table.name].c[name] for name in table.c.keys()))  # noqa: SIM118
            for row in new.execute(query).mappings():
                old.execute(table.insert(), dict(row))
            before[table] = old.execute(select(table).order_by(*table.primary_key)).all()
        old.commit()

    migrate(url, tmp_path)
    [backup] = tmp_path.glob("frontier-backup-*")
    for each in (url, file_url(backup)):
        with connected(each) as upgraded:
            for table in tables_of(upgraded):
                for was, rows in before.items():
                    if was.name == table.name:
                        kept = select(*(table.c[column.name] for column in was.c))
                        assert upgraded.execute(kept.order_by(*table.primary_key)).all() == rows
    assert sum(map(len, before.values())) > 15


def test_a_backup_never_replaces_a_good_one_with_nothing(frontier, filled, settings, monkeypatch):
    frontier("backup saved")
    assert "own files" in frontier(f"backup {settings.data}/secret.key --overwrite").stderr
    monkeypatch.setenv("FRONTIER_DATA", "mis?typed%41")
    monkeypatch.delenv("FRONTIER_DATABASE_URL")
    assert "is empty" in frontier("backup saved --overwrite").stderr
    assert Path("mis?typed%41/frontier.sqlite").exists()
    assert contents(file_url(Path("saved")))["attempts"]


@pytest.mark.sqlite
@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_database_that_will_not_open_is_set_aside_by_a_restore(
    frontier, filled, app, db, settings, fault
):
    frontier("backup saved")
    before, live = contents(settings.database_url), settings.data / "frontier.sqlite"
    db.close()
    app.extensions["engine"].dispose()
    with closing(sqlite3.connect(live)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")
    if fault == "damaged":
        live.write_bytes(b"x" * 4096 + live.read_bytes()[4096:])
    spoilt = live.read_bytes()
    assert "--overwrite" in frontier("restore saved").stderr
    kept = frontier("restore saved --overwrite").stdout.split()[-1].removesuffix(".")
    assert (contents(settings.database_url), Path(kept).read_bytes()) == (before, spoilt)


@pytest.mark.parametrize(
    "url",
    ["postgresql://me:s3cret/name", "postgresql://me:a@s3cret@db/name", "sqlite://", "s3cret"],
)
def test_a_bad_url_gets_one_line_without_its_password(frontier, url):
    [error] = frontier(f"move {url}").stderr.splitlines()
    assert ("looks like" in error, "s3cret" in error) == (True, False)
