"""`frontier backup`."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, overwrite: bool) -> None:
    """Write all data, as it is at one moment, to FILE. The server may be running."""
    from app.cli.stored import database, place_of
    from app.database.backups import back_up, holds_data
    from config import Settings

    if file.exists() and not overwrite:
        raise click.ClickException(f"{file} exists. Choose another name, or add --overwrite.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with database():
        settings = Settings.from_environment()
        source = place_of(settings)
        own = (Path(f"{source}{end}") for end in ("", "-wal", "-shm"))
        if file.resolve() in [each.resolve() for each in (*own, settings.data / "secret.key")]:
            raise click.ClickException(f"{file} is one of Frontier's own files.")
        if file.exists() and not holds_data(settings.database_url):
            raise click.ClickException(f"{source} is empty, so {file} was left as it is.")
        back_up(settings.database_url, file)
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB) from {source}.")
