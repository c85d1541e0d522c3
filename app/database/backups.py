"""Backing up, restoring, and moving to another database. A backup is always a SQLite file."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, select, text
from sqlalchemy.exc import DatabaseError

from app.database.copying import copy_rows, read_one_moment, tables_of
from app.database.engine import connected, file_url, is_sqlite
from app.database.migrating import MigrationError, backup_name, migrate, revision_of, write_copy
from app.models import Course, User
from app.refusal import Refusal


def back_up(url: str, file: Path) -> None:
    """The file appears whole or not at all."""
    with TemporaryDirectory(dir=file.parent) as folder:
        whole = Path(folder) / "backup"
        write_copy(url, whole)
        with whole.open("rb+") as written:
            os.fsync(written.fileno())
        whole.replace(file)


def restore(file: Path, url: str, folder: Path, overwrite: bool) -> Path | None:
    """Replace the data with a backup's, and say where in `folder` what was there has gone."""
    with TemporaryDirectory(dir=folder) as scratch:
        # The backup itself is never opened, since that could upgrade it.
        copy = file_url(Path(shutil.copyfile(file, Path(scratch) / "restored")))
        _check(copy, file.name)
        with connected(url) as target:
            kept = backup_name(folder) if _holds_data(target) else None
        if kept and not overwrite:
            raise Refusal("There is data here already. To replace it, add --overwrite.")
        if kept:
            back_up(url, kept)
        _replace_rows(copy, url)
    return kept


def move(url: str, destination: str) -> int:
    migrate(destination)
    with connected(destination) as target:
        if _holds_data(target):
            raise Refusal("The destination holds data already. Give an empty database.")
    return _replace_rows(url, destination)


def _check(url: str, name: str) -> None:
    try:
        with connected(url) as backup:
            if not revision_of(backup):
                raise Refusal(f"{name} is not a backup of Frontier.")
            is_sound = backup.scalar(text("PRAGMA integrity_check")) == "ok"
            if not is_sound or backup.scalar(text("PRAGMA foreign_key_check")):
                raise Refusal(f"{name} is damaged.")
        migrate(url)
    except (DatabaseError, MigrationError) as error:
        cause = getattr(error, "orig", error)
        raise Refusal(f"{name} cannot be restored: {cause}.") from error


def _holds_data(connection: Connection) -> bool:
    return any(connection.scalar(select(table.id).limit(1)) for table in (User, Course))


def _replace_rows(source_url: str, target_url: str) -> int:
    """In one transaction, so that a failure changes nothing."""
    with connected(source_url) as source, connected(target_url) as target:
        read_one_moment(source)
        tables = tables_of(target)
        if is_sqlite(target):
            for table in reversed(tables):
                target.execute(table.delete())
        else:
            target.exec_driver_sql(f"TRUNCATE {', '.join(table.name for table in tables)}")
        copied = copy_rows(source, target)
        target.commit()
        return copied
