"""The database, for the commands that need it."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from sqlalchemy import make_url
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.orm import Session

from app.database import MigrationError, connect, migrate
from app.refusal import Refusal
from config import Settings, SettingsError

# Who made a change, in a course's record.
AUTHOR = "the command line"


@contextmanager
def database() -> Iterator[Session]:
    """Created or upgraded first. A refusal or a fault ends the command with one line."""
    with in_one_line("open"):
        settings = Settings.from_environment()
        migrate(settings.database_url, settings.data)
    engine = connect(settings.database_url)
    try:
        with in_one_line("use"), Session(engine, expire_on_commit=False) as db:
            yield db
    finally:
        engine.dispose()


def place_of(settings: Settings) -> str:
    """For people, so without any password."""
    url = make_url(settings.database_url)
    return str(url.database if url.get_backend_name() == "sqlite" else url.set(query={}))


@contextmanager
def in_one_line(verb: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, SettingsError) as refusal:
        raise click.ClickException(" ".join(str(refusal).splitlines())) from refusal
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"cannot use {error.filename}: {error.strerror}") from error
    except (MigrationError, SQLAlchemyError) as error:
        cause = str(error.orig if isinstance(error, DBAPIError) else error).splitlines()[0]
        raise click.ClickException(f"cannot {verb} the database: {cause}") from error
