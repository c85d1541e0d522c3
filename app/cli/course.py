"""`frontier course`: creating and listing courses."""

import click

from grader.solver.rules import PROFILES


@click.group()
def course() -> None:
    """Create and list courses."""


@course.command()
@click.argument("name", metavar="COURSE")
@click.option("--title", help="What students see. By default it is the short name.")
@click.option("--time-zone", default="UTC", show_default=True, help="Such as Europe/Helsinki.")
@click.option("--profile", type=click.Choice(list(PROFILES), False), default="standard")
@click.option("--instructor", metavar="USERNAME", help="The account that will run it.")
def create(
    name: str, title: str | None, time_zone: str, profile: str, instructor: str | None
) -> None:
    """Create a course with the short name COURSE."""
    from app.accounts.users import find_account
    from app.cli.stored import AUTHOR, database
    from app.courses.catalog import create_course
    from app.courses.codes import show_code
    from app.courses.members import invite_staff
    from app.courses.times import find_zone
    from app.models import Course

    with database() as db:
        account = find_account(db, instructor) if instructor else None
        made = Course(name=name, title=title or name, profile=profile)
        made.time_zone = find_zone(time_zone)
        create_course(db, made, account)
        click.echo(f"Created {made.name}. Its course code is {show_code(made.join_code or '')}.")
        if not account:
            code = invite_staff(db, made.id, "Instructor", "instructor", AUTHOR).code or ""
            click.echo(f"To become its instructor, enter {show_code(code)} on the page /join.")


@course.command("list")
def list_courses() -> None:
    """List the courses, each with its students and assessments."""
    from sqlalchemy import select

    from app.assessments.editing import assessments_of
    from app.cli.stored import database
    from app.cli.terminal import table
    from app.courses.members import head_count
    from app.models import Course

    with database() as db:
        rows = [("Course", "Title", "Students", "Assessments")]
        for each in db.scalars(select(Course).order_by(Course.name)).all():
            names = ", ".join(found.name for found in assessments_of(db, each))
            rows.append((each.name, each.title, str(head_count(db, each.id)), names))
        click.echo(table(rows) if len(rows) > 1 else "There are no courses yet.")
