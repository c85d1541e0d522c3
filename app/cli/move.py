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
    from config import Settings

    with database():
        rows = backups.move(Settings.from_environment().database_url, url)
    click.echo(
        f"Copied {rows:,} rows. Set FRONTIER_DATABASE_URL to that URL, and start the server."
    )
