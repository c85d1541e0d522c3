"""A private PostgreSQL server for the tests. With --postgresql, the app's tests all run on it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from app.database import migrate
from app.database.engine import connected
from app.models import Base


def pytest_addoption(parser):
    parser.addoption(
        "--postgresql", action="store_true", help="only the app's tests, on PostgreSQL"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgresql"):
        items[:] = [
            item
            for item in items
            if "settings" in item.fixturenames and not item.get_closest_marker("sqlite")
        ]


@pytest.fixture(scope="session")
def cluster():
    """Gives the URL of a database by its name. The server has a socket, and no port."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    pg_ctl = shutil.which("pg_ctl") or (debians[-1] if debians else None)
    if not pg_ctl:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("this needs PostgreSQL (on Debian: apt install postgresql)")
    owner = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def control(*arguments):
            command = [pg_ctl, "--silent", "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True)

        control("init", "-o", "--username=frontier --encoding=UTF8 --no-locale --no-sync")
        control("start", "-l", f"{folder}/log", "-o", f"-k {folder} -h '' -F")
        yield lambda name: f"postgresql://frontier@/{name}?host={folder}"
        control("stop", "-m", "immediate")


@pytest.fixture(scope="session")
def new_database(cluster):
    def new_database(name):
        with connected(cluster("postgres")) as server:
            server.execution_options(isolation_level="AUTOCOMMIT")
            server.exec_driver_sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            server.exec_driver_sql(f"CREATE DATABASE {name}")
        return cluster(name)

    return new_database


@pytest.fixture(scope="session")
def migrated_postgresql(new_database):
    migrate(url := new_database("migrated"))
    return url


@pytest.fixture
def postgresql(migrated_postgresql):
    """The URL of a database with empty tables."""
    with connected(migrated_postgresql) as connection:
        for table in reversed(Base.metadata.sorted_tables):
            connection.execute(table.delete())
        connection.commit()
    return migrated_postgresql
