"""Connecting to SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, make_url

from app.refusal import Refusal

BUSY_TIMEOUT_MS = 10_000


def connect(url: str) -> Engine:
    """An engine on which reading takes no lock.

    Python's SQLite driver begins a transaction only at the first write. A transaction that began
    with a read could not wait for the write lock, and would fail with "database is locked".
    """
    address = make_url(url)
    if address.get_backend_name() == "sqlite":
        engine = create_engine(address, hide_parameters=True)
        event.listen(engine, "connect", _configure_sqlite)
        return engine
    if address.get_backend_name() not in ("postgresql", "postgres"):
        raise Refusal("A database's URL has to begin with sqlite:// or postgresql://.")
    try:
        return create_engine(
            address.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={"connect_timeout": 10, "options": f"-c lock_timeout={BUSY_TIMEOUT_MS}"},
        )
    except ImportError as error:
        raise Refusal("PostgreSQL needs its driver: install frontier[postgresql].") from error


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript(
        f"PRAGMA busy_timeout={BUSY_TIMEOUT_MS}; PRAGMA journal_mode=WAL;"
        "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
    )


@contextmanager
def connected(url: str) -> Iterator[Connection]:
    engine = connect(url)
    if engine.dialect.name == "sqlite":
        create_private(Path(engine.url.database or ""))
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def file_url(file: Path) -> str:
    return make_url("sqlite://").set(database=str(file)).render_as_string()


def create_private(file: Path) -> None:
    # SQLite keeps an existing file's permissions, and gives its journal the same.
    if not file.exists():
        file.touch(mode=0o600)
