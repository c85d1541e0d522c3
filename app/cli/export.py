"""`frontier export`: a course's scores as a spreadsheet, or as a file for an LMS."""

from collections.abc import Iterator
from contextlib import nullcontext

import click

from app.assessments.editing import find_assessment
from app.assessments.sitting import hand_in_overdue
from app.cli.roster import announce, opened_table
from app.cli.stored import database
from app.courses.catalog import find_course
from app.exports.exporting import FORMATS, Export, Options, prepare, template_for
from app.marks import regrade_jobs
from app.rosters.matching import described


@click.command()
@click.argument("course")
@click.option("--assessment", metavar="NAME", help="One assessment.  [default: all]")
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), required=True)
@click.option("--percent", is_flag=True, help="Percentages in place of points.")
@click.option("--zeros", is_flag=True, help="Give 0 to students without an attempt.")
@click.option("--template", metavar="FILE", help="The LMS's gradebook download, to fill in.")
@click.option("--column", metavar="TITLE", help="The template's column for --assessment.")
@click.option("-o", "--output", metavar="FILE", required=True, help="- is standard output.")
def export(
    course: str,
    assessment: str | None,
    format: str,
    percent: bool,
    zeros: bool,
    template: str | None,
    column: str | None,
    output: str,
) -> None:
    """Write a course's scores to a file, and list who is left out."""
    if column is not None and not (template and assessment):
        raise click.UsageError("--column needs --template and --assessment")
    with database() as db:
        found = find_course(db, course)
        only = find_assessment(db, found, assessment) if assessment else None
        columns = {only.name: column} if only and column is not None else {}
        announce("Collecting the scores")
        # No server may be running to do these.
        hand_in_overdue(db)
        regrade_jobs.finish_applying(db)
        with opened_table(template) if template else nullcontext() as data:
            filled = None if data is None else template_for(format, data)
            prepared = prepare(db, found, only, Options(format, percent, zeros, filled, columns))
        announce(f"Writing {prepared.count:,} students")
        content = prepared.write()
        with click.open_file(output, "wb") as stream:
            stream.write(content)
    click.echo("\n".join(_report(prepared)), err=output == "-")


def _report(prepared: Export) -> Iterator[str]:
    for member, reason in prepared.left_out:
        yield f"Left out: {described(member)}. {reason}."
    if upload := prepared.upload:
        for member in upload.unverified:
            yield f"Typed their own identifiers: {described(member)}."
        for student in upload.strangers:
            yield f"In the template, but not in the course: {described(student)}."
    yield from prepared.notes
    yield f"Students exported: {prepared.count:,}. Left out: {len(prepared.left_out):,}."
    if upload:
        yield upload.system.steps
