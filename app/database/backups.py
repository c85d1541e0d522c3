"""Backing up, restoring, and moving to another database. A backup is always a SQLite file."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url, select, text
from sqlalchemy.exc import DatabaseError, OperationalError

from app.database.copying import copy_rows, read_one_moment, tables_of
from app.database.engine import connected, is_sqlite
from app.database.migrating import MigrationError, backup_name, migrate, revision_of, write_copy
from app.models import Course, User
from app.refusal import Refusal
from config import file_url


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
        kept = _make_room(url, backup_name(folder), overwrite)
        _replace_rows(copy, url)
    return kept


def _make_room(url: str, kept: Path, overwrite: bool) -> Path | None:
    try:
        migrate(url, kept.parent)
        if not holds_data(url):
            return None
        if overwrite:
            back_up(url, kept)
    except OperationalError:  # it is busy or out of reach, and may be sound
        raise
    except (DatabaseError, MigrationError) as error:
        if make_url(url).get_backend_name() != "sqlite":
            raise Refusal(
                "The database here cannot be opened. Restore into an empty one."
            ) from error
        if overwrite:  # it is damaged, or from a newer release
            for end in ("", "-wal", "-shm"):
                if (file := Path(f"{make_url(url).database}{end}")).exists():
                    shutil.move(file, f"{kept}{end}")
            migrate(url)
    if not overwrite:
        raise Refusal("There is data here already. To replace it, add --overwrite.")
    return kept


def move(url: str, destination: str) -> int:
    migrate(destination)
    if holds_data(destination):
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


def holds_data(url: str) -> bool:
    with connected(url) as connection:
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
