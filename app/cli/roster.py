"""`frontier roster`: import a class list, or print a course's."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.cli.inputs import json_option
from app.cli.stored import AUTHOR, database
from app.cli.terminal import table
from app.courses.catalog import find_course
from app.courses.members import students
from app.refusal import Refusal
from app.rosters.columns import FIELDS, Choices
from app.rosters.encodings import encoding_name
from app.rosters.importing import Plan, import_roster, plan_import
from app.rosters.matching import Person
from app.rosters.reading import read_layout, read_roster
from app.rosters.tables import MAX_BYTES

LISTED = ("name", "email", "student_id", "section", "login")


@contextmanager
def opened_table(file: str) -> Iterator[bytes]:
    """The bytes of a file, or of standard input for "-". A refusal then names the file."""
    with click.open_file(file, "rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        yield data
    except Refusal as refusal:
        name = "standard input" if file == "-" else click.format_filename(file)
        raise Refusal(f"{name}: {refusal}") from refusal


def announce(stage: str) -> None:
    """For someone at a terminal: with thousands of students, each stage takes seconds."""
    if sys.stderr.isatty():
        click.echo(f"{stage}…", err=True)


def _read_columns(_ctx: object, _parameter: object, given: tuple[str, ...]) -> dict[str, int]:
    pairs = [text.partition("=")[::2] for text in given]
    if not all(name in FIELDS and number.isdecimal() for name, number in pairs):
        raise click.BadParameter(f"write FIELD=NUMBER, with a field among {', '.join(FIELDS)}")
    return {name: int(number) for name, number in pairs}


@click.group()
def roster() -> None:
    """Import a class list, or print a course's."""


@roster.command("import")
@click.argument("course")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--encoding", metavar="NAME", help="The file's encoding, as in cp1250.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--header", type=click.IntRange(0), help="The header's line, or 0 for none.")
@click.option(
    "--column",
    "columns",
    metavar="FIELD=NUMBER",
    multiple=True,
    callback=_read_columns,
    help=f"Where a field is, from 1, or 0 to ignore it. Fields: {', '.join(FIELDS)}.",
)
@click.option("--link", is_flag=True, help="Also match students who joined with the course code.")
def import_(
    course: str,
    file: str,
    dry_run: bool,
    encoding: str | None,
    sheet: str | None,
    header: int | None,
    columns: dict[str, int],
    link: bool,
) -> None:
    """Add and update the students that FILE lists. Nobody is dropped."""
    with database() as db:
        course_id = find_course(db, course).id
        with opened_table(file) as data:
            announce("Reading the file")
            listed = read_roster(read_layout(data, Choices(encoding, sheet, header, columns)))
            announce(f"Matching {len(listed.students):,} students")
            if dry_run:
                plan = plan_import(db, course_id, listed)
            else:
                plan = import_roster(db, course_id, listed, AUTHOR, link)
    source = listed.layout.table
    how = f"as {encoding_name(source.encoding)}" if source.encoding else f"sheet {source.sheet}"
    click.echo(f"Read {how}.")
    for rows in filter(None, _report(plan, dry_run, link)):
        click.echo(table(rows))
    click.echo(f"{'Dry run, nothing stored' if dry_run else 'Imported'}: {plan.summary(link)}.")
    if plan.links and not link:
        click.echo(f"{len(plan.links):,} of those added may have joined already; see --link.")


def _report(plan: Plan, in_full: bool, link: bool) -> Iterator[list[list[str]]]:
    """After an import, only the rows that need a look."""
    yield [
        ["link" if link and joined else "add", *_cells(student), note]
        for student, joined, note in plan.added
        if in_full or note
    ]
    yield [["change", update.member.label, "; ".join(update.changes)] for update in plan.changed]
    yield [["stays dropped", member.label] for member in plan.dropped]
    yield [["skip", *skipped] for skipped in plan.skipped]


def _cells(person: Person) -> list[str]:
    return [getattr(person, name) or "" for name in LISTED]


@roster.command("list")
@click.argument("course")
@json_option
def list_(course: str, as_json: bool) -> None:
    """Print the students who are not dropped, in the order in which they were added."""
    with database() as db:
        members = sorted(students(db, find_course(db, course).id), key=lambda member: member.id)
    if as_json:
        listed = [{name: getattr(member, name) for name in LISTED[:4]} for member in members]
        click.echo(json.dumps(listed, ensure_ascii=False))
    elif members:
        headings = ["Name", "Email", "Student number", "Section", "LMS username"]
        click.echo(table([headings, *map(_cells, members)]))
    else:
        click.echo("The course has no students yet. Add them with: frontier roster import")
