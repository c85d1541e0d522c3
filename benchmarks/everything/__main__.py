"""Building the courses, and timing each part on them."""

import multiprocessing
import shutil
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from app.factory import create_app
from app.quizzes import built_in_quizzes
from benchmarks.everything import browser, commands, course, requests
from benchmarks.everything.results import Results, tables
from benchmarks.hall.setting import database
from config import Settings
from generators.catalog import kind_names

SMALL, LONG_HISTORY = 40, 2000
PARTS = ("browser", "requests", "commands")


def _refuse_gaps(scratch: Path) -> None:
    app = create_app(Settings.in_folder(scratch))
    if missing := requests.without_an_entry(app) | commands.without_an_entry():
        raise click.ClickException(f"These have no entry: {', '.join(sorted(missing))}.")


def _build(folder: Path, size: int) -> Iterator[tuple[int, Path]]:
    """The small course and then the large one, unless the folder has them."""
    small, large = folder / str(SMALL), folder / str(size)
    if not small.exists():
        quizzes = sorted(built_in_quizzes().values(), key=lambda quiz: -len(quiz.tasks))
        with database(small) as db:
            course.found(db, SMALL, quizzes, kind_names())
    if not large.exists():
        with database(shutil.copytree(small, large)) as db:
            course.grow(db, size, LONG_HISTORY)
    yield from {SMALL: small, size: large}.items()


def _time(part: str, data: Path, runs: int, only: str) -> Results:
    if part == "browser":
        return browser.time_in_chromium(data, runs)
    if part == "commands":
        return commands.time_commands(data, runs, only)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(requests.time_requests, data, runs, only).result()


@click.command()
@click.option("--students", default=4000, show_default=True, type=click.IntRange(SMALL, 20_000))
@click.option("--runs", default=4, show_default=True, type=click.IntRange(1), help="Of each entry.")
@click.option("--part", "parts", multiple=True, default=PARTS, type=click.Choice(PARTS))
@click.option("--only", default="", help="Only the requests and commands with this in their name.")
@click.option("--processor", is_flag=True, help="Show processor time, for a busy machine.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Build the courses in this folder, or use those that it has.",
)
def main(
    students: int, runs: int, parts: tuple[str, ...], only: str, processor: bool, keep: Path | None
) -> None:
    measured: dict[int, Results] = {}
    if "browser" in parts and not browser.find_chromium():
        raise click.ClickException("The part `browser` needs Chromium on the PATH.")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        _refuse_gaps(scratch)
        for size, built in list(_build(keep or scratch / "built", students)):
            for part in parts:
                click.echo(f"{size:,} students: {part}", err=True)
                data = shutil.copytree(built, scratch / "data")
                with database(data):  # a kept course may need upgrading
                    pass
                measured.setdefault(size, {}).update(_time(part, data, runs, only))
                shutil.rmtree(data)
    click.echo("\n".join(tables(measured, processor)))


if __name__ == "__main__":
    main()
