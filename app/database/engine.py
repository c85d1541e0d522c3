"""Connecting to SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.refusal import Refusal

BUSY_TIMEOUT_MS = 10_000
POOL_SIZE = 8  # two for each of a worker's threads


def connect(url: str) -> Engine:
    """An engine on which reading takes no lock.

    Python's SQLite driver begins a transaction only at the first write. A transaction that began
    with a read could not wait for the write lock, and would fail with "database is locked".
    """
    address = _read_url(url)
    if address.get_backend_name() == "sqlite":
        engine = create_engine(address, hide_parameters=True, pool_size=POOL_SIZE)
        event.listen(engine, "connect", _configure_sqlite)
        return engine
    try:
        return create_engine(
            address.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=POOL_SIZE,
            pool_pre_ping=True,
            connect_args={
                "connect_timeout": 10,
                "client_encoding": "utf8",
                "options": f"-c lock_timeout={BUSY_TIMEOUT_MS}",
            },
        )
    except ImportError as error:
        raise Refusal("PostgreSQL needs its driver: install frontier[postgresql].") from error


def _read_url(url: str) -> URL:
    """No message repeats it, since it may hold a password."""
    with suppress(ArgumentError, ValueError):
        address = make_url(url)
        if address.get_backend_name() == "sqlite" and address.database not in (
            None,
            "",
            ":memory:",
        ):
            return address
        if address.get_backend_name() in ("postgresql", "postgres") and "@" not in str(
            address.host
        ):
            return address
    raise Refusal(
        "A database's URL looks like postgresql://user:password@host:5432/name or "
        "sqlite:///file. In a password, write @ as %40."
    )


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


def create_private(file: Path) -> None:
    # SQLite keeps an existing file's permissions, and gives its journal the same.
    if not file.exists():
        file.touch(mode=0o600)
