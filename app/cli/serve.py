"""`frontier serve`: the web app under a production server."""

import os
import socket
import threading
import time

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 2),
    show_default=True,
    type=click.IntRange(min=1),
    help="The number of server processes.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the quiz to browsers."""
    from app.accounts.invitations import invite_the_first
    from app.cli.stored import database, place_of
    from app.server import serve_forever, start_housekeeping
    from config import Settings

    address = _free_address(host, port)
    with database() as db:
        settings = Settings.from_environment()
        settings.secret_key()
        token = invite_the_first(db)
    start_housekeeping(settings.database_url)
    click.echo(f"Data is kept in {place_of(settings)}")
    threading.Thread(target=_announce, args=(address, port, token), daemon=True).start()
    serve_forever("app.factory:create_served_app", address, port, workers)


def _free_address(host: str, port: int) -> str:
    """The host's IP address. Granian would share a busy port with another Granian, so try it."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.socket(family) as probe:
            if os.name == "posix":  # where a port that was just closed lingers
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            return str(probe.getsockname()[0])
    except OSError as error:
        raise click.ClickException(
            f"cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error


def _announce(address: str, port: int, token: str | None) -> None:
    """Print the address once it answers."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.05)
    shown = f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{port}"
    if token:
        click.echo(f"To become the first instructor, open {url}/invitations/{token}")
    click.echo(f"Frontier is running at {url}/ (Ctrl+C stops it)")
