"""Creating the tables, and bringing them up to date."""

from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from app.database.copying import copy_rows, read_one_moment
from app.database.engine import connected, create_private, is_sqlite
from app.models import now
from config import file_url

SCRIPTS = Path(str(files("migrations")))
MIGRATING = 0x46524F4E  # the number of PostgreSQL's advisory lock


class MigrationError(Exception):
    """The database cannot be brought up to date, and is as it was."""


def revision_of(connection: Connection) -> str | None:
    is_ours = inspect(connection).has_table("alembic_version")
    return connection.scalar(text("SELECT version_num FROM alembic_version")) if is_ours else None


def migrate(url: str, backups: Path | None = None, scripts: Path = SCRIPTS) -> None:
    """All or nothing. Before an upgrade, a copy goes into the folder `backups`."""
    # A script's name starts with its revision, so a database that is current needs no Alembic.
    known = sorted(path.stem.partition("_")[0] for path in scripts.glob("versions/[!_]*.py"))
    with connected(url) as connection:
        current = revision_of(connection)
        if current == known[-1]:
            return
        if current and current not in known:
            raise MigrationError("the database was written by a newer release of Frontier")
        if current and backups:
            write_copy(url, backup_name(backups))
        _upgrade(connection, scripts, "head")


def backup_name(folder: Path) -> Path:
    return folder / f"frontier-backup-{now():%Y%m%d-%H%M%S-%f}.sqlite"


def write_copy(url: str, file: Path) -> None:
    """The database at one moment, as a new SQLite file. Writers need not stop for it."""
    create_private(file)
    with connected(url) as source:
        if is_sqlite(source):
            source.exec_driver_sql("VACUUM INTO ?", (str(file),))
            return
        read_one_moment(source)
        with connected(file_url(file)) as target:
            _upgrade(target, SCRIPTS, revision_of(source) or "base")
            copy_rows(source, target)
            target.commit()


def _upgrade(connection: Connection, scripts: Path, revision: str) -> None:
    """Under a lock, since several servers may start at once."""
    from alembic import command
    from alembic.config import Config

    if is_sqlite(connection):
        # Rebuilding a table with foreign keys on would delete the rows that refer to it.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        if connection.scalar(text("SHOW server_encoding")) != "UTF8":
            raise MigrationError("create the PostgreSQL database with the encoding UTF8")
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATING})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, revision)
    if is_sqlite(connection) and (table := connection.scalar(text("PRAGMA foreign_key_check"))):
        raise MigrationError(f"upgrading would leave rows of {table} without their parent")
    connection.commit()
