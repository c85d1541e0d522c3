"""The data folder, and the migrations."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from app.database import MigrationError, migrate
from app.models import Base
from config import Settings


@pytest.fixture
def upgrade_with(settings, tmp_path):
    """Migrate the app's database with one more migration, whose body is given."""

    def upgrade_with(body):
        scripts = shutil.copytree(files("migrations"), tmp_path / "migrations")
        head = ScriptDirectory(scripts).get_current_head()
        (scripts / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'next', {head!r}\n"
            f"def upgrade():\n    {body}\n"
        )
        migrate(settings.database_url, settings.data, scripts)

    return upgrade_with


def test_the_models_match_the_migrations(db):
    context = MigrationContext.configure(db.connection(), opts={"compare_type": True})
    assert compare_metadata(context, Base.metadata) == []


@pytest.mark.sqlite
def test_sqlite_is_durable_and_checks_foreign_keys(db):
    names = ("journal_mode", "synchronous", "foreign_keys")
    assert [db.scalar(text(f"PRAGMA {name}")) for name in names] == ["wal", 2, 1]


@pytest.mark.sqlite
def test_rebuilding_a_table_keeps_its_children_and_leaves_a_backup(task, upgrade_with, tmp_path):
    task.press("Save", {"part-cost": "7"})
    upgrade_with("with op.batch_alter_table('attempts', recreate='always'): pass")
    assert task.reload().fields()["part-cost"] == "7"
    (backup,) = (tmp_path / "data").glob("frontier-backup-*.sqlite")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM drafts").fetchone() == (2,)


@pytest.mark.sqlite
def test_a_migration_that_orphans_rows_is_undone(task, upgrade_with):
    with pytest.raises(MigrationError, match="attempts"):
        upgrade_with("op.drop_table('marks'); op.execute('DELETE FROM users')")
    assert task.reload().path == task.path


@pytest.mark.sqlite
def test_a_database_from_a_newer_release_is_refused(app, upgrade_with):
    upgrade_with("pass")
    with pytest.raises(MigrationError, match="newer release"):
        migrate(str(app.extensions["engine"].url))


def test_workers_that_start_together_agree_on_the_secret(tmp_path):
    settings = Settings.in_folder(tmp_path / "one")
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(lambda _: settings.secret_key(), range(8)))
    assert len(secret) == 64
    assert secret != Settings.in_folder(tmp_path / "two").secret_key()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_data_is_private_to_its_owner(tmp_path):
    settings = Settings.in_folder(tmp_path / "data")
    migrate(settings.database_url)
    settings.secret_key()
    modes = {p.name: p.stat().st_mode & 0o777 for p in [settings.data, *settings.data.iterdir()]}
    assert modes == {"data": 0o700, "frontier.sqlite": 0o600, "secret.key": 0o600}
