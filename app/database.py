"""Connecting to the database, and bringing its tables up to date."""

import sqlite3
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, create_engine, event

from app.models import now

BUSY_TIMEOUT_MS = 10_000


class MigrationError(Exception):
    """The database cannot be brought up to date, and is as it was."""


def connect(url: str) -> Engine:
    """An engine on which reading takes no lock.

    Python's SQLite driver begins a transaction only at the first write. A transaction that began
    with a read could not wait for the write lock, and would fail with "database is locked".
    """
    engine = create_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript(
        f"PRAGMA busy_timeout={BUSY_TIMEOUT_MS}; PRAGMA journal_mode=WAL;"
        "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
    )


def migrate(url: str, scripts: Path | None = None) -> None:
    """Create the tables or upgrade them, all or nothing."""
    config = Config()
    location = str(scripts or files("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    engine = connect(url)
    file = Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None
    if file:
        _create_private(file)
    try:
        with engine.connect() as connection:
            config.attributes["connection"] = connection
            _upgrade(connection, config, file)
    finally:
        engine.dispose()


def _upgrade(connection: Connection, config: Config, file: Path | None) -> None:
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current == known[0]:
        return
    if current and current not in known:
        raise MigrationError("the database was written by a newer release of Frontier")
    if file:
        if current:
            backup = file.with_stem(f"{file.stem}-backup-{now():%Y%m%d-%H%M%S-%f}")
            _create_private(backup)
            connection.exec_driver_sql("VACUUM INTO ?", (str(backup),))
        # Rebuilding a table with foreign keys on would delete the rows that refer to it.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(config, "head")
    if file and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise MigrationError(f"upgrading would leave rows of {orphan[0]} without their parent")
    connection.commit()


def _create_private(file: Path) -> None:
    # SQLite keeps an existing file's permissions, and gives its journal the same.
    if not file.exists():
        file.touch(mode=0o600)
