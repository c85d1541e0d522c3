"""`frontier regrade`: marking an assessment's answers again."""

from typing import Any

import click

from app.cli.terminal import progress, table
from grader.numbers import rounded


@click.command()
@click.argument("course")
@click.argument("assessment")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--task", type=click.IntRange(min=1), help="Only the task with this number.")
@click.option("--fresh-keys", is_flag=True, help="Work out the keys again too.")
@click.option("--may-lower", is_flag=True, help="Let marks go down.")
@click.option("--replace-overrides", is_flag=True, help="Replace marks that were given by hand.")
@click.option("--reason", default="", help="Students whose marks change see this.")
def regrade(course: str, assessment: str, dry_run: bool, reason: str, **choices: Any) -> None:
    """Mark the answers to ASSESSMENT again. By default no mark goes down, and overrides stay."""
    from app.assessments.editing import find_assessment
    from app.cli.stored import AUTHOR, database
    from app.courses.catalog import find_course
    from app.courses.members import students
    from app.marks import regrading
    from app.marks.gradebook import columns

    options = regrading.Options(**choices)
    with database() as db:
        wanted = find_assessment(db, find_course(db, course), assessment)
        if (options.task or 0) > (tasks := len(columns(wanted))):
            raise click.ClickException(f"{wanted.name} has only {tasks} tasks.")
        length = regrading.how_many(db, wanted, options)
        to_do = progress(regrading.to_regrade(db, wanted, options), length, "Marking")
        found = regrading.work_out(wanted, to_do, options)

        names = {each.id: each.label for each in students(db, wanted.course_id, dropped_too=True)}
        rows = [
            (names[d.task.member_id or 0], str(d.task.number), *map(rounded, d.points), d.outcome)
            for d in found.differences
        ]
        if rows:
            click.echo(table([("Student", "Task", "Now", "Regraded", "Outcome"), *rows]))
        if found.reworded:
            click.echo(
                f"{found.reworded:,} questions would now read differently, and keep their keys."
            )
        if dry_run:
            click.echo(f"{len(found.changes):,} of {found.looked_at:,} marks would change.")
        else:
            stored = regrading.apply(db, wanted, found, AUTHOR, reason)
            click.echo(f"Changed {stored:,} of {found.looked_at:,} marks.")
