"""The files and options that several commands read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from grader.solver.jobs.options import read_profile, read_rules
from grader.solver.jobs.values import InputError, cited
from grader.solver.rules import PROFILES


@contextmanager
def opened(file: str, most_megabytes: int) -> Iterator[str]:
    """The text of a file, or of standard input for "-". A fault in it ends the command."""
    try:
        yield _read(file, most_megabytes)
    except InputError as error:
        name = "standard input" if file == "-" else click.format_filename(file)
        raise click.ClickException(" ".join(f"{name}: {error}".splitlines())) from error


def _read(file: str, most_megabytes: int) -> str:
    limit = most_megabytes * 1_000_000
    try:
        with click.open_file(file, "rb") as stream:
            data: bytes = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"it is larger than the limit of {most_megabytes} MB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not UTF-8 text; save it as UTF-8") from error
    if "\0" in text:
        raise InputError("this is not UTF-8 text; save it as UTF-8")
    return text


def read_by(read: Callable[[Any], object]) -> Callable[..., object]:
    """A callback for click that passes a given value through one of the solver's readers."""

    def callback(ctx: click.Context, parameter: click.Parameter, value: object) -> object:
        try:
            return None if value is None else read(value)
        except InputError as error:
            raise click.BadParameter(str(error)) from error

    return callback


def _read_assignments(assignments: tuple[str, ...]) -> dict[str, Any]:
    for text in assignments:
        if "=" not in text:
            raise InputError(f"write NAME=VALUE, as in repeats=closed, not {cited(text)}")
    return read_rules(text.partition("=")[::2] for text in assignments)


profile_option = click.option(
    "--profile",
    metavar="NAME",
    callback=read_by(read_profile),
    help=f"A course's rules: {', '.join(PROFILES)}.  [default: standard]",
)
rule_option = click.option(
    "--rule",
    "rules",
    metavar="NAME=VALUE",
    multiple=True,
    callback=read_by(_read_assignments),
    help="Override one rule, as in repeats=closed. May be repeated.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
