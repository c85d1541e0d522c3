"""What an instructor waits for in a large course, and how that grows with the class."""

import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
from sqlalchemy.orm import Session

from app.courses.catalog import find_course
from app.courses.members import staff, students
from app.database import migrate
from app.factory import create_app
from app.housekeeping import do_a_round
from app.models import User
from benchmarks.client import FRONTIER, Client, Server
from benchmarks.timing import Timings
from config import Settings

EXAM = "/courses/demo/assessments/midterm"
PAGES = {
    "Gradebook": f"{EXAM}/gradebook",
    "Statistics": f"{EXAM}/insight",
    "Live view": f"{EXAM}/live",
    "People": "/courses/demo/people",
}
FORMATS = ("csv", "xlsx", "canvas", "moodle", "blackboard", "brightspace")
# In milliseconds for 400 students, by the first word of what is timed.
TARGETS = {"Gradebook": 300, "Statistics": 300, "Export": 1000, "Regrade": 10_000}


def frontier(server: Server, *arguments: str) -> None:
    command = [str(FRONTIER), *arguments]
    done = subprocess.run(command, env=server.environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr.strip())


def prepare(data: Path) -> tuple[int, str]:
    """The size of the class, and its instructor's cookie, which spares changing their password."""
    settings = Settings.in_folder(data)
    migrate(settings.database_url)
    app = create_app(settings)
    with Session(app.extensions["engine"], expire_on_commit=False) as db:
        while do_a_round(db):  # or the server would be issuing variants while it is timed
            pass
        course = find_course(db, "demo")
        size, instructor = len(students(db, course.id)), staff(db, course.id)[0]
        login_key = db.get_one(User, instructor.user_id).login_key
    app.extensions["engine"].dispose()
    browser, name = app.test_client(), app.config["SESSION_COOKIE_NAME"]
    with browser.session_transaction() as session:
        session["_user_id"] = login_key
    cookie = browser.get_cookie(name)
    assert cookie
    return size, f"{name}={cookie.value}"


def jobs(server: Server, cookie: str, out: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    instructor = Client(server.port)
    instructor.headers["Cookie"] = cookie
    for name, path in PAGES.items():
        yield name, partial(instructor.get, path)
    run = partial(frontier, server)
    instructor.get(f"{EXAM}/export")  # for the form's token
    for form in FORMATS:
        fields = {"format": form, "scale": "points", "step": "download"}
        yield f"Export {form}, browser", partial(instructor.post, f"{EXAM}/export", fields)
        options = ("--assessment", "midterm", "--format", form, "-o", str(out / f"scores.{form}"))
        yield f"Export {form}, command", partial(run, "export", "demo", *options)
    yield "Regrade", partial(run, "regrade", "demo", "midterm", "--dry-run")


def measure(data: Path, runs: int, only: tuple[str, ...], out: Path) -> tuple[int, Timings]:
    (size, cookie), timings = prepare(data), Timings()
    with Server(data) as server:
        for name, job in jobs(server, cookie, out):
            if only and not name.casefold().startswith(tuple(map(str.casefold, only))):
                continue
            for _ in range(runs if name in PAGES else 1 + runs // 5):
                with timings.of(name):
                    job()
    timings.report(f"{size:,} students")
    return size, timings


def compare(measured: dict[int, Timings]) -> None:
    """Each median beside its target, which is scaled in proportion to the class."""
    print("\n| Median ms |", " | ".join(f"{size:,} students | Target" for size in measured), "|")
    print("|---|" + "--:|--:|" * len(measured))
    for name in next(iter(measured.values())).milliseconds:
        cells, allowed = [name], TARGETS.get(name.split()[0], 0)
        for size, timings in measured.items():
            took, target = statistics.median(timings.milliseconds[name]), allowed * size / 400
            verdict = f"{target:,.0f}, {'met' if took < target else 'MISSED'}"
            cells += [f"{took:,.0f}", verdict if target else ""]
        print("|", " | ".join(cells), "|")


@click.command()
@click.option(
    "--data",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A data folder that `frontier demo` has filled, in place of building one. Repeatable.",
)
@click.option("--students", "sizes", multiple=True, default=(400, 4000), show_default=True)
@click.option("--runs", default=10, show_default=True, type=click.IntRange(1), help="Of a page.")
@click.option("--only", multiple=True, help="Time only what begins like this. Repeatable.")
def main(data: tuple[Path, ...], sizes: tuple[int, ...], runs: int, only: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = list(data) or [scratch / str(size) for size in sizes]
        for folder, size in zip(folders, () if data else sizes, strict=False):
            frontier(Server(folder), "demo", "--students", str(size))
        compare(dict(measure(folder, runs, only, scratch) for folder in folders))


if __name__ == "__main__":
    main()
