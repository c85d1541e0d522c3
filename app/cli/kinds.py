"""`frontier kinds`: what can be generated."""

import click

from app.cli.terminal import table
from generators.catalog import find_kind, kind_names


@click.command()
def kinds() -> None:
    """List the kinds of question, with their topics."""
    found = {name: find_kind(name) for name in kind_names()}
    click.echo(table([(name, k.topic, f"The student {k.summary}.") for name, k in found.items()]))
