"""Connecting to the database, and bringing its tables up to date."""

import sqlite3
from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, inspect, text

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
    scripts = scripts or Path(str(files("migrations")))
    engine = connect(url)
    file = Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None
    if file:
        _create_private(file)
    try:
        with engine.connect() as connection:
            _upgrade(connection, scripts, file)
    finally:
        engine.dispose()


def _upgrade(connection: Connection, scripts: Path, file: Path | None) -> None:
    # A script's name starts with its revision, so a database that is current needs no Alembic.
    known = sorted(path.stem.partition("_")[0] for path in scripts.glob("versions/[!_]*.py"))
    has_tables = inspect(connection).has_table("alembic_version")
    current = has_tables and connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == known[-1]:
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
    _run_scripts(connection, scripts)
    if file and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise MigrationError(f"upgrading would leave rows of {orphan[0]} without their parent")
    connection.commit()


def _run_scripts(connection: Connection, scripts: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")


def _create_private(file: Path) -> None:
    # SQLite keeps an existing file's permissions, and gives its journal the same.
    if not file.exists():
        file.touch(mode=0o600)
