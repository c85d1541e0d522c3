"""`frontier user`: what only the server's owner may do to an account."""

import click


@click.group()
def user() -> None:
    """Add an instructor, or reset a password."""


@user.command()
@click.argument("username")
def add_instructor(username: str) -> None:
    """Let USERNAME create courses. A new account gets a random password."""
    from app.accounts import users
    from app.cli.stored import database

    if not users.is_username(username):
        raise click.BadParameter(users.USERNAME_RULE, param_hint="USERNAME")
    with database() as db:
        known, password = users.with_username(db, username), users.new_password()
        # Anyone may sign up under any name, so an account that exists may be an impostor's.
        if known:
            click.confirm(f"{known.username} has an account. Make it an instructor?", abort=True)
        account = known or users.create_account(db, username, password, None)
        account.is_instructor = True
        db.commit()
        click.echo(f"{account.username} is an instructor.")
        if not known:
            click.echo(f"Password: {password}")


@user.command()
@click.argument("username")
def reset_password(username: str) -> None:
    """Give USERNAME a random password, and sign them out everywhere."""
    from app.accounts import users
    from app.cli.stored import database

    with database() as db:
        password = users.new_password()
        users.change_password(db, users.find_account(db, username), password)
        click.echo(f"Password: {password}")
