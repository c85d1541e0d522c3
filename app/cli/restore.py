"""`frontier restore`."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--overwrite", is_flag=True, help="Replace the data that is here, after backing it up."
)
def restore(file: Path, overwrite: bool) -> None:
    """Check the backup FILE, and make it the data."""
    from app.cli.stored import in_one_line
    from app.database import backups
    from config import Settings

    with in_one_line("restore"):
        settings = Settings.from_environment()
        kept = backups.restore(file, settings.database_url, settings.data, overwrite)
    click.echo(f"Restored {file}." + (f" What was here before is in {kept}." if kept else ""))
