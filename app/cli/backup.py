"""`frontier backup`."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, overwrite: bool) -> None:
    """Write all data, as it is at one moment, to FILE. The server may be running."""
    from app.cli.stored import database
    from app.database.backups import back_up
    from config import Settings

    if file.exists() and not overwrite:
        raise click.ClickException(f"{file} exists. Choose another name, or add --overwrite.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with database() as db:
        live = Path(db.get_bind().engine.url.database or "")
        if file.exists() and live.exists() and file.samefile(live):
            raise click.ClickException(f"{file} is the database itself.")
        back_up(Settings.from_environment().database_url, file)
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")
