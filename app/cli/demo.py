"""`frontier demo`: a course to look around in."""

import secrets

import click

from app.cli.terminal import progress, table


@click.command()
@click.option(
    "--students",
    default=120,
    show_default=True,
    type=click.IntRange(1, 10_000),
    help="The size of the class.",
)
@click.option("--seed", help="Any text. The same seed gives the same class, but new passwords.")
def demo(students: int, seed: str | None) -> None:
    """Build a course of simulated students who have sat an exam.

    Running it again replaces that course, with any work that was done in it.
    """
    from app.cli.stored import database
    from app.demo.building import build

    with database() as db:
        sign_ins = build(db, students, seed or secrets.token_hex(16), progress)
    class_size = f"{students:,} {'student' if students == 1 else 'students'}"
    click.echo(f"Built the course demo: {class_size}, a finished midterm and an open homework.\n")
    click.echo(table([("Role", "Username", "Password"), *sign_ins], "  "))
    click.echo("\nThe passwords are shown only now. Start the server with: frontier serve")
