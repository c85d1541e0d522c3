"""`frontier move`."""

import click


@click.command()
@click.argument("url")
def move(url: str) -> None:
    """Copy all data to the empty database at URL, such as postgresql://user@host/frontier.

    Stop the server first: what it saves afterwards stays behind.
    """
    from app.cli.stored import database
    from app.database import backups
    from config import MOVED, Settings

    with database():
        settings = Settings.from_environment()
        rows = backups.move(settings.database_url, url)
        (settings.data / MOVED).touch(mode=0o600)
    click.echo(
        f"Copied {rows:,} rows. Set FRONTIER_DATABASE_URL to that URL, and start the server."
    )
